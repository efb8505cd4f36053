// The list of formats. A new format is a file with its writer or reader, and an entry in
// registry.cc; the command and every language take their choices from that list.
#pragma once

#include "base/text_window.h"
#include "engine/text/inputs.h"
#include "formats/reading/sink.h"
#include "formats/writing/output.h"
#include "formats/writing/selection.h"

namespace sheaf::formats {

// What a reader is given, beside its file.
struct ImportTarget {
  const ImportOptions& options;
  Sink& sink;
};

using WriteStream = void(Selection&, Output&);
using WritePath = void(Selection&, const std::filesystem::path&);
using ReadFile = void(TextWindow&, const ImportTarget&);
using ReadFolder = void(const std::filesystem::path&, const ImportTarget&);

struct Format {
  // What an export covers, which decides the options that it takes.
  enum class Scope : std::uint8_t {
    one_table,   // The one that `what` names.
    all_tables,  // Each down to `min_count`.
    atoms,       // The same, or only the one that `what` names, for the OpenCog of some year.
    exact_copy,
  };

  std::string_view name;
  std::vector<std::string_view> extensions{};  // In lower case.
  Scope scope = Scope::all_tables;

  // One of these writes it. `write_path` makes a folder, or a file and others beside it.
  WriteStream* write_stream = nullptr;
  WritePath* write_path = nullptr;

  // At most one of these reads it. A file comes decompressed, and decoded unless it is binary.
  ReadFile* read_file = nullptr;
  ReadFolder* read_folder = nullptr;
  bool is_binary = false;

  // What a store knows an input by, if not by its own text alone: the files beside it that belong
  // to it, or some text that stands for a folder's content.
  Paths (*companions)(const std::filesystem::path&) = nullptr;
  text::TextSource (*text_of_folder)(const std::filesystem::path&) = nullptr;

  // Whether a file that begins like this, or this folder, is in this format.
  bool (*fits_head)(std::string_view) = nullptr;
  bool (*fits_folder)(const std::filesystem::path&) = nullptr;

  bool has_extension_of(const std::filesystem::path& path) const;
};

std::span<const Format> all_formats();

// Throws ErrorCode::invalid_argument, with the list of names.
const Format& format_named(std::string_view name);

// The first format that `fits`, or null.
const Format* find_format(const std::function<bool(const Format&)>& fits);

}  // namespace sheaf::formats
