"""C's structs as the data from which (sheaf options) packs options and reads reports, and calls."""

import json
import re
import textwrap
from collections.abc import Iterator

import to_c
from headers import Call, Enum, Field, Headers, Parameter, Struct, as_part, dashed, snake
from to_c import BY_VALUE, function_of, option_members, report_members, with_c_struct

# What Guile does not name by the rule of procedure_of.
NAMES = {"substitution_map": "substitution-map"}
LISTS = {"Paths": "texts", "span<string>": "texts", "span<WordId>": "id-array"}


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
    yield "\n(define-module (sheaf fields)\n  #:export (option-fields report-fields))"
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
    return NAMES.get(call.name, dashed(call.name if call.parameters else f"store_{call.name}"))


def argument_of(parameter: Parameter) -> tuple[list[str], str]:
    """The procedure's parameters that give it, keywords aside, and the C call's arguments."""
    name, kind, default = dashed(parameter.name), parameter.type, parameter.default
    if isinstance(kind, Struct):
        # C has one struct for the groups `text' and `file'.
        group = "file" if symbol(kind) == "text" else symbol(kind)
        return [], f"({'arguments' if to_c.as_arguments(kind) else 'options'}-of '{group} keywords)"
    if isinstance(kind, Enum):
        return [name] * (not default), f"(choice {name} '({' '.join(kind.choices)}))"
    if kind in LISTS:
        name = "strings" if name == "texts" else name  # That would hide the procedure.
        return [name] * (not default), f"({LISTS[kind]} {name})"
    arrays = to_c.ARRAYS[kind][0]
    types = " ".join("f64" if cell == "double" else "u32" for cell, _ in arrays)
    names = [array for _, array in arrays]
    return names, f"(columns '({types}) {' '.join(names)})"


def caller_of(call: Call) -> str:
    result = call.result
    if to_c.fills_array(call):
        return "call/array '" + ("f64" if result == "vector<double>" else "u32")
    if isinstance(result, str):
        ids = "call/table '(count u32)"
        return {"void": "call", "uint64_t": "call/number uint64", "vector<WordId>": ids}[result]
    if result.name == "TrimReport":
        return "call/number uint64"
    if not result.is_row:
        return f"call/report '{symbol(result)}"
    columns = " ".join(f"({named(field.name, field)} {type_of(field)})" for field in result.fields)
    return f"call/{'columns' if result.is_numbers else 'rows'} '({columns})"


def docstring(call: Call) -> str:
    text, result = call.described("the error `{dashed}'", "no-id"), call.result
    if isinstance(result, Struct) and result.is_row:
        names = ", ".join(named(field.name, field) for field in result.fields)
        text += f" Returns {'the columns' if result.is_numbers else 'a list of alists of'} {names}."
    text += " Returns how many went." * (call.name.startswith("trim_"))
    return json.dumps(textwrap.fill(text, 96), ensure_ascii=False).replace("\\n", "\n")


def define(call: Call) -> Iterator[str]:
    spelled = [*map(argument_of, call.parameters)]
    groups = [f"'{symbol(kind)}" for _, kind, _ in call.parameters if isinstance(kind, Struct)]
    keys = {
        dashed(name): default.replace("{}", "()")
        for name, kind, default in call.parameters
        if default and not isinstance(kind, Struct)
    }
    formals = ["store", *(name for names, _ in spelled for name in names)]
    if keys:
        formals += ["#:key", *(f"({name} '{default})" for name, default in keys.items())]
    if groups:
        formals += ["#:allow-other-keys"] * bool(keys) + ["#:rest keywords"]
    yield f"\n(define* ({procedure_of(call)} {' '.join(formals)})\n  {docstring(call)}"
    if groups:
        yield f"  (check-keywords keywords {' '.join([*(f'#:{key}' for key in keys), *groups])})"
    arguments = ["(engine store)", *(each for _, each in spelled)]
    arguments += ["'out"] * (call.result != "void")
    yield f"  ({caller_of(call)}\n   '{function_of(call)} {' '.join(arguments)}))"


def calls(headers: Headers) -> Iterator[str]:
    by_hand = re.findall(r"'(sheaf_\w+)", headers.written_by_hand("bindings/guile/sheaf/*.scm"))
    derived = [call for call in to_c.derived(headers) if function_of(call) not in by_hand]
    yield "\n(define-module (sheaf calls)"
    yield from (
        f"  #:use-module ({each})" for each in ("sheaf ffi", "sheaf options", "system foreign")
    )
    yield f"  #:export ({' '.join(map(procedure_of, derived))}))"
    yield from headers.derive(derived, define)
