"""Reads the options, reports and calls that the public headers declare.

Options and reports are the structs whose names end in Options or Report, those in ALSO, and all
that these hold. Such a struct has one field a line, with a comment above it or beside it. Any other
line is refused, and the compiler checks that no field was missed: see to_cpp.py.

The calls are the methods of View and Engine that are not bound by hand. One takes options, choices
and what ARGUMENTS lists. It gives nothing, a number, a report, or a vector of ids or of structs.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

ALSO = {"PairFilter", "Rules", "Info", "DeviceInfo", "ProfileStep"}

# The fields whose keyword is not their name.
KEYWORDS = {"letter_case": "case", "checkpoint_interval": "checkpoint_seconds"}


class Kind(NamedTuple):
    """How each language spells a C++ type. Empty where it has none, or its calls name the field."""

    c: str
    guile: str
    python: str


KINDS = {
    "bool": Kind("int32_t", "flag", "bool"),
    "unsigned": Kind("uint32_t", "u32", "int"),
    "uint32_t": Kind("uint32_t", "u32", "int"),
    "uint64_t": Kind("uint64_t", "u64", "int"),
    "size_t": Kind("size_t", "size", "int"),
    "chrono::seconds": Kind("uint32_t", "u32", "int"),
    "float": Kind("float", "f32", "float"),
    "double": Kind("double", "f64", "float"),
    "string": Kind("const char*", "text", "str"),
    "filesystem::path": Kind("const char*", "text", ""),
    "vector<string>": Kind("const char* const*", "texts", "str | Sequence[str]"),
    "WordId": Kind("uint32_t", "word", ""),
    "Observer": Kind("const sheaf_observer*", "observer", ""),
    "ostream*": Kind("", "", ""),
    "map<string, uint64_t>": Kind("", "", "dict[str, int]"),
}
WORD = KINDS["WordId"]

# The arguments that are lists, as C's arrays and as Python's parameters.
ARGUMENTS = {
    "Paths": Kind("const char* const*", "paths", "Paths"),
    "span<string>": Kind("const char* const*", "texts", "Iterable[str]"),
    "span<WordId>": Kind("const uint32_t*", "ids", "Words"),
}

COMMENT = r"(?P<above>(?:^ *//.*\n)*)"
STRUCT = re.compile(COMMENT + r"^struct (?P<name>\w+) \{\n(?P<body>(?:.*\n)*?)\};", re.M)
ENUM = re.compile(r"^enum class (\w+) : [\w:]+ \{([^}]+)\};", re.M)
LINE = re.compile(COMMENT + r"^ +(?P<code>[^/\s].*?)(?: +//(?P<beside>.*))?$", re.M)
FIELD = re.compile(r"(?P<type>.+?) (?P<name>\w+)(?: = (?P<set>.+)|\{(?P<braced>.*)\});")
CLASS = re.compile(r"^class SHEAF_API (View|Engine)\b.*\n public:\n((?:(?:  .*)?\n)*)", re.M)
METHOD = re.compile(
    COMMENT + r"^  (?P<result>[\w:<>]+) (?P<name>\w+)\((?P<takes>[^;]*)\)(?P<const> const)?;", re.M
)
BOUNDS = re.compile(r"(?:At least|From) (-?[\d.]+)(?: to (-?[\d.]+))?\.(?: |$)")


@dataclass(frozen=True)
class Enum:
    name: str
    cpp: str  # Within the namespace sheaf.
    choices: list[str]  # As users write them: ranked-mi.


@dataclass(frozen=True)
class Field:
    name: str
    type: "Kind | Enum | Struct"
    optional: bool
    default: str  # A number, true, false or a choice. Empty for none.
    comment: str

    @property
    def keyword(self) -> str:
        return KEYWORDS.get(self.name, self.name)

    @property
    def help(self) -> str:
        if self.default in ("", "false") or "Default:" in self.comment:
            return self.comment
        return f"{self.comment} Default: {'on' if self.default == 'true' else self.default}."

    @property
    def bounds(self) -> list[str]:
        """The least value and the greatest, as far as the comment gives them."""
        found = BOUNDS.search(self.comment)
        return [bound for bound in found.groups() if bound] if found else []


@dataclass(frozen=True)
class Struct:
    name: str
    cpp: str
    comment: str
    fields: list[Field]
    is_row: bool = False  # A call gives a vector of them.

    @property
    def is_numbers(self) -> bool:
        return all(
            isinstance(field.type, Kind) and field.type.guile != "text" for field in self.fields
        )

    @property
    def is_options(self) -> bool:
        return self.name.endswith(("Options", "Filter", "Rules"))


@dataclass(frozen=True)
class Call:
    owner: str  # View or Engine.
    name: str
    comment: str
    parameters: list[Field]
    result: Kind | Struct | None  # WORD stands for a vector of ids.
    changes: bool

    def described(self, error: str) -> str:
        """The comment, with each ErrorCode's name put into the template `error`."""

        def spell(found: re.Match[str]) -> str:
            return error.format(dashed=dashed(found[1]), camel=found[1].title().replace("_", ""))

        return re.sub(r"ErrorCode::(\w+)", spell, self.comment).replace("Throws", "Raises")


def as_part(struct: Struct) -> Struct:
    """The options as others hold them. Beside the parser's, clustering's `method` is renamed."""
    if struct.name != "ClusterOptions":
        return struct
    fields = [replace(f, name="cluster_method") if f.name == "method" else f for f in struct.fields]
    return replace(struct, name="ClusterStageOptions", fields=fields)


class Headers:
    def __init__(self, folder: Path, by_hand: set[str]) -> None:
        self.calls: list[Call] = []
        self.unbound: list[str] = []  # The calls that are neither derived nor bound by hand.
        self.enums: dict[str, Enum] = {}
        self.structs: dict[str, Struct] = {}  # Each comes after those that it holds.
        self._enums: dict[str, Enum] = {}
        self._structs: dict[str, tuple[str, re.Match[str]]] = {}
        for path in sorted(folder.glob("*.h")):
            text = path.read_text()
            scope = "".join(re.findall(r"^namespace sheaf::(\w+) \{", text, re.M)[:1])
            scope += "::" if scope else ""
            for name, body in ENUM.findall(re.sub(r"//.*", "", text)):
                self._enums[name] = Enum(name, scope + name, [*map(dashed, body.split(","))])
            self._structs |= {found["name"]: (scope, found) for found in STRUCT.finditer(text)}
        for name in self._structs:
            if name.endswith(("Options", "Report")) or name in ALSO:
                self._struct(name)
        self._type("MiPass")  # An argument of calls, and so in no struct.
        for path in sorted(folder.glob("*.h")):
            for owner, body in CLASS.findall(path.read_text()):
                for method in METHOD.finditer(body):
                    if method["name"] not in {*by_hand, owner}:
                        self._add_call(owner, method)

    @property
    def options(self) -> list[Struct]:
        return [struct for struct in self.structs.values() if struct.is_options]

    @property
    def options_and_parts(self) -> list[Struct]:
        every = (each for struct in self.options for each in (struct, as_part(struct)))
        return [*{struct.name: struct for struct in every}.values()]

    @property
    def reports(self) -> list[Struct]:
        return [each for each in self.structs.values() if not (each.is_options or each.is_row)]

    @property
    def rows(self) -> list[Struct]:
        return [struct for struct in self.structs.values() if struct.is_row]

    def _add_call(self, owner: str, method: re.Match[str]) -> None:
        try:
            takes = re.sub(r"std::|const |&", "", method["takes"]).split(",")
            parameters = [self._parameter(each) for each in takes if each]
            result = self._result(method["result"].replace("std::", ""))
        except KeyError:
            self.unbound.append(f"{owner}::{method['name']}")
            return
        if not (comment := prose(method["above"])):
            sys.exit(f"{owner}::{method['name']} needs a comment, which is its docstring")
        self.calls.append(
            Call(owner, method["name"], comment, parameters, result, not method["const"])
        )

    def _parameter(self, text: str) -> Field:
        declared, _, default = text.partition(" = ")
        spelled, name = declared.split()[-2:]
        if spelled in self._enums or spelled.endswith("Options"):
            return Field(name, self._type(spelled), False, dashed(default.split("::")[-1]), "")
        return Field(name, ARGUMENTS[spelled], False, default, "")

    def _result(self, spelled: str) -> Kind | Struct | None:
        row = re.sub(r"^vector<(\w+)>$", r"\1", spelled)
        if row != spelled and row in self._structs:
            self.structs[row] = replace(self._struct(row), is_row=True)
            return self.structs[row]
        if spelled.endswith("Report"):
            return self._struct(spelled)
        return {"void": None, "uint64_t": KINDS["uint64_t"], "vector<WordId>": WORD}[spelled]

    def _type(self, name: str) -> Kind | Enum | Struct:
        if name in KINDS:
            return KINDS[name]
        if name in self._enums:
            enum = self._enums[name]
            return self.enums.setdefault(name, Enum(name, enum.cpp, [*filter(None, enum.choices)]))
        if name not in self._structs:
            sys.exit(f"no front end knows the type {name}; add it to KINDS in {__file__}")
        return self._struct(name)

    def _struct(self, name: str) -> Struct:
        if name not in self.structs:
            scope, found = self._structs[name]
            fields = [*self._fields(name, found["body"])]
            struct = self.structs[name] = Struct(name, scope + name, prose(found["above"]), fields)
            for field in fields if struct.is_options else []:
                if not (
                    field.comment or isinstance(field.type, Struct) or field.name == "observer"
                ):
                    sys.exit(f"{name}::{field.name} needs a comment, which is its help")
        return self.structs[name]

    def _fields(self, struct: str, body: str) -> Iterator[Field]:
        for line in LINE.finditer(body):
            if line["code"].startswith("bool operator=="):
                continue
            if not (field := FIELD.fullmatch(line["code"])):
                sys.exit(f"{struct}: expected `TYPE name = DEFAULT;`, but found `{line['code']}`")
            spelled = field["type"].replace("std::", "")
            held = re.sub(r"^optional<(.*)>$", r"\1", spelled)
            kind, default = self._type(held), field["set"] or field["braced"]
            if isinstance(kind, Enum):
                default = dashed(default.rpartition("::")[2])
            elif default in ("kNoWord", "nullptr"):
                default = ""
            comment = prose(line["above"] + (line["beside"] or ""))
            yield Field(field["name"], kind, held != spelled, default, comment)


def prose(comment: str) -> str:
    return " ".join(re.sub(r"(?m)^ *//", "", comment).split())


def dashed(name: str) -> str:
    return name.strip().replace("_", "-")


def snake(name: str) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", name).lower()
