"""Reads the options, reports and calls that the public headers declare.

Options and reports are the structs whose names end in Options or Report, those in ALSO, and all
that these hold. Such a struct has one field a line, with a comment above it or beside it. Any other
line is refused, and the compiler checks that no field was missed: see to_cpp.py.

The calls are the methods of View and Engine, but for the overloaded ones. Each language derives
those that it does not bind by hand, from its own tables of arguments and results.
"""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

NOTICE = "Written by scripts/generate from the headers in include/sheaf/. Change those instead."
ALSO = {"PairFilter", "Rules", "Info", "DeviceInfo", "ProfileStep"}

# Rows that Python and the command have their own forms of.
RECORDS = ("Pair", "Section", "Word", "Membership")
# Rows that every language takes apart by hand.
IN_PIECES = {"Disjunct", "Link", "ProfileStep", "RowSimilarity", "Similarity"}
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
    "DisjunctId": Kind("uint32_t", "u32", ""),
    "Observer": Kind("const sheaf_observer*", "observer", ""),
    "ostream*": Kind("", "", ""),
    "map<string, uint64_t>": Kind("", "", "dict[str, int]"),
}
WORD = KINDS["WordId"]


COMMENT = r"(?P<above>(?:^ *//.*\n)*)"
STRUCT = re.compile(COMMENT + r"^struct (?P<name>\w+) \{\n(?P<body>(?:.*\n)*?)\};", re.M)
ENUM = re.compile(r"^enum class (\w+) : [\w:]+ \{([^}]+)\};", re.M)
LINE = re.compile(COMMENT + r"^ +(?P<code>[^/\s].*?)(?: +//(?P<beside>.*))?$", re.M)
FIELD = re.compile(r"(?P<type>.+?) (?P<name>\w+)(?: = (?P<set>.+)|\{(?P<braced>.*)\});")
CLASS = re.compile(r"^class SHEAF_API (View|Engine)\b.*\n public:\n((?:(?:  .*)?\n)*)", re.M)
METHOD = re.compile(
    COMMENT + r"^  (?P<result>[\w:<>]+) (?P<name>\w+)\((?P<takes>[^;]*)\)(?P<const> const)?;", re.M
)
PARAMETER = re.compile(r"(function<.*>|[\w<>]+) (\w+)(?: = (?:\w+::)?([^,]+))?(?:, |$)")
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


class Parameter(NamedTuple):
    name: str
    type: str | Enum | Struct  # Anything but a choice or options is its C++: `span<WordId>`.
    default: str


@dataclass(frozen=True)
class Call:
    owner: str  # View or Engine.
    name: str
    comment: str
    parameters: list[Parameter]
    result: str | Struct  # Likewise, for anything but a report or rows.
    changes: bool

    def described(self, error: str, no_word: str) -> str:
        """The comment, with each ErrorCode's name put into the template `error`."""
        if not self.comment:
            sys.exit(f"{self.owner}::{self.name} needs a comment, which is its docstring")

        def spell(found: re.Match[str]) -> str:
            return error.format(dashed=dashed(found[1]), camel=found[1].title().replace("_", ""))

        text = re.sub(r"ErrorCode::(\w+)", spell, self.comment)
        return text.replace("Throws", "Raises").replace("kNoWord", no_word)


def as_part(struct: Struct) -> Struct:
    """The options as others hold them. Beside the parser's, clustering's `method` is renamed."""
    if struct.name != "ClusterOptions":
        return struct
    fields = [replace(f, name="cluster_method") if f.name == "method" else f for f in struct.fields]
    return replace(struct, name="ClusterStageOptions", fields=fields)


class Headers:
    def __init__(self, root: Path) -> None:
        self.root, folder = root, root / "include/sheaf"
        self.calls: list[Call] = []
        self.unbound: set[str] = set()  # What a language neither derives nor binds by hand.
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
        self.records = {name: replace(self._parse(name), is_row=True) for name in RECORDS}
        for path in sorted(folder.glob("*.h")):
            for owner, body in CLASS.findall(path.read_text()):
                methods = [*METHOD.finditer(body)]
                names = [method["name"] for method in methods] + [owner]
                self.calls += [self._call(owner, m) for m in methods if names.count(m["name"]) == 1]

    def written_by_hand(self, pattern: str) -> str:
        """The text of the files that match, but for those that scripts/generate wrote."""
        texts = (path.read_text() for path in self.root.glob(pattern))
        return "".join(text for text in texts if NOTICE not in text)

    def derive(self, calls: list[Call], spell: Callable[[Call], Iterator[str]]) -> Iterator[str]:
        """`spell` raises KeyError for a type that its language has no table entry for."""
        for call in calls:
            try:
                yield from [*spell(call)]
            except KeyError as unknown:
                self.unbound.add(f"{call.name} ({spell.__module__}.py does not know {unknown})")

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

    def _call(self, owner: str, method: re.Match[str]) -> Call:
        takes = " ".join(re.sub(r"std::|const |&", "", method["takes"]).split())
        parameters = [
            Parameter(name, self.enums.get(kind) or self.structs.get(kind, kind), dashed(default))
            for kind, name, default in PARAMETER.findall(takes)
        ]
        result = self._result(method["result"].replace("std::", ""))
        comment = prose(method["above"])
        return Call(owner, method["name"], comment, parameters, result, not method["const"])

    def _result(self, spelled: str) -> str | Struct:
        row = re.sub(r"^vector<(\w+)>$", r"\1", spelled)
        if row == spelled or row not in self._structs or row in IN_PIECES:
            return self.structs.get(spelled, spelled)
        if row not in self.records:
            self.structs[row] = replace(self._struct(row), is_row=True)
        return self.records.get(row) or self.structs[row]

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
            struct = self.structs[name] = self._parse(name)
            for field in struct.fields if struct.is_options else []:
                if not (
                    field.comment or isinstance(field.type, Struct) or field.name == "observer"
                ):
                    sys.exit(f"{name}::{field.name} needs a comment, which is its help")
        return self.structs[name]

    def _parse(self, name: str) -> Struct:
        scope, found = self._structs[name]
        fields = [*self._fields(name, found["body"])]
        return Struct(name, scope + name, prose(found["above"]), fields)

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
