// Import and export of foreign formats, over the public API alone.
#pragma once

#include <array>
#include <filesystem>
#include <iosfwd>
#include <map>

#include "sheaf/engine.h"

namespace sheaf::formats {

enum class Format : std::uint8_t {
  tsv,
  csv,
  mtx,
  dump,
  atomese,
  atomspace_rocks,
  link_grammar,
  link_grammar_sqlite,
};

enum class Table : std::uint8_t { words, pairs, sections, classes };

// In the order of the enumerations.
inline constexpr std::array<std::string_view, 8> kFormatNames = {
    "tsv",          "csv",
    "mtx",          "dump",
    "atomese",      "atomspace-rocks",
    "link-grammar", "link-grammar-sqlite",
};
inline constexpr std::array<std::string_view, 4> kTableNames = {"words", "pairs", "sections",
                                                                "classes"};

// The formats that can be read back: all but the dictionaries.
inline constexpr auto kImportFormatNames = std::span(kFormatNames).first<6>();

constexpr std::string_view name_of(Format format) { return kFormatNames[std::size_t(format)]; }
constexpr std::string_view name_of(Table table) { return kTableNames[std::size_t(table)]; }

// Both throw ErrorCode::invalid_argument, with the list of names.
Format format_named(std::string_view name);
Table table_named(std::string_view name);

// The records that a call wrote or read.
struct Report {
  std::uint64_t words = 0;
  std::uint64_t pairs = 0;
  std::uint64_t sections = 0;
  std::uint64_t memberships = 0;
  std::map<std::string, std::uint64_t> skipped{};  // By reason, a plural such as "marginals".
};

// For example "20 pairs, 10 sections; skipped marginals (29)".
std::string describe(const Report& report);

struct ExportOptions {
  std::optional<Table> what{};        // For tsv, csv and mtx. Default: pairs.
  std::optional<Format> format{};     // Default: what the output's extension says, or else tsv.
  std::optional<double> min_count{};  // Default: 0, or 2 for the dictionaries.
  std::filesystem::path output{};     // Empty or `-`: `stream`.
  std::ostream* stream = nullptr;     // Null: standard output.
  Observer observer{};
};

// Writes the store's last checkpoint, without an OpenCL device. The output appears whole or not at
// all, and never over or inside a store. Options that do not go together are
// ErrorCode::invalid_argument.
Report export_store(const std::filesystem::path& store, const ExportOptions& options = {});

struct ImportOptions {
  std::optional<Format> format{};  // Default: told from each file.
  std::optional<Table> what{};     // For tsv, csv and mtx. Default: told from each file.
  std::string encoding{};          // Empty: UTF-8, or what a byte order mark says.
  bool again = false;              // Add a dump even if the store has counted its inputs.
  Observer observer{};
};

// Adds the files' counts to the engine, all or nothing, and leaves the checkpoint to the caller. An
// engine without pairs keeps the files' MI; otherwise MI is recomputed.
Report import_files(Engine& engine, const Paths& paths, const ImportOptions& options = {});

}  // namespace sheaf::formats
