// Import and export of other programs' formats.
#pragma once

#include <array>
#include <filesystem>
#include <iosfwd>
#include <map>

#include "sheaf/engine.h"

namespace sheaf::formats {

// The names that the options' `format` takes, such as "csv" and "atomese".
SHEAF_API std::span<const std::string_view> export_formats();
SHEAF_API std::span<const std::string_view> import_formats();

enum class Table : std::uint8_t { words, pairs, sections, classes };

inline constexpr std::array<std::string_view, 4> kTableNames = {"words", "pairs", "sections",
                                                                "classes"};

// The records that a call wrote or read.
struct Report {
  std::uint64_t words = 0;
  std::uint64_t pairs = 0;
  std::uint64_t sections = 0;
  std::uint64_t memberships = 0;
  std::map<std::string, std::uint64_t> skipped{};  // By reason, a plural such as "marginals".
};

// For example "20 pairs, 10 sections; skipped marginals (29)".
SHEAF_API std::string describe(const Report& report);

struct ExportOptions {
  // The table, for the formats that hold one. Default: pairs, or for OpenCog all.
  std::optional<Table> what{};
  // Such as csv or atomese. Default: what the output's extension says, or tsv if it has none.
  std::string format{};
  // Leave out what has a lower count. At least 0. Default: 0; for Link Grammar, three
  // millionths of all sections, and at least 2.
  std::optional<double> min_count{};
  // A file, or for some formats a folder. Default: standard output.
  std::filesystem::path output{};
  // The year of the OpenCog to write for. From 2025 to 2026. Default: 2026.
  std::optional<std::uint32_t> opencog{};
  // Takes the place of standard output.
  std::ostream* stream = nullptr;
  Observer observer{};
};

// Writes the store's last checkpoint, without an OpenCL device. The output appears whole or not at
// all, and never over or inside a store. Options that do not go together are
// ErrorCode::invalid_argument.
SHEAF_API Report export_store(const std::filesystem::path& store,
                              const ExportOptions& options = {});

struct VectorExportOptions {
  DenseVectorOptions vectors{};
  // A .vec or .txt file for word2vec's text format, a .bin file for its binary one, or - for text
  // on standard output.
  std::filesystem::path output{};
  // Takes the place of standard output.
  std::ostream* stream = nullptr;
};

// Writes Engine::word_vectors as gensim loads them, and as an export writes: whole or not at all.
SHEAF_API Report export_word_vectors(const Engine& engine, const VectorExportOptions& options);

struct ImportOptions {
  // Such as csv or atomese. Default: told from each file.
  std::string format{};
  // The table, for the formats that hold one. Default: told from each file.
  std::optional<Table> what{};
  // A table's columns in order, with commas between them: left, right, pair (both words in one
  // cell), count, mi, word, class, weight, disjunct, or - to skip one. Default: told from each
  // file.
  std::string columns{};
  // Such as windows-1252. Default: UTF-8, or what a byte order mark says.
  std::string encoding{};
  // Add what the store already has.
  bool again = false;
  Observer observer{};
};

// Adds the files' counts to the engine, all or nothing, and leaves the checkpoint to the caller. An
// engine that has all its pairs from one file keeps that file's MI; otherwise MI is recomputed.
SHEAF_API Report import_files(Engine& engine, const Paths& paths,
                              const ImportOptions& options = {});

// Whether an output's name is empty, `-` or /dev/stdout.
SHEAF_API bool is_standard_output(const std::filesystem::path& output);

// Writes a file as an export does: whole or not at all, and never over or inside a store.
SHEAF_API void publish_file(const std::filesystem::path& file, std::string_view text);

}  // namespace sheaf::formats
