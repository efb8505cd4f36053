#include "storage/runs/overlay.h"

#include <atomic>

#include "base/pieces.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kPieceRecords = 1 << 15;

void merge_two(const Batch& older, const Batch& newer, Records& out) {
  out.resize(older.keys.size() + newer.keys.size());
  std::size_t i = 0;
  std::size_t j = 0;
  std::size_t size = 0;
  for (; i < older.keys.size() && j < newer.keys.size(); ++size) {
    const Key old_key = older.keys[i];
    const Key new_key = newer.keys[j];
    out.keys[size] = std::min(old_key, new_key);
    out.values[size] = *(old_key < new_key ? &older.values[i] : &newer.values[j]);
    i += static_cast<std::size_t>(old_key <= new_key);
    j += static_cast<std::size_t>(new_key <= old_key);
  }
  out.resize(size);
  out.append(slice(older, i, older.keys.size()));
  out.append(slice(newer, j, newer.keys.size()));
}

// Newest first, since those are the smallest.
void merge_range(std::span<const Batch> layers, KeyRange range, Records& out) {
  Records newer;
  out.resize(0);
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    std::swap(newer, out);
    merge_two(within(*layer, range), newer.batch(), out);
  }
}

bool have_same_keys(std::span<const Key> a, std::span<const Key> b) {
  if (a.size() != b.size()) return false;
  std::atomic<bool> same = true;
  for_each_piece(a.size(), 4 * kPieceRecords, [&](std::size_t first, std::size_t count) {
    if (!std::ranges::equal(a.subspan(first, count), b.subspan(first, count))) same = false;
  });
  return same;
}

}  // namespace

void drop_tombstones(Records& records) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    records.keys[size] = records.keys[i];
    records.values[size] = records.values[i];
    size += is_absent(records.values[i]) ? 0 : 1;
  }
  records.resize(size);
}

Batch within(const Batch& records, KeyRange range) {
  const auto first = std::ranges::lower_bound(records.keys, range.first);
  const auto last = std::lower_bound(first, records.keys.end(), range.last);
  return slice(records, first - records.keys.begin(), last - first);
}

Batch Overlay::merge(std::span<const Batch> layers, Tombstones tombstones) {
  if (layers.empty()) return {};
  if (layers.size() == 1 && tombstones == Tombstones::keep) return layers.front();

  // The largest layer cuts the keys into ranges, one for each task.
  const auto cuts = std::ranges::max(layers, {}, [](const Batch& b) { return b.keys.size(); }).keys;
  pieces_.resize(cuts.size() / kPieceRecords + 1);
  const auto cut = [&](std::size_t i) {
    return i * kPieceRecords < cuts.size() ? cuts[i * kPieceRecords] : KeyRange{}.last;
  };
  parallel_for(pieces_.size(), [&](std::size_t i) {
    merge_range(layers, {i == 0 ? 0 : cut(i), cut(i + 1)}, pieces_[i]);
    if (tombstones == Tombstones::drop) drop_tombstones(pieces_[i]);
  });

  std::vector<std::size_t> starts{0};
  for (const Records& piece : pieces_) starts.push_back(starts.back() + piece.size());
  merged_.resize(0);
  merged_.resize(starts.back());
  parallel_for(pieces_.size(),
               [&](std::size_t i) { merged_.copy_in(starts[i], pieces_[i].batch()); });
  return merged_.batch();
}

std::span<const double> values_at(std::span<const Key> keys, const Batch& records,
                                  RawVector<double>& space) {
  if (have_same_keys(keys, records.keys)) return records.values;
  space.clear();
  space.resize(keys.size());
  for_each_piece(keys.size(), kPieceRecords, [&](std::size_t first, std::size_t count) {
    const Batch near = within(records, {.first = keys[first]});
    std::size_t j = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      while (j < near.keys.size() && near.keys[j] < keys[i]) ++j;
      space[i] = j < near.keys.size() && near.keys[j] == keys[i] ? near.values[j] : kAbsent;
    }
  });
  return space;
}

}  // namespace sheaf::storage
