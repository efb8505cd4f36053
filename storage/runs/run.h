// A collection is one table or list. It holds a few runs, and a run is an immutable tree of pages
// in key order. In a table, a later run overrides an earlier one. In a list, it continues it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "storage/records.h"

namespace sheaf::storage {

// RocksDB's column families, in the order of their ids.
enum class Family : std::uint8_t { metadata, words, pairs, mi, disjuncts, sections, classes };

// A table or a list, as an index into kCollections.
using Collection = std::size_t;

struct CollectionInfo {
  std::string_view name;
  Family family;
};

// Format 1's tables, the lists, a list whose one entry is the learner's state, and later tables.
inline constexpr std::array<CollectionInfo, 16> kCollections{{
    {"pairs", Family::pairs},
    {"MI", Family::mi},
    {"dirty pairs", Family::mi},
    {"sections", Family::sections},
    {"word counts", Family::words},
    {"left sums", Family::words},
    {"right sums", Family::words},
    {"memberships", Family::classes},
    {"substitutions", Family::classes},
    {"words", Family::words},
    {"disjuncts", Family::disjuncts},
    {"inputs", Family::metadata},
    {"learner's state", Family::metadata},
    {"left sums of MI's basis", Family::words},
    {"right sums of MI's basis", Family::words},
    {"adjacent pairs", Family::pairs},
}};
inline constexpr Collection kFirstList = 9;
inline constexpr Collection kStateCollection = 12;

constexpr Collection collection_of(Table table) { return static_cast<Collection>(table); }
constexpr Collection collection_of(List list) { return kFirstList + static_cast<Collection>(list); }
constexpr bool is_list(Collection collection) {
  return collection >= kFirstList && collection <= kStateCollection;
}

// A page of a run, and what lies in and under it. The keys of a list are its indexes.
struct PageRef {
  std::uint32_t number = 0;
  std::uint8_t height = 0;  // Above 0, an index page.
  Key first = 0;
  Key last = 0;
  std::uint64_t records = 0;
  std::uint64_t checksum = 0;
};

// Where a run lies in RocksDB.
struct RunPlace {
  std::uint64_t id = 0;
  Family family = Family::metadata;
  bool filed = false;  // In a table file of its own. Otherwise it went through the log.
  std::uint32_t pages = 0;
};

struct Run {
  std::uint64_t id = 0;
  Collection collection = 0;
  bool filed = false;
  std::uint64_t bytes = 0;
  std::uint64_t erased = 0;  // How many of its records are tombstones.
  PageRef root{};            // Its last page, and the last to reach the disk.

  std::uint64_t records() const { return root.records; }
  RunPlace place() const { return {id, kCollections[collection].family, filed, root.number + 1}; }
};

// One generation. Its summary leaves the learner's state to kStateCollection.
struct CommitRecord {
  std::string identity{};
  Summary summary{};
  std::uint64_t next_run = 1;
  std::array<std::vector<Run>, kCollections.size()> collections{};

  std::uint64_t generation() const { return summary.info.generation; }

  template <class Visit>
  void for_each_run(const Visit& visit) const {
    for (const std::vector<Run>& runs : collections) {
      for (const Run& run : runs) visit(run);
    }
  }

  std::uint64_t bytes() const {
    std::uint64_t total = 0;
    for_each_run([&](const Run& run) { total += run.bytes; });
    return total;
  }
};

// The number of entries in a list.
inline std::uint64_t list_size(std::span<const Run> runs) {
  return runs.empty() ? 0 : runs.back().root.last + 1;
}

}  // namespace sheaf::storage
