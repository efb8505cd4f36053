"""C's structs and constants, the code that copies between them and C++'s, and the derived calls.

Options that hold other options point to them. A report holds the fields of its parts itself.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from headers import KINDS, WORD, Call, Enum, Field, Headers, Kind, Parameter, Struct, snake

# The options that C's calls take one by one. A C call never changes, so once such a struct has a
# further field, each of its calls gets a second form, sheaf_NAME_with, which takes a C struct.
AS_ARGUMENTS = {
    "DenseOptions": "top threshold",
    "HistogramOptions": "low high bins",
    "PairFilter": "mi_above min_count",
    "RatingOptions": "vectors measure encoding dimensions seed",
    "SectionFileOptions": "files parse parsed replace",
    "SimilarOptions": "vectors measure word top threshold",
    "SnapshotOptions": "full_copy observer link",
    "StrongestOptions": "word top min_count",
    "TreebankOptions": "parse encoding",
    "TrimOptions": "min_count min_word_count",
}
# What C holds within another struct, or gives in parts.
WITHOUT_STRUCT = {"TextOptions", "LearnReport", "Report", "TrimReport", "VerifyReport"}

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
# A table's column is named as its field, or is in the plural.
COLUMNS = {"word_class": "classes", "sense": "is_sense"}
PLURALS = ("count", "disjunct", "left_sum", "right_sum", "text", "weight", "word")

# How C passes an argument: its arrays, each as (TYPE, NAME), and the C++ that they become.
IDS, COUNTS = "uint32_t", ("double", "counts")
PAIR_KEY = [(IDS, "left"), (IDS, "right")]
SECTION_KEY = [(IDS, "words"), (IDS, "disjuncts")]
ARRAYS = {
    "Paths": ([("char* const", "{}")], "paths_of({0}, count)"),
    "span<string>": ([("char* const", "{}")], 'texts_of({0}, count, "{0}")'),
    "span<WordId>": ([(IDS, "{}")], 'ids_of({0}, count, "{0}")'),
    "span<PairKey>": (PAIR_KEY, "pairs_of<PairKey>(count, {0})"),
    "span<Pair>": ([*PAIR_KEY, COUNTS], "pairs_of<Pair>(count, {0})"),
    "span<SectionKey>": (SECTION_KEY, "sections_of<SectionKey>(count, {0})"),
    "span<Section>": ([*SECTION_KEY, COUNTS], "sections_of<Section>(count, {0})"),
}


class Member(NamedTuple):
    name: str
    path: str  # From the C++ struct to the field.
    field: Field


def name_of(declared: Struct | Enum) -> str:
    plural = "s" if isinstance(declared, Struct) and declared.is_row else ""
    return "sheaf_" + NAMES.get(declared.name, snake(declared.name)) + plural


def as_arguments(kind: object) -> TypeGuard[Struct]:
    return isinstance(kind, Struct) and kind.name in AS_ARGUMENTS and kind == first_form(kind)


def first_form(struct: Struct) -> Struct:
    names = AS_ARGUMENTS[struct.name].split()
    return replace(struct, fields=[field for field in struct.fields if field.name in names])


def has_outgrown(kind: object) -> TypeGuard[Struct]:
    return isinstance(kind, Struct) and kind.name in AS_ARGUMENTS and not as_arguments(kind)


def suffix_of(call: Call) -> str:
    return "_with" * any(has_outgrown(each.type) for each in call.parameters)


def function_of(call: Call) -> str:
    """A call that only gives something is sheaf_get_NAME, which leaves sheaf_NAME to its result."""
    name = f"sheaf_{call.name}{suffix_of(call)}"
    is_taken = isinstance(call.result, Struct) and name_of(call.result) == name
    return f"sheaf_get_{call.name}" if is_taken or not (call.changes or call.parameters) else name


def with_c_struct(structs: list[Struct]) -> list[Struct]:
    held = [field.type for struct in structs for field in struct.fields]
    return [
        each
        for each in structs
        if each.is_options or each.name.endswith("Report") or each.name == "Info"
        if each.name not in WITHOUT_STRUCT and (each in held or not as_arguments(each))
    ]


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
    for row in [*headers.records.values(), *headers.rows]:
        yield from ("", *commented(f"A column for each field. {row.comment}".strip()))
        yield f"typedef struct {name_of(row)} {{\n  size_t count;"
        for field in row.fields:
            name = COLUMNS.get(field.name, field.name + "s" * (field.name in PLURALS))
            yield from (*commented(field.comment, "  "), f"  {cell_of(field)} const* {name};")
        yield f"}} {name_of(row)};"


def cell_of(field: Field) -> str:
    return "uint8_t" if field.type == KINDS["bool"] else type_of(field)


def derived(headers: Headers) -> list[Call]:
    """sheaf_add_pairs also serves for add_pairs_with_mi."""
    text = headers.written_by_hand("include/sheaf/c/*.h")
    by_hand = {*re.findall(r"sheaf_(?:get_)?(\w+)\(", text), *re.findall(r"sheaf_(\w+)\(", text)}
    by_hand.add("add_pairs_with_mi")
    forms = (form for call in headers.calls for form in forms_of(call))
    return [call for call in forms if call.name + suffix_of(call) not in by_hand]


def forms_of(call: Call) -> Iterator[Call]:
    if suffix_of(call):
        first = [
            each._replace(type=first_form(each.type)) if has_outgrown(each.type) else each
            for each in call.parameters
        ]
        yield replace(call, parameters=first)
    yield call


def declared(fields: list[Field]) -> str:
    return ", ".join(f"{option_type_and_default(field)[0]} {field.name}" for field in fields)


def argument_of(parameter: Parameter) -> tuple[str, str]:
    """As C declares it, and as C++ takes it."""
    name, kind, _ = parameter
    if isinstance(kind, Enum):
        return f"int32_t {name}", f'choice_of<{kind.cpp}>({name}, "{name}")'
    if as_arguments(kind):
        names = ", ".join(field.name for field in kind.fields)
        return declared(kind.fields), f"{snake(kind.name)}({names})"
    if isinstance(kind, Struct):
        part = ".text" * (kind.name == "TextOptions")
        given = f'&required({name}, "{name}")' if kind.name == "Rules" else name
        return f"const {name_of(kind)}* {name}", f"from_c({given}){part}"
    if kind == "Sentences":
        return f"const sheaf_sentences* {name}", f"sentences_of({name})"
    arrays, converted = ARRAYS[kind]
    pointers = "".join(f"const {cell}* {array}, " for cell, array in arrays)
    names = ", ".join(array for _, array in arrays).format(name)
    return pointers.format(name) + "size_t count", converted.format(names)


def fills_array(call: Call) -> bool:
    """Whether it gives one value for each that it takes, and so into the caller's array."""
    takes_array = any(str(each.type) in ARRAYS for each in call.parameters)
    return takes_array and call.result in ("vector<WordId>", "vector<double>")


def result_of(call: Call) -> tuple[str, str]:
    """The parameter that takes it, and the statement that fills that from some `work`."""
    result, out = call.result, "{0}" if call.changes else '&required({0}, "{0}")'
    if fills_array(call):
        cell, name = COUNTS if result == "vector<double>" else (IDS, "ids")
        return f"{cell}* {name}", f'fill_array({name}, count, "{name}", work)'
    if isinstance(result, str):
        return {
            "void": ("", "work()"),
            "uint64_t": ("uint64_t* result", f"set_if_wanted({out.format('result')}, work())"),
            "vector<WordId>": ("sheaf_ids** ids", "fill_result(ids, work)"),
        }[result]
    if result.name == "TrimReport":
        return "uint64_t* removed", "set_if_wanted(removed, work().removed)"
    if result.is_row:
        return f"{name_of(result)}** rows", "fill_result(rows, work)"
    return f"{name_of(result)}* report", f"fill_report({out.format('report')}, work)"


def signature(call: Call) -> str:
    store = f"{'const ' * (call.owner == 'View')}sheaf_store* store"
    parameters = [store, *(argument_of(each)[0] for each in call.parameters), result_of(call)[0]]
    return f"sheaf_status {function_of(call)}({', '.join(filter(None, parameters))})"


def conventions(call: Call) -> Iterator[str]:
    """What the C++ comment cannot say."""
    for _, kind, _ in call.parameters:
        for field in kind.fields if as_arguments(kind) else []:
            none = option_type_and_default(field)[1]
            if none in ("NULL", "SHEAF_NO_WORD"):
                yield f"`{field.name}` may be {none}, for none."
    place = result_of(call)[0]
    if fills_array(call):
        yield "It fills `count` values."
    elif call.changes and place.count("*") == 1:
        yield f"`{place.split()[-1]}` may be NULL."


def declarations(headers: Headers) -> Iterator[str]:
    def declare(call: Call) -> Iterator[str]:
        text = call.described("the status `{dashed}`", "SHEAF_NO_WORD").replace("Raises", "Gives")
        yield from ("", *commented(" ".join([text, *conventions(call)])))
        yield from textwrap.wrap(f"SHEAF_API {signature(call)};", 100, subsequent_indent="    ")

    yield "/* Part of sheaf/sheaf.h: the calls that take just what their C++ namesakes take. */"
    yield '/* clang-format off */\n#pragma once\n\n#include "sheaf/c/structs.h"\n'
    yield '#ifdef __cplusplus\nextern "C" {\n#endif'
    yield from headers.derive(derived(headers), declare)
    yield "\n#ifdef __cplusplus\n}\n#endif"


def definitions(headers: Headers) -> Iterator[str]:
    def define(call: Call) -> Iterator[str]:
        arguments = ", ".join(argument_of(each)[1] for each in call.parameters)
        work = f"{call.owner.lower()}_of(store)->{call.name}({arguments})"
        yield f"\n{signature(call)} {{\n  const auto work = [&] {{ return {work}; }};"
        yield f"  return guarded([&] {{ {result_of(call)[1]}; }});\n}}"

    yield '// clang-format off\n#include "convert.h"\n'
    yield "using namespace sheaf;\nusing namespace sheaf::c;"
    yield from headers.derive(derived(headers), define)


def copies(headers: Headers) -> Iterator[str]:
    for struct in with_c_struct(headers.options):
        yield f"\ninline void take({struct.cpp}& to, const {name_of(struct)}* from, const char*) {{"
        yield f'  if (tagged(from, "{name_of(struct)}") == nullptr) return;'
        for name, path, _ in option_members(struct):
            yield f'  take(to.{path}, from->{name}, "{name}");'
        yield f"}}\ninline {struct.cpp} from_c(const {name_of(struct)}* from) {{"
        yield f'  {struct.cpp} to;\n  take(to, from, "");\n  return to;\n}}'
    for struct in (first_form(each) for each in headers.options if each.name in AS_ARGUMENTS):
        yield f"\ninline {struct.cpp} {snake(struct.name)}({declared(struct.fields)}) {{"
        yield f"  {struct.cpp} to;"
        yield from (f'  take(to.{f.name}, {f.name}, "{f.name}");' for f in struct.fields)
        yield "  return to;\n}"
    for row in [*headers.records.values(), *headers.rows]:
        name = name_of(row)
        yield f"\ninline {name} describe(Object<{name}>& out, std::vector<{row.cpp}> rows) {{"
        has_texts = any(field.type == KINDS["string"] for field in row.fields)
        yield f"  const auto& all = {'out.keep(std::move(rows))' if has_texts else 'rows'};"
        yield "  return {all.size(),"
        yield from (f"    out.column<{cell_of(f)}>(all, &{row.cpp}::{f.name})," for f in row.fields)
        yield "  };\n}"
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
