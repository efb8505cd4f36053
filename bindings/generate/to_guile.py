"""C's structs as the data from which (sheaf options) packs options and reads reports."""

from collections.abc import Iterator

from headers import Enum, Field, Headers, Struct, dashed, snake
from to_c import option_members, report_members, with_c_struct


def symbol(struct: Struct) -> str:
    return dashed(snake(struct.name.removesuffix("Options").removesuffix("Report")))


def type_of(field: Field) -> str:
    if isinstance(field.type, Struct):
        return f"(options {symbol(field.type)})"
    if isinstance(field.type, Enum):
        return f"(choice {' '.join(field.type.choices)})"
    return "i32" if field.optional and field.type.python == "int" else field.type.guile


def named(name: str, field: Field) -> str:
    return dashed(name) + ("?" if type_of(field) == "flag" else "")


def fields(headers: Headers) -> Iterator[str]:
    yield "\n(define-module (sheaf fields)\n  #:export (option-fields report-fields mi-passes))"
    yield f"\n(define mi-passes '({' '.join(headers.enums['MiPass'].choices)}))"
    yield "\n;; For each struct, its fields in C's order, as (NAME TYPE DEFAULT)."
    yield "(define option-fields '("
    for struct in headers.options:
        yield f"  ({symbol(struct)}"
        for _, _, field in option_members(struct):
            default = {"true": "#t", "false": "#f", "": "#f"}.get(field.default, field.default)
            value = "unset" if field.optional else default
            yield f"   ({named(field.keyword, field)} {type_of(field)} {value})"
        yield "   )"
    yield "  ))\n\n;; Likewise, as (NAME TYPE).\n(define report-fields '("
    for struct in with_c_struct(headers.reports):
        members = (f"({named(name, f)} {type_of(f)})" for name, _, f in report_members(struct))
        yield f"  ({symbol(struct)} {' '.join(members)})"
    yield "  ))"
