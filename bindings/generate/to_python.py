"""A TypedDict for each options struct, a dataclass for each report, and the derived calls."""

import json
import textwrap
from collections.abc import Iterable, Iterator

from headers import WORD, Call, Enum, Field, Headers, Kind, Struct, as_part, snake

# What Python does not name as C++ does.
NAMES = {"ParseMethod": "Method", "Report": "FormatReport"}

# For the calls that take two structs.
UNIONS = {
    "EngineOptions": ("OpenOptions", "Rules"),
    "ParseFileOptions": ("TextOptions", "ParseOptions"),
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


def wrappers(headers: Headers) -> Iterator[str]:
    for row in headers.rows:
        if row.is_numbers:
            yield f'template <> inline constexpr const char* kDtype<{row.cpp}> = "{dtype_of(row)}";'
    yield "\nvoid bind_derived_calls(nb::module_& calls) {"
    for call in headers.calls:
        yield f'  calls.def("{call.name}", wrap(&{call.owner}::{call.name}));'
    yield "}"


def result_of(result: Kind | Struct | None) -> str:
    if not isinstance(result, Struct):
        return "Ids" if result == WORD else result.python if result else "None"
    if result.is_row and result.is_numbers:
        return "Records"
    return f"list[reports.{result.name}]" if result.is_row else f"reports.{name_of(result)}"


def method(call: Call) -> Iterator[str]:
    """Words among the options come first. Whatever has a default in C++ is a keyword."""
    text = call.described("{camel}Error")
    positional, keywords, rest, arguments = ["self"], [], [], ["self._native"]
    for each in call.parameters:
        name, kind = each.name, each.type
        if isinstance(kind, Struct):
            words = [field.name for field in kind.fields if field.type == WORD]
            positional += [f"{word}: str | int | None = None" for word in words]
            rest.append(f"**{name}: Unpack[_options.{kind.name}]")
            ids = "".join(f', "{word}": self._id_of({word})' for word in words)
            arguments.append(f"{{**{name}{ids}}}")
            text += f" Takes `{kind.name}`."
        elif isinstance(kind, Enum):
            keywords.append(
                f"{name}: _options.{name_of(kind)}" + f' = "{each.default}"' * bool(each.default)
            )
            arguments.append(name)
        else:
            (keywords if each.default else positional).append(
                f"{name}: {kind.python}" + " = ()" * bool(each.default)
            )
            convert = {"paths": "path_list", "texts": "text_list", "ids": "self._word_ids"}
            arguments.append(f"{convert[kind.guile]}({name})")
    if isinstance(call.result, Struct) and result_of(call.result) == "Records":
        text += f" Returns `{dtype_of(call.result)}` records."
    formals = ", ".join(positional + ["*"] * bool(keywords) + keywords + rest)
    yield f"\n    def {call.name}({formals}) -> {result_of(call.result)}:"
    yield textwrap.indent(docstring(text, ()), "    ").rstrip()
    yield f"        {'return ' * bool(call.result)}_core.calls.{call.name}({', '.join(arguments)})"


CALLS = '''# fmt: off
# ruff: noqa: E501, F401, RUF100
# mypy: disable-error-code="no-any-return"
"""The calls that take just what their C++ namesakes take, and the dtypes of their records."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from sheaf import _core, reports
from sheaf import options as _options
from sheaf._arguments import Paths, Words, path_list, text_list
from sheaf._handle import Handle
from sheaf.records import DTYPES, Ids, Records
'''


def calls(headers: Headers) -> Iterator[str]:
    yield CALLS
    words = {field.name for row in headers.rows for field in row.fields if field.type == WORD}
    words |= {"left", "right", "word", "word_class", "a", "b"}  # In sheaf/records.py.
    yield f"WORD_FIELDS = frozenset({sorted(words)})"
    for row in headers.rows:
        if row.is_numbers:
            codes = {"word": "u4", "flag": "?", "size": "u8", "u32": "u4", "u64": "u8", "f32": "f4"}
            kinds = {f.name: f.type.guile for f in row.fields if isinstance(f.type, Kind)}
            fields = [(name, codes.get(kind, "f8")) for name, kind in kinds.items()]
            yield f'DTYPES["{dtype_of(row)}"] = np.dtype({fields}, align=True)'
    for owner in "View", "Engine":
        yield f'\n\nclass {owner}Calls(Handle):\n    """Part of `{owner}`."""'
        for call in headers.calls:
            if call.owner == owner:
                yield from method(call)
