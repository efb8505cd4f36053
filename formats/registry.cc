#include "formats/registry.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/scan.h"
#include "formats/opencog/opencog.h"
#include "formats/tables/matrix.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {

WriteStream write_tsv, write_csv, write_json, write_json_lines, write_dump, write_atomese;
WritePath write_matrix, write_database, write_text_dictionary, write_sqlite_dictionary, write_glove;
ReadFile read_table, read_matrix, read_dump, read_atomese;
ReadFolder read_database;

std::span<const Format> all_formats() {
  using enum Format::Scope;
  // clang-format off
  static const std::vector<Format> formats = {
      {.name = "tsv", .extensions = {".tsv", ".tab", ".txt"}, .scope = one_table,
       .write_stream = write_tsv, .read_file = read_table},
      {.name = "csv", .extensions = {".csv"}, .scope = one_table,
       .write_stream = write_csv, .read_file = read_table},
      {.name = "json", .extensions = {".json"}, .scope = one_table, .write_stream = write_json},
      {.name = "jsonl", .extensions = {".jsonl", ".ndjson"}, .scope = one_table,
       .write_stream = write_json_lines},
      {.name = "mtx", .extensions = {".mtx"}, .scope = one_table,
       .write_path = write_matrix, .read_file = read_matrix, .companions = companions_of_matrix,
       .fits_head = is_matrix},
      {.name = "dump", .extensions = {".dump"}, .scope = exact_copy,
       .write_stream = write_dump, .read_file = read_dump, .is_binary = true, .fits_head = is_dump},
      {.name = "atomese", .extensions = {".scm"}, .scope = atoms,
       .write_stream = write_atomese, .read_file = read_atomese, .fits_head = is_atomese},
      {.name = "atomspace-rocks", .extensions = {".rdb"}, .scope = atoms,
       .write_path = write_database, .read_folder = read_database,
       .text_of_folder = text_of_database, .fits_folder = is_database},
      {.name = "link-grammar", .write_path = write_text_dictionary},
      {.name = "link-grammar-sqlite", .write_path = write_sqlite_dictionary},
      {.name = "glove", .write_path = write_glove},
  };
  // clang-format on
  return formats;
}

namespace {

std::vector<std::string_view> format_names(bool only_readable) {
  std::vector<std::string_view> names;
  for (const Format& format : all_formats()) {
    const bool readable = format.read_file != nullptr || format.read_folder != nullptr;
    if (readable || !only_readable) names.push_back(format.name);
  }
  return names;
}

}  // namespace

std::span<const std::string_view> export_formats() {
  static const auto names = format_names(false);
  return names;
}

std::span<const std::string_view> import_formats() {
  static const auto names = format_names(true);
  return names;
}

bool Format::has_extension_of(const std::filesystem::path& path) const {
  return std::ranges::count(extensions, ascii_lower(path.extension().native())) != 0;
}

const Format* find_format(const std::function<bool(const Format&)>& fits) {
  const auto found = std::ranges::find_if(all_formats(), fits);
  return found == all_formats().end() ? nullptr : &*found;
}

const Format& format_named(std::string_view name) {
  if (const Format* found = find_format([&](const Format& one) { return one.name == name; })) {
    return *found;
  }
  fail(ErrorCode::invalid_argument, "there is no format '{}'; choose one of {}", name,
       fmt::join(export_formats(), ", "));
}

}  // namespace sheaf::formats
