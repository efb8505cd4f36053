// Moving a mirror from one generation to another.
//
// 1. For each pool, storage lists the keys that may differ (storage/changes.h). Their rows are read
//    from the new generation, and replace the pool's. With too many such keys, it is mirrored anew.
// 2. After a full MI pass, which writes only the sums, the other pairs get the MI that those imply.
// 3. The words and disjuncts that both generations share stay, and the rest are read.
//
// All is built beside the old state, which it replaces at the end.

#include <cmath>

#include "engine/state/mirror.h"
#include "storage/changes.h"

namespace sheaf {
namespace {

constexpr const char* kMovingOn = "moving on to a checkpoint";

class PoolMover {
 public:
  PoolMover(const PoolContext& context, const storage::Generation& before,
            const storage::Generation& after)
      : context_(context), device_(context.device), before_(before), after_(after) {}

  void move(StoredPool& pool, storage::Table table) const {
    const auto keys = storage::changed_keys(before_, after_, {table}, most_changes(pool));
    if (!keys) {
      pool = mirror_table(context_, after_, table, pool.kind());
    } else if (!keys->empty()) {
      Pool map = pool.map();
      set_counts(map, *keys, after_.get(table, *keys));
      pool = StoredPool(std::move(map));
    }
  }

  void move_pairs(StoredPool& pool) const {
    using enum storage::Table;
    const bool has_new_basis = before_.summary().basis_total != after_.summary().basis_total ||
                               differs(before_, after_, basis_left_sums) ||
                               differs(before_, after_, basis_right_sums);
    // A full pass drops all records of MI and all dirty marks, so those that are there are listed.
    const bool is_of_a_pass = after_.has_basis() &&
                              shared_runs(before_.runs(mi), after_.runs(mi)) == 0 &&
                              shared_runs(before_.runs(dirty), after_.runs(dirty)) == 0;
    const auto keys = changed_keys(before_, after_, {pairs, mi, dirty}, most_changes(pool));
    if (!keys || (has_new_basis && !is_of_a_pass) || before_.corrects_mi() ||
        after_.corrects_mi()) {
      pool = mirror_pairs(context_, after_);
      return;
    }
    if (keys->empty() && !has_new_basis && pool.mi().stale == after_.summary().info.mi_stale)
      return;

    const MiStatus status = mirror_mi_status(device_, after_);
    Pool map = pool.map();
    set_counts(map, *keys, std::vector(keys->size(), 0.0));
    if (has_new_basis) imply_mi(map, status.basis);
    put_pairs(map, *keys);
    pool = StoredPool(std::move(map), status);
  }

 private:
  // Past this, looking the keys up costs more than reading all.
  std::size_t most_changes(const StoredPool& pool) const {
    return std::min(pool.size() / 2, batch_rows(device_));
  }

  // A count of NaN or 0 erases.
  void set_counts(Pool& map, std::span<const Key> keys, std::vector<double> counts) const {
    for (double& count : counts) count = amount_of(Edit::set, std::isnan(count) ? 0 : count);
    map.apply(context_, {.keys = device_.upload(keys, kMovingOn),
                         .amounts = device_.upload(counts, kMovingOn),
                         .may_erase = true});
  }

  void imply_mi(Pool& map, const MiBasis& basis) const {
    std::vector<Segment> segments = map.segments();
    for (Segment& segment : segments) {
      segment.mi = {};
      segment.marks = {};
      segment.mi = implied_mi(device_, segment, basis);
    }
    map.annotate(std::move(segments));
  }

  // Those of the keys that the new generation has, as whole rows.
  void put_pairs(Pool& map, std::span<const Key> changed) const {
    const std::vector<double> found = after_.get(storage::Table::pairs, changed);
    std::vector<Key> keys;
    std::vector<double> counts;
    for (std::size_t i = 0; i < changed.size(); ++i) {
      if (std::isnan(found[i])) continue;
      keys.push_back(changed[i]);
      counts.push_back(found[i]);
    }
    std::vector<std::uint8_t> marks;
    for (const double dirty : after_.get(storage::Table::dirty, keys)) {
      marks.push_back(kUnsavedCount | (std::isnan(dirty) ? 0 : kDirty));
    }
    map.apply(context_, {.keys = device_.upload(keys, kMovingOn),
                         .amounts = device_.upload(counts, kMovingOn),
                         .mi = device_.upload(after_.get_mi({keys, counts}), kMovingOn),
                         .marks = device_.upload(marks, kMovingOn)});
  }

  const PoolContext& context_;
  gpu::Device& device_;
  const storage::Generation& before_;
  const storage::Generation& after_;
};

// Changes nothing if it throws.
void move_vocabulary(Vocabulary& vocabulary, const storage::Generation& before,
                     const storage::Generation& after) {
  std::vector<WordId> unshared;
  for (std::size_t id = shared_entries(before, after, storage::List::words);
       id < after.summary().info.vocabulary; ++id) {
    unshared.push_back(WordId{static_cast<std::uint32_t>(id)});
  }
  const std::vector<storage::WordEntry> words = after.words(unshared);
  const std::size_t size = vocabulary.size();
  bool has_grown = after.summary().info.vocabulary >= size;
  try {
    for (std::size_t i = 0; has_grown && i < words.size(); ++i) {
      has_grown = vocabulary.intern(words[i].text, words[i].is_class) == unshared[i];
    }
    if (!has_grown) vocabulary = Vocabulary(after.words());  // Another store has taken its place.
  } catch (...) {
    vocabulary.truncate(size);
    throw;
  }
}

}  // namespace

void move_on(const Workspace& space, const storage::Generation& before,
             const storage::Generation& after) {
  gpu::Device& device = space.device;
  const gpu::Profiler::Step step(device.profiler(), "move on");
  const Info& was = before.summary().info;
  const Info& info = after.summary().info;
  const PoolContext context{device, info.vocabulary, info.rules.unordered.value_or(false)};

  Pools pools = space.pools;
  if (before.identity() != after.identity() || info.vocabulary < was.vocabulary ||
      info.rules.unordered != was.rules.unordered) {
    pools = mirror_pools(device, after);
  } else {
    const PoolMover mover(context, before, after);
    mover.move_pairs(pools.pairs);
    mover.move(pools.sections, storage::Table::sections);
    mover.move(pools.word_counts, storage::Table::word_counts);
    mover.move(pools.adjacent_pairs, storage::Table::adjacent_pairs);
    pools.disjuncts.truncate(shared_entries(before, after, storage::List::disjuncts));
    if (pools.disjuncts.size() != was.disjuncts || info.disjuncts != was.disjuncts) {
      pools.sections = StoredPool(pools.sections.map());  // Drops the vectors made from them.
    }
    pools.disjuncts = mirror_disjuncts(device, after, pools.disjuncts);
  }
  Metadata metadata = load_metadata(after);
  move_vocabulary(space.vocabulary, before, after);
  space.pools = std::move(pools);
  space.metadata = std::move(metadata);
}

}  // namespace sheaf
