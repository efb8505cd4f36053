#include "storage/changes.h"

#include <algorithm>

#include "storage/runs/sweep.h"

namespace sheaf::storage {

std::size_t shared_runs(std::span<const Run> before, std::span<const Run> after) {
  const auto same = [](const Run& a, const Run& b) {
    return a.id == b.id && a.root.checksum == b.root.checksum;
  };
  return std::ranges::mismatch(before, after, same).in1 - before.begin();
}

bool differs(const Generation& before, const Generation& after, Table table) {
  return shared_runs(before.runs(table), after.runs(table)) <
         std::max(before.runs(table).size(), after.runs(table).size());
}

std::optional<std::vector<Key>> changed_keys(const Generation& before, const Generation& after,
                                             std::initializer_list<Table> tables,
                                             std::size_t most) {
  std::vector<std::pair<const PageReader*, std::span<const Run>>> unshared;
  std::size_t records = 0;
  for (const Table table : tables) {
    const std::size_t shared = shared_runs(before.runs(table), after.runs(table));
    for (const Generation* generation : {&before, &after}) {
      unshared.emplace_back(&generation->pages(), generation->runs(table).subspan(shared));
      for (const Run& run : unshared.back().second) records += run.records();
    }
  }
  if (records > most) return std::nullopt;

  std::vector<Key> keys;
  for (const auto& [pages, runs] : unshared) {
    const std::ptrdiff_t sorted = std::ssize(keys);
    for (Sweep sweep(*pages, std::array{runs}, {}, SIZE_MAX, Tombstones::keep); sweep.next();) {
      keys.insert(keys.end(), sweep.wave(0).keys.begin(), sweep.wave(0).keys.end());
    }
    std::inplace_merge(keys.begin(), keys.begin() + sorted, keys.end());
  }
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

std::size_t shared_entries(const Generation& before, const Generation& after, List list) {
  return list_size(before.runs(list).first(shared_runs(before.runs(list), after.runs(list))));
}

}  // namespace sheaf::storage
