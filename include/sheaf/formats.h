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
  std::optional<Table> what{};        // For the formats that hold one table. Default: pairs.
  std::string format{};               // Empty: what the output's extension says.
  std::optional<double> min_count{};  // Default: 0, or 2 for the dictionaries.
  std::filesystem::path output{};     // Empty or `-`: `stream`.
  std::ostream* stream = nullptr;     // Null: standard output.
  Observer observer{};
};

// Writes the store's last checkpoint, without an OpenCL device. The output appears whole or not at
// all, and never over or inside a store. Options that do not go together are
// ErrorCode::invalid_argument.
SHEAF_API Report export_store(const std::filesystem::path& store,
                              const ExportOptions& options = {});

struct ImportOptions {
  std::string format{};  // Empty: told from each file.
  std::optional<Table>
      what{};  // For the formats that hold one table. Default: told from each file.
  // A table's columns in order, with commas between them: left, right, pair (both words in one
  // cell), count, mi, word, class, weight, disjunct, or - to skip one. Empty: told from each file.
  std::string columns{};
  std::string encoding{};  // Empty: UTF-8, or what a byte order mark says.
  bool again = false;      // Add what the store already has.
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
