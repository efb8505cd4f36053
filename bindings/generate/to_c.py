"""C's structs and constants, the code that copies between them and C++'s, and the derived calls.

Options that hold other options point to them. A report holds the fields of its parts itself.
"""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from headers import KINDS, WORD, Call, Enum, Field, Headers, Kind, Struct, snake

# The structs whose fields C's calls take or give one by one. A new option in one of these stops
# its call from compiling, until C has a way to pass it.
AS_ARGUMENTS = {
    *("DenseOptions", "HistogramOptions", "PairFilter", "RatingOptions", "SectionFileOptions"),
    *("SimilarOptions", "SnapshotOptions", "StrongestOptions", "TextOptions", "TreebankOptions"),
    *("TrimOptions", "LearnReport", "Report", "TrimReport", "VerifyReport"),
}

# The optional numbers that C passes by value, with NaN for none.
BY_VALUE = {"penalty"}

# What C does not name as C++ does.
NAMES = {
    "ClusterMethod": "cluster",
    "Features": "over",
    "FileOptions": "text_options",
    "MiPass": "mi",
    "ParseFormat": "parsed",
    "ParseMethod": "parse",
    "TextOptions": "text_options",
    "attachment.parsed": "attachment",
    "checkpoint_interval": "checkpoint_seconds",
    "files": "text",
}


class Member(NamedTuple):
    name: str
    path: str  # From the C++ struct to the field.
    field: Field


def name_of(declared: Struct | Enum) -> str:
    plural = "s" if isinstance(declared, Struct) and declared.is_row else ""
    return "sheaf_" + NAMES.get(declared.name, snake(declared.name)) + plural


def function_of(call: Call) -> str:
    """A call that only gives something is sheaf_get_NAME, which leaves sheaf_NAME to its result."""
    name = f"sheaf_{call.name}"
    is_taken = isinstance(call.result, Struct) and name_of(call.result) == name
    return f"sheaf_get_{call.name}" if is_taken or not (call.changes or call.parameters) else name


def with_c_struct(structs: list[Struct]) -> list[Struct]:
    named = ("Options", "Rules", "Report")
    structs = [each for each in structs if each.name.endswith(named) or each.name == "Info"]
    return [each for each in structs if each.name not in AS_ARGUMENTS]


def option_members(struct: Struct, path: str = "") -> Iterator[Member]:
    for field in struct.fields:
        if isinstance(field.type, Struct) and field.type.name == "TextOptions":
            yield from option_members(field.type, f"{field.name}.")
        elif field.type != KINDS["ostream*"]:
            yield Member(NAMES.get(field.name, field.name), path + field.name, field)
        if isinstance(field.type, Struct) and field.type.name == "ClusterOptions":
            yield Member("vectors", f"{field.name}.vectors", field.type.fields[0])


def report_members(struct: Struct, path: str = "", prefix: str = "") -> Iterator[Member]:
    for field in struct.fields:
        here = path + field.name
        if not isinstance(field.type, Struct):
            yield Member(NAMES.get(here, prefix + field.name), here, field)
        elif not field.type.is_options:
            inner = "" if field.optional else f"{field.name}_"
            yield from report_members(field.type, f"{here}.", inner)


def constant(enum: Enum, choice: str) -> str:
    return f"{name_of(enum)}_{choice}".upper().replace("-", "_")


def option_type_and_default(field: Field) -> tuple[str, str]:
    kind = field.type
    if isinstance(kind, Struct):
        return f"const {name_of(kind)}*", "NULL"
    if field.name in BY_VALUE:
        return type_of(field), "NAN"
    if field.optional:
        is_real = isinstance(kind, Kind) and kind.python == "float"
        return (f"const {type_of(field)}*", "NULL") if is_real else ("int32_t", "SHEAF_UNSET")
    if isinstance(kind, Enum):
        return "int32_t", constant(kind, field.default)
    none = "NULL" if kind.c.endswith("*") else "SHEAF_NO_WORD"
    return kind.c, {"true": "1", "false": "0", "": none}.get(field.default, field.default)


def type_of(field: Field) -> str:
    return field.type.c if isinstance(field.type, Kind) else "int32_t"


def commented(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text and f"/* {text} */", 100, initial_indent=indent, subsequent_indent=indent + "   "
    )


def structs(headers: Headers) -> Iterator[str]:
    yield "/* Part of sheaf/sheaf.h: options and reports. An option that is null, NaN or"
    yield " * SHEAF_UNSET has its default. A score that there is nothing to base on is NaN. */"
    yield '/* clang-format off */\n#pragma once\n\n#include <math.h>\n\n#include "sheaf/c/base.h"\n'
    for enum in headers.enums.values():
        yield f"enum {{ {', '.join(constant(enum, choice) for choice in enum.choices)} }};"
    for struct in with_c_struct([*headers.options, *headers.reports]):
        name, values = name_of(struct), []
        yield from ("", *commented(struct.comment), f"typedef struct {name} {{", "  size_t size;")
        for member, _, field in (option_members if struct.is_options else report_members)(struct):
            kind, value = (
                option_type_and_default(field) if struct.is_options else (type_of(field), "0")
            )
            about = field.help if struct.is_options else field.comment
            yield from commented(about + " Ends with a null." * kind.endswith("* const*"), "  ")
            yield f"  {kind} {member};"
            values.append(value)
        yield f"}} {name};\n#define {name.upper()}_INIT {{sizeof({name}), {', '.join(values)}}}"
    for row in headers.rows:
        yield from ("", *commented(f"A column for each field. {row.comment}".strip()))
        yield f"typedef struct {name_of(row)} {{\n  size_t count;"
        for field in row.fields:
            yield from commented(field.comment, "  ")
            yield f"  {type_of(field)} const* {'counts' if field.name == 'count' else field.name};"
        yield f"}} {name_of(row)};"


def signature(call: Call) -> str:
    parameters = [f"{'const ' * (call.owner == 'View')}sheaf_store* store"]
    for each in call.parameters:
        if isinstance(each.type, Kind):
            parameters += [f"{each.type.c} {each.name}", f"size_t {each.name}_count"]
        else:
            parameters.append(f"{option_type_and_default(each)[0]} {each.name}")
    if isinstance(call.result, Struct):
        parameters.append(name_of(call.result) + ("** rows" if call.result.is_row else "* report"))
    elif call.result:
        parameters.append("sheaf_ids** ids" if call.result == WORD else f"{call.result.c}* result")
    return f"sheaf_status {function_of(call)}({', '.join(parameters)})"


def declarations(headers: Headers) -> Iterator[str]:
    yield "/* Part of sheaf/sheaf.h: the calls that take just what their C++ namesakes take. */"
    yield '/* clang-format off */\n#pragma once\n\n#include "sheaf/c/store.h"\n'
    yield '#ifdef __cplusplus\nextern "C" {\n#endif'
    for call in headers.calls:
        yield from (
            "",
            *commented(call.described("the status `{dashed}`").replace("Raises", "Gives")),
        )
        yield from textwrap.wrap(f"SHEAF_API {signature(call)};", 100, subsequent_indent="    ")
    yield "\n#ifdef __cplusplus\n}\n#endif"


def argument_of(parameter: Field) -> str:
    name, kind = parameter.name, parameter.type
    if isinstance(kind, Struct):
        return f"from_c({name})" + ".text" * (kind.name == "TextOptions")
    if isinstance(kind, Enum):
        return f'choice_of<{kind.cpp}>({name}, "{name}")'
    label = "" if kind.guile == "paths" else f', "{name}"'
    return f"{kind.guile}_of({name}, {name}_count{label})"


def definitions(headers: Headers) -> Iterator[str]:
    yield '// clang-format off\n#include "convert.h"\n'
    yield "using namespace sheaf;\nusing namespace sheaf::c;"
    for call in headers.calls:
        arguments, result = ", ".join(map(argument_of, call.parameters)), call.result
        work = f"{call.owner.lower()}_of(store)->{call.name}({arguments})"
        yield f"\n{signature(call)} {{"
        if isinstance(result, Struct) and result.is_row:
            yield f"  return give_result(rows, [&](Object<{name_of(result)}>& out) {{"
            yield f"    const auto& all = out.keep({work});"
            yield f"    return {name_of(result)}{{all.size(),"
            for field in result.fields:
                yield f"      out.column<{type_of(field)}>(all, &{result.cpp}::{field.name}),"
            yield "    };\n  });"
        elif isinstance(result, Struct):
            yield f"  return give_report(report, [&] {{ return to_c({work}); }});"
        elif result == WORD:
            yield f"  return give_id_list(ids, [&] {{ return {work}; }});"
        else:
            statement = f"set_if_wanted(result, {work})" if result else work
            yield f"  return guarded([&] {{ {statement}; }});"
        yield "}"


def copies(headers: Headers) -> Iterator[str]:
    for struct in with_c_struct(headers.options):
        yield f"\ninline void take({struct.cpp}& to, const {name_of(struct)}* from, const char*) {{"
        yield f'  if (tagged(from, "{name_of(struct)}") == nullptr) return;'
        for name, path, _ in option_members(struct):
            yield f'  take(to.{path}, from->{name}, "{name}");'
        yield f"}}\ninline {struct.cpp} from_c(const {name_of(struct)}* from) {{"
        yield f'  {struct.cpp} to;\n  take(to, from, "");\n  return to;\n}}'
    for struct in headers.options:
        if struct.name in AS_ARGUMENTS and struct.name != "TextOptions":
            types = [(option_type_and_default(field)[0], field.name) for field in struct.fields]
            parameters = ", ".join(map(" ".join, types))
            yield f"\ninline {struct.cpp} {snake(struct.name)}({parameters}) {{"
            yield f"  {struct.cpp} to;"
            yield from (f'  take(to.{name}, {name}, "{name}");' for _, name in types)
            yield "  return to;\n}"
    for struct in with_c_struct(headers.reports):
        yield f"\ninline {name_of(struct)} to_c(const {struct.cpp}& from) {{"
        yield f"  {name_of(struct)} to = {name_of(struct).upper()}_INIT;"
        optional = {field.name for field in struct.fields if field.optional}
        for name, path, field in report_members(struct):
            part, value = path.partition(".")[0], f"from.{path}"
            if field.type is WORD:
                value = f"index_of({value})"
            if part in optional:
                held = f"*{value}" if part == path else f"from.{path.replace('.', '->', 1)}"
                value = f"from.{part} ? {held} : {'NAN' if type_of(field) == 'double' else '0'}"
            yield f"  to.{name} = {value};"
        yield "  return to;\n}"
