"""A TypedDict for each options struct, and a dataclass for each report."""

import json
import textwrap
from collections.abc import Iterable, Iterator

from headers import Enum, Field, Headers, Struct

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
    yield "from typing import Literal, TypedDict\n"
    yield from (f"{name_of(enum)} = {literal(enum)}" for enum in headers.enums.values())
    for struct in headers.options:
        parts = [type_of(field) for field in struct.fields if isinstance(field.type, Struct)]
        own = [field for field in struct.fields if type_of(field) and type_of(field) not in parts]
        yield f"\n\nclass {struct.name}({', '.join(parts) or 'TypedDict'}, total=False):"
        also = f" Also takes {', '.join(f'`{part}`' for part in parts)}." if parts else ""
        yield docstring((struct.comment + also).strip(), ((f.keyword, f.help) for f in own))
        yield from (f"    {field.keyword}: {type_of(field)}" for field in own)
    for name, (first, second) in UNIONS.items():
        yield f'\n\nclass {name}({first}, {second}):\n    """`{first}` and `{second}`."""'


def reports(headers: Headers) -> Iterator[str]:
    yield '# fmt: off\n"""What calls say of a store and of their work."""\n'
    yield "from dataclasses import dataclass\n\nfrom sheaf import options"
    for struct in headers.reports:
        yield f"\n\n@dataclass(frozen=True)\nclass {name_of(struct)}:"
        if struct.comment or any(field.comment for field in struct.fields):
            yield docstring(struct.comment, ((f.keyword, f.comment) for f in struct.fields))
        for field in struct.fields:
            kind = field.type
            elsewhere = isinstance(kind, Enum) or (isinstance(kind, Struct) and kind.is_options)
            spelled = "options." * elsewhere + type_of(field) + " | None" * field.optional
            yield f"    {field.keyword}: {spelled}"
    yield "\n\n_CLASSES = {  # By their names in C++."
    yield from (f'    "{struct.name}": {name_of(struct)},' for struct in headers.reports)
    yield "}"
