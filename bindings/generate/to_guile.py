"""C's structs as the data from which (sheaf options) packs options and reads reports, and calls."""

import json
import textwrap
from collections.abc import Iterator

from headers import WORD, Call, Enum, Field, Headers, Kind, Struct, as_part, dashed, snake
from to_c import BY_VALUE, function_of, option_members, report_members, with_c_struct


def symbol(struct: Struct) -> str:
    return dashed(snake(struct.name.removesuffix("Options").removesuffix("Report")))


def type_of(field: Field) -> str:
    if isinstance(field.type, Struct):
        return f"(options {symbol(as_part(field.type))})"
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
    for struct in headers.options_and_parts:
        yield f"  ({symbol(struct)}"
        for _, _, field in option_members(struct):
            default = {"true": "#t", "false": "#f", "": "#f"}.get(field.default, field.default)
            value = "unset" if field.optional else default
            value = "+nan.0" if field.name in BY_VALUE else value
            yield f"   ({named(field.keyword, field)} {type_of(field)} {value})"
        yield "   )"
    yield "  ))\n\n;; Likewise, as (NAME TYPE).\n(define report-fields '("
    for struct in with_c_struct(headers.reports):
        members = (f"({named(name, f)} {type_of(f)})" for name, _, f in report_members(struct))
        yield f"  ({symbol(struct)} {' '.join(members)})"
    yield "  ))"


def procedure_of(call: Call) -> str:
    if call.changes:
        return dashed(call.name) + "!"
    return dashed(call.name if call.parameters else f"store_{call.name}")


def argument_of(parameter: Field) -> str:
    name, kind = dashed(parameter.name), parameter.type
    if isinstance(kind, Struct):
        # C has one struct for the groups `text' and `file'.
        return f"(options-of '{'file' if symbol(kind) == 'text' else symbol(kind)} keywords)"
    if isinstance(kind, Enum):
        return f"(choice {name} '({' '.join(kind.choices)}))"
    return f"({'id-array' if kind.guile == 'ids' else 'texts'} {name})"


def caller_of(result: Kind | Struct | None) -> str:
    if not isinstance(result, Struct):
        return (
            "call/table '(count u32)"
            if result == WORD
            else "call/number uint64"
            if result
            else "call"
        )
    if not result.is_row:
        return f"call/report '{symbol(result)}"
    columns = " ".join(f"({named(field.name, field)} {type_of(field)})" for field in result.fields)
    return f"call/{'columns' if result.is_numbers else 'rows'} '({columns})"


def docstring(call: Call) -> str:
    text, result = call.described("the error `{dashed}'"), call.result
    if isinstance(result, Struct) and result.is_row:
        names = ", ".join(named(field.name, field) for field in result.fields)
        text += f" Returns {'the columns' if result.is_numbers else 'a list of alists of'} {names}."
    return json.dumps(textwrap.fill(text, 96), ensure_ascii=False).replace("\\n", "\n")


def calls(headers: Headers) -> Iterator[str]:
    yield "\n(define-module (sheaf calls)"
    yield from (
        f"  #:use-module ({each})" for each in ("sheaf ffi", "sheaf options", "system foreign")
    )
    yield f"  #:export ({' '.join(map(procedure_of, headers.calls))}))"
    for call in headers.calls:
        groups = [
            f"'{symbol(each.type)}" for each in call.parameters if isinstance(each.type, Struct)
        ]
        plain = [each for each in call.parameters if not isinstance(each.type, Struct)]
        formals = ["store", *(dashed(each.name) for each in plain if not each.default)]
        keys = {
            dashed(each.name): each.default.replace("{}", "()") for each in plain if each.default
        }
        if keys:
            formals += ["#:key", *(f"({name} '{default})" for name, default in keys.items())]
        if groups:
            formals += ["#:allow-other-keys"] * bool(keys) + ["#:rest keywords"]
        yield f"\n(define* ({procedure_of(call)} {' '.join(formals)})\n  {docstring(call)}"
        if groups:
            known = [*(f"#:{key}" for key in keys), *groups]
            yield f"  (check-keywords keywords {' '.join(known)})"
        arguments = ["(engine store)", *map(argument_of, call.parameters)]
        arguments += ["'out"] if call.result else []
        yield f"  ({caller_of(call.result)}\n   '{function_of(call)} {' '.join(arguments)}))"
