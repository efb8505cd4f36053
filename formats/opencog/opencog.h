// OpenCog's atoms, as Atomese text or as the database of a RocksStorageNode.
#pragma once

#include "formats/registry.h"

namespace sheaf::formats {

// The names of the PredicateNodes under which atoms hold their values.
inline constexpr std::string_view kCountKey = "*-TruthValueKey-*";
inline constexpr std::string_view kMiKey = "*-Mutual Info Key-*";
inline constexpr std::string_view kBareMiKey = "*-FMI Key-*";

// How text and a database say that their pairs are an unordered store's, each in both directions.
inline constexpr std::string_view kUnorderedLine = "\n; sheaf rule: unordered";
inline constexpr std::string_view kUnorderedKey = "*-SheafUnordered-*";

// Whether text that begins like this is Atomese.
bool is_atomese(std::string_view head);

// Whether the folder holds a RocksDB database.
bool is_database(const std::filesystem::path& folder);

// The folder that a name such as rocks://data/pairs.rdb stands for. Any other name is itself.
std::filesystem::path without_storage_scheme(const std::filesystem::path& name);

// A line for each atom, and one for all values. Its files will not do, since each use changes them.
text::TextSource text_of_database(const std::filesystem::path& folder);

}  // namespace sheaf::formats
