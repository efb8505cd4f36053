"""A TypedDict for each options struct, a dataclass for each report, and the derived calls."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator

from headers import WORD, Call, Enum, Field, Headers, Kind, Parameter, Struct, as_part, snake

# What Python does not name as C++ does.
NAMES = {"ParseMethod": "Method", "Report": "FormatReport"}

# For the calls that take two structs.
UNIONS = {
    "EngineOptions": ("OpenOptions", "Rules"),
    "ParseFileOptions": ("TextOptions", "ParseOptions"),
}
# The calls that methods of another name make.
WITHIN_OTHERS = ("add_pairs_with_mi", "rules", "scan_adjacent_pairs")
# The lists that a derived method takes: their annotation, and what converts them.
LISTS = {
    "Paths": ("Paths", "path_list"),
    "span<string>": ("Iterable[str]", "text_list"),
    "span<WordId>": ("Words", "self._word_ids"),
}
# What C++ types are to sheaf._core: the first pattern that matches says.
NATIVE = {
    r"void": "None",
    r"uint\d+_t|WordId": "int",
    r"double": "float",
    r"string_view": "str | bytes",
    r"Paths": "list[Path]",
    r"Sentences|Links": "tuple[Ids, Ids]",
    r"WordRange": "tuple[int, int]",
    r"DenseMatrix": "tuple[NDArray[np.float32], int]",
    r"DenseVectors": "tuple[NDArray[np.float32], Ids, Floats]",
    r"(Histogram|Parses)": r"records.\1",
    r"function<.*>": "Callable[..., object]",
    r"span<string>": "Sequence[str]",
    r"\w+<(WordId|DisjunctId|Link)>": "Ids",
    r"\w+<double>": "Floats",
    r"span<Disjunct>": "Iterable[records.Disjunct]",
    r"vector<Disjunct>": "list[records.Disjunct]",
    r"vector<ProfileStep>": "list[reports.ProfileStep]",
    r"\w+<\w+>": "Records",
}


def name_of(declared: Struct | Enum) -> str:
    return NAMES.get(declared.name, declared.name)


def literal(enum: Enum) -> str:
    return f"Literal{json.dumps(enum.choices)}"


def type_of(field: Field) -> str:
    return name_of(field.type) if isinstance(field.type, Struct | Enum) else field.type.python


def docstring(summary: str, entries: Iterable[tuple[str, str]]) -> str:
    lines = [
        textwrap.fill(f"{name}: {text}", 96, subsequent_indent="    ")
        for name, text in entries
        if text
    ]
    text = "\n\n".join(filter(None, [textwrap.fill(summary, 92), "\n".join(lines)]))
    return textwrap.indent(f'"""{text}\n"""\n' if "\n" in text else f'"""{text}"""\n', "    ")


def options(headers: Headers) -> Iterator[str]:
    yield '# fmt: off\n"""The keyword arguments of calls. Each may be left out, or be None."""\n'
    yield "from collections.abc import Sequence"
    yield "from typing import Literal, TypedDict\n"
    yield from (f"{name_of(enum)} = {literal(enum)}" for enum in headers.enums.values())
    for struct in headers.options_and_parts:
        parts = [name_of(as_part(f.type)) for f in struct.fields if isinstance(f.type, Struct)]
        own = [f for f in struct.fields if type_of(f) and not isinstance(f.type, Struct)]
        yield f"\n\nclass {struct.name}({', '.join(parts) or 'TypedDict'}, total=False):"
        also = f" Also takes {', '.join(f'`{part}`' for part in parts)}." if parts else ""
        yield docstring((struct.comment + also).strip(), ((f.keyword, f.help) for f in own))
        yield from (f"    {field.keyword}: {type_of(field)}" for field in own)
    for name, (first, second) in UNIONS.items():
        yield f'\n\nclass {name}({first}, {second}):\n    """`{first}` and `{second}`."""'


def reports(headers: Headers) -> Iterator[str]:
    yield '# fmt: off\n"""What calls say of a store and of their work."""\n'
    yield "from dataclasses import dataclass\n\nfrom sheaf import options"
    classes = [*headers.reports, *(row for row in headers.rows if not row.is_numbers)]
    for struct in classes:
        yield f"\n\n@dataclass(frozen=True)\nclass {name_of(struct)}:"
        if struct.comment or any(field.comment for field in struct.fields):
            yield docstring(struct.comment, ((f.keyword, f.comment) for f in struct.fields))
        for field in struct.fields:
            kind = field.type
            elsewhere = isinstance(kind, Enum) or (isinstance(kind, Struct) and kind.is_options)
            spelled = (
                "options." * elsewhere + (type_of(field) or "int") + " | None" * field.optional
            )
            yield f"    {field.keyword}: {spelled}"
    yield "\n\n_CLASSES = {  # By their names in C++."
    yield from (f'    "{struct.name}": {name_of(struct)},' for struct in classes)
    yield "}"


def dtype_of(row: Struct) -> str:
    return snake(row.name).upper()


def is_job(call: Call) -> bool:
    structs = [each.type for each in call.parameters if isinstance(each.type, Struct)]
    structs += [f.type for each in structs for f in each.fields if isinstance(f.type, Struct)]
    return any(struct.name == "FileOptions" for struct in structs)


def native_calls(headers: Headers, owner: str) -> list[Call]:
    by_hand = re.findall(r'\.def\("(\w+)"', headers.written_by_hand("bindings/python/module.cc"))
    return [call for call in headers.calls if call.owner == owner and call.name not in by_hand]


def wrappers(headers: Headers) -> Iterator[str]:
    for row in headers.rows:
        if row.is_numbers:
            yield f'template <> inline constexpr const char* kDtype<{row.cpp}> = "{dtype_of(row)}";'
    for owner in "View", "Engine":
        yield f"\n{owner}Class bind_derived_calls({owner}Class calls) {{"
        for call in native_calls(headers, owner):
            yield f'  calls.def("{call.name}", wrap{"_job" * is_job(call)}(&{owner}::{call.name}));'
        yield "  return calls;\n}"


def native_type(kind: str | Enum | Struct) -> str:
    if isinstance(kind, Enum):
        return "str"
    if isinstance(kind, Struct):
        if kind.is_row:
            return "Records" if kind.is_numbers else f"list[reports.{kind.name}]"
        return f"_options.{kind.name}" if kind.is_options else f"reports.{name_of(kind)}"
    for pattern, spelled in NATIVE.items():
        if found := re.fullmatch(pattern, kind):
            return found.expand(spelled)
    raise KeyError(kind)


def stub(call: Call) -> Iterator[str]:
    types = (
        "Mapping[str, object]" if isinstance(kind, Struct) else native_type(kind)
        for _, kind, _ in call.parameters
    )
    formals = "".join(f"_{i}: {kind}, " for i, kind in enumerate(types))
    yield f"    def {call.name}(self, {formals}/) -> {native_type(call.result)}: ..."


def stubs(headers: Headers) -> Iterator[str]:
    yield IMPORTS.format("The methods of sheaf._core that calls.inc binds.")
    for owner in "View", "Engine":
        yield f"class {owner}Methods:"
        yield from headers.derive(native_calls(headers, owner), stub)


def argument_of(parameter: Parameter) -> tuple[list[str], str]:
    """The method's parameters that give it, and what sheaf._core takes."""
    name, kind, default = parameter
    if isinstance(kind, Struct):
        words = [field.name for field in kind.fields if field.type == WORD]
        ids = "".join(f', "{word}": self._id_of({word})' for word in words)
        formals = [f"{word}: str | int | None = None" for word in words]
        return [*formals, f"**{name}: Unpack[_options.{kind.name}]"], f"{{**{name}{ids}}}"
    if isinstance(kind, Enum):
        formal, value, preset = f"{name}: _options.{name_of(kind)}", name, f'"{default}"'
    else:
        formal, value, preset = f"{name}: {LISTS[kind][0]}", f"{LISTS[kind][1]}({name})", "()"
    return ["*", f"{formal} = {preset}"] if default else [formal], value


def method(call: Call) -> Iterator[str]:
    """Words among the options come first. Whatever has a default in C++ is a keyword."""
    text, result = call.described("{camel}Error", "`NO_ID`"), call.result
    text += "".join(f" Takes `{k.name}`." for _, k, _ in call.parameters if isinstance(k, Struct))
    if isinstance(result, Struct) and native_type(result) == "Records":
        text += f" Returns `{dtype_of(result)}` records."
    spelled = [*map(argument_of, call.parameters)]
    formals = dict.fromkeys(formal for each, _ in spelled for formal in each)
    ordered = ["self", *sorted(formals, key=lambda formal: formal.startswith("**"))]
    yield f"\n    def {call.name}({', '.join(ordered)}) -> {native_type(result)}:"
    yield textwrap.indent(docstring(text, ()), "    ").rstrip()
    yield f"        return self._native.{call.name}({', '.join(value for _, value in spelled)})"


IMPORTS = '''# fmt: off
# ruff: noqa
"""{}"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from sheaf import _core, options as _options, records, reports
from sheaf._arguments import Path, Paths, Words, path_list, text_list
from sheaf._handle import Handle
from sheaf.records import DTYPES, Floats, Ids, Records
'''


def calls(headers: Headers) -> Iterator[str]:
    yield IMPORTS.format("The calls that take just what their C++ namesakes take.")
    words = {field.name for row in headers.rows for field in row.fields if field.type == WORD}
    words |= {"left", "right", "word", "word_class", "a", "b"}  # In sheaf/records.py.
    yield f"WORD_FIELDS = frozenset({sorted(words)})"
    for row in headers.rows:
        if row.is_numbers:
            codes = {"word": "u4", "flag": "?", "size": "u8", "u32": "u4", "u64": "u8", "f32": "f4"}
            kinds = {f.name: f.type.guile for f in row.fields if isinstance(f.type, Kind)}
            fields = [(name, codes.get(kind, "f8")) for name, kind in kinds.items()]
            yield f'DTYPES["{dtype_of(row)}"] = np.dtype({fields}, align=True)'
    package = headers.written_by_hand("bindings/python/sheaf/_*.py")
    by_hand = {*re.findall(r"^    def (\w+)", package, re.M), *WITHIN_OTHERS}
    for owner in "View", "Engine":
        yield f'\n\nclass {owner}Calls(Handle):\n    """Part of `{owner}`."""\n'
        yield f"    _native: _core.{owner}"
        derived = [call for call in native_calls(headers, owner) if call.name not in by_hand]
        yield from headers.derive(derived, method)
