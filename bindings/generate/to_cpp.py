"""The lists of fields that sheaf/fields.h offers, for the command and Python's module."""

import json
from collections.abc import Iterator

from headers import KEYWORDS, Headers


def fields(headers: Headers) -> Iterator[str]:
    yield "\ninline constexpr std::pair<std::string_view, std::string_view> kKeywords[] = {"
    yield from (f"  {{{quoted(*pair)}}}," for pair in KEYWORDS.items())
    yield "};\n"
    for enum in headers.enums.values():
        yield f"constexpr Names<{len(enum.choices)}> choices_of({enum.cpp}) {{"
        yield f"  return {{{quoted(*enum.choices)}}};\n}}"
    for struct in headers.structs.values():
        name = struct.cpp
        yield f'\nconstexpr auto name_of_struct(const {name}&) {{ return "{struct.name}"; }}'
        yield f"template <class Visit> void for_each_field({name}& self, const Visit& visit) {{"
        # This fails to compile once the struct has another number of fields.
        names = ", ".join(f"{field.name}_" for field in struct.fields)
        yield f"  auto& [{names}] = self;  // On an error here, run scripts/generate."
        for field in struct.fields:
            about = [quoted(field.help), *field.bounds] if struct.is_options else []
            yield f"  visit({field.name}_, Field{{{', '.join([quoted(field.keyword), *about])}}});"
        yield "}"


def quoted(*texts: str) -> str:
    return ", ".join(map(json.dumps, texts))
