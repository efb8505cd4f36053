#include "engine/state/checkpoint.h"

#include <algorithm>
#include <cmath>

#include "base/pieces.h"
#include "base/prefetch.h"
#include "storage/runs/overlay.h"

namespace sheaf {
namespace {

using storage::Commit;
using storage::List;
using storage::Table;

// Bounds host memory, and still gives every core pages to encode.
constexpr std::size_t kRowsAtOnce = 1 << 21;

// Below this, a thread costs more than it saves.
constexpr std::size_t kLeastRowsToReadAhead = 1 << 16;

void write_erased(Commit& commit, const Delta::Erased& erased) {
  for (std::size_t first = 0; first < erased.keys.size(); first += kRowsAtOnce) {
    const auto keys = erased.keys.read(first, std::min(kRowsAtOnce, erased.keys.size() - first));
    for (const Table table : erased.tables) commit.erase(table, keys);
  }
}

// Rows that come to the host together.
struct WrittenRows {
  const Delta::Written* written;
  std::size_t first;
  std::size_t size;

  void read(storage::Records& records) const {
    records.resize(size);
    written->keys.read(first, records.keys);
    if (written->values.empty()) {
      std::ranges::fill(records.values, 1);
    } else {
      written->values.read(first, records.values);
    }
    if (written->table == Table::mi) drop_tombstones(records);
  }
};

// Three steps overlap: the next rows come from the device, these are encoded on all cores, and the
// pages of the last ones go to the disk.
void write_records(Commit& commit, std::span<const Delta::Written> all) {
  std::vector<WrittenRows> parts;
  for (const Delta::Written& written : all) {
    for (std::size_t first = 0; first < written.keys.size(); first += kRowsAtOnce) {
      parts.push_back({&written, first, std::min(kRowsAtOnce, written.keys.size() - first)});
    }
  }
  const bool is_large = std::ranges::any_of(
      parts, [](const auto& part) { return part.size >= kLeastRowsToReadAhead; });
  Prefetch<storage::Records> records(
      parts.size(), [&](std::size_t i, storage::Records& rows) { parts[i].read(rows); },
      is_large ? std::launch::async : std::launch::deferred);
  for (const WrittenRows& part : parts) commit.put(part.written->table, records.next()->batch());
}

void write_disjuncts(Commit& commit, const DisjunctPool& disjuncts) {
  if (!disjuncts.saved) commit.clear(List::disjuncts);
  const std::size_t first = disjuncts.saved.value_or(0);
  Prefetch<PackedDisjuncts> parts(divide_up(disjuncts.size() - first, kRowsAtOnce),
                                  [&](std::size_t i, PackedDisjuncts& part) {
                                    part = disjuncts.read(first + i * kRowsAtOnce, kRowsAtOnce);
                                  });
  while (const PackedDisjuncts* part = parts.next()) commit.append_disjuncts(*part);
}

void write_memberships(Commit& commit, const std::vector<Membership>& memberships) {
  std::vector<Key> keys;
  std::vector<double> weights;
  for (const Membership& membership : memberships) {
    keys.push_back(make_key(membership.word, membership.word_class));
    weights.push_back(storage::stored_weight(membership));
  }
  commit.clear(Table::memberships);
  if (!keys.empty()) commit.put(Table::memberships, {keys, weights});
}

void write_substitution_map(Commit& commit, const std::vector<WordId>& map) {
  std::vector<Key> keys;
  for (std::uint32_t id = 0; id < map.size(); ++id) {
    if (map[id] != WordId{id}) keys.push_back(make_key(WordId{id}, map[id]));
  }
  commit.clear(Table::substitutions);
  if (!keys.empty()) commit.put(Table::substitutions, {keys, std::vector(keys.size(), 1.0)});
}

}  // namespace

bool Checkpoint::empty() const {
  return delta.empty() && !replaces_lists && new_words.empty() && new_inputs.empty() &&
         disjuncts.saved == disjuncts.size() && !memberships && !substitution_map;
}

std::uint64_t Checkpoint::write(storage::Store& store, gpu::Profiler& profiler) const {
  gpu::Profiler::Step step(profiler, "store");
  const auto commit = store.begin();
  if (replaces_lists) {
    commit->clear(List::words);
    commit->clear(List::inputs);
  }
  if (!new_words.empty()) commit->append_words(new_words);
  if (!new_inputs.empty()) commit->append_inputs(new_inputs);
  write_disjuncts(*commit, disjuncts);
  if (memberships) write_memberships(*commit, **memberships);
  if (substitution_map) write_substitution_map(*commit, **substitution_map);

  for (const Table table : delta.cleared) commit->clear(table);
  for (const Delta::Erased& erased : delta.erased) write_erased(*commit, erased);
  write_records(*commit, delta.written);

  const std::uint64_t generation = commit->finish(summary);
  step.set_bytes(commit->bytes_written());
  return generation;
}

}  // namespace sheaf
