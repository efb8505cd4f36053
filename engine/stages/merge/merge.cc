// Adding another store: its words and disjuncts are matched with ours by their text, and its
// records are then added under our ids, a batch at a time.

#include "engine/stages/merge/merge.h"

#include <algorithm>
#include <map>

#include "base/fail.h"
#include "base/say.h"
#include "engine/inputs/overlap.h"
#include "engine/pools/accumulator.h"
#include "engine/stages/cluster/cluster.h"
#include "engine/stages/count/adjacent_counter.h"
#include "engine/stages/mi/mi.h"
#include "engine/state/mirror.h"
#include "engine/state/rules.h"
#include "gpu/primitives.h"

namespace sheaf {
namespace {

using storage::Generation;
using storage::Table;

void become_copy(const Workspace& space, const Generation& other, Metadata metadata) {
  for (const storage::WordEntry& entry : other.words()) {
    space.vocabulary.intern(entry.text, entry.is_class);
  }
  space.pools = mirror_pools(space.device, other);
  metadata.rules = space.metadata.rules;
  if (!space.metadata.learner_state->empty()) metadata.learner_state = space.metadata.learner_state;
  space.metadata = std::move(metadata);
}

// A store that holds this other one says so in its ledger.
Ledger with_own_mark(Ledger ledger, std::string_view identity) {
  if (!identity.empty()) ledger.add(inputs::merge_mark(identity));
  return ledger;
}

Staleness staleness_of_sum(const Workspace& space, const Metadata& theirs, const Info& info) {
  const Metadata& ours = space.metadata;
  const bool we_parsed = !space.pools.sections.empty();
  const bool they_parsed = info.sections > 0;
  const bool unparsed =
      we_parsed ? info.pairs > 0 && !they_parsed : they_parsed && !space.pools.pairs.empty();
  const bool classes = ours.memberships->empty()
                           ? !theirs.memberships->empty() && (theirs.stale.classes || we_parsed)
                           : ours.stale.classes || they_parsed || info.adjacent_pairs > 0;
  return {ours.stale.sections || theirs.stale.sections || unparsed, classes};
}

// Adds the other store's records under this engine's ids.
class Merge {
 public:
  Merge(const Workspace& space, const Generation& other) : space_(space), other_(other) {
    for (const storage::WordEntry& entry : other.words()) {
      words_.push_back(space.vocabulary.intern(entry.text, entry.is_class));
    }
  }

  void check_substitutions(const std::vector<WordId>& theirs) const {
    std::map<WordId, WordId> their_map, our_map;
    for (std::uint32_t id = 0; id < theirs.size(); ++id) {
      if (theirs[id] != WordId{id}) their_map[word(id)] = word(index_of(theirs[id]));
    }
    const std::vector<WordId>& ours = *space_.metadata.substitution_map;
    for (std::uint32_t id = 0; id < ours.size(); ++id) {
      if (ours[id] != WordId{id}) our_map[WordId{id}] = ours[id];
    }
    if (their_map != our_map) {
      fail(ErrorCode::conflict,
           "the stores have substituted different classes for their words, so their counts do not "
           "add up; merge snapshots from before {}",
           say::call("substitute"));
    }
  }

  void add_counts() {
    const bool unordered = space_.context().unordered;
    Pools& pools = space_.pools;
    add_table(Table::word_counts, pools.word_counts,
              [&](Key key) { return Key{index_of(word(low_of(key)))}; });
    add_table(Table::pairs, pools.pairs,
              [&](Key key) { return pair_key(word(high_of(key)), word(low_of(key)), unordered); });
    if (keeps_adjacent_pairs(space_.metadata.rules)) {
      add_table(Table::adjacent_pairs, pools.adjacent_pairs,
                [&](Key key) { return make_key(word(high_of(key)), word(low_of(key))); });
    }
    const std::vector<DisjunctId> disjuncts = intern_disjuncts();
    add_table(Table::sections, pools.sections,
              [&](Key key) { return make_key(word(high_of(key)), disjuncts.at(low_of(key))); });
  }

  // Two clusterings use the same names for different classes, so they are not mixed. Senses
  // follow the sections, and add up.
  void adopt_memberships(std::vector<Membership> theirs) {
    for (Membership& membership : theirs) {
      membership.word = word(index_of(membership.word));
      membership.word_class = word(index_of(membership.word_class));
    }
    std::ranges::sort(theirs, {},
                      [](const Membership& m) { return make_key(m.word, m.word_class); });
    Metadata& metadata = space_.metadata;
    const auto without_senses = [](std::vector<Membership> memberships) {
      std::erase_if(memberships, std::mem_fn(&Membership::sense));
      return memberships;
    };
    const std::vector<Membership> our_classes = without_senses(*metadata.memberships);
    const std::vector<Membership> their_classes = without_senses(theirs);
    metadata.memberships = with_senses(
        with_senses(our_classes.empty() ? their_classes : our_classes, *metadata.memberships),
        theirs);
    if (!our_classes.empty() && !their_classes.empty() && their_classes != our_classes) {
      space_.notice(fmt::format(
          "kept this store's classes and left out the other's; {} makes new ones from both",
          say::call("cluster")));
    }
  }

 private:
  WordId word(std::uint32_t their_id) const { return words_.at(their_id); }

  template <class OurKey>
  void add_table(Table table, StoredPool& pool, const OurKey& our_key) {
    const PoolContext context = space_.context();
    gpu::Device& device = context.device;
    Accumulator accumulator;
    other_.scan(table, {}, batch_rows(device), [&](const storage::Batch& rows) {
      std::vector<Key> keys(rows.keys.size());
      Key bits = 0;
      for (std::size_t i = 0; i < keys.size(); ++i) bits |= keys[i] = our_key(rows.keys[i]);
      Changes changes{device.upload(keys, "merging"), device.upload(rows.values, "merging")};
      gpu::sort_by_key(device, changes.keys, changes.amounts,
                       gpu::KeyBits::below(high_of(bits), low_of(bits)));
      accumulator.add(context, changes, pool);
      if (table == Table::pairs || table == Table::sections) report_merged(keys.size());
    });
    accumulator.flush(context, pool);
  }

  std::vector<DisjunctId> intern_disjuncts() {
    const std::size_t size = other_.summary().info.disjuncts;
    const std::size_t most = segment_rows(space_.device);
    std::vector<DisjunctId> ids;
    for (std::size_t first = 0; first < size; first += most) {
      PackedDisjuncts packed = other_.disjuncts(first, std::min(most, size - first));
      for (std::size_t i = 0; i < packed.size(); ++i) {
        if (packed[i].front() == kOpaqueMark) continue;
        for (std::uint32_t at = packed.starts[i]; at < packed.starts[i + 1]; ++at) {
          packed.cells[at] = index_of(word(packed.cells[at] >> 1)) << 1 | (packed.cells[at] & 1);
        }
      }
      const auto more = space_.pools.disjuncts.intern(space_.device, packed);
      ids.insert(ids.end(), more.begin(), more.end());
    }
    return ids;
  }

  void report_merged(std::size_t records) {
    const Info& info = other_.summary().info;
    report_progress(space_.observer,
                    {"merge", "records", merged_ += records, info.pairs + info.sections});
  }

  const Workspace& space_;
  const Generation& other_;
  std::vector<WordId> words_;
  std::uint64_t merged_ = 0;
};

}  // namespace

void merge_store(const Workspace& space, std::string_view identity, const Generation& other,
                 bool again) {
  const Info& info = other.summary().info;
  Metadata& ours = space.metadata;
  Metadata theirs = load_metadata(other);
  if (info.vocabulary > 0) theirs.ledger = with_own_mark(theirs.ledger, other.identity());
  // Stores may differ in this one rule. Their sum keeps adjacent pairs only if all its pairs came
  // with them.
  const bool differ =
      ours.rules.adjacent && theirs.rules.adjacent && ours.rules.adjacent != theirs.rules.adjacent;
  if (differ) theirs.rules.adjacent.reset();
  const bool drops_adjacent = differ && (info.pairs > 0 || info.adjacent_pairs > 0);
  ours.rules = combine_rules(ours.rules, theirs.rules, "the other store");
  if (space.vocabulary.size() == 0 && ours.ledger.journal().empty()) {
    become_copy(space, other, std::move(theirs));
    if (drops_adjacent) drop_adjacent_pairs(space);
    return;
  }
  Merge merge(space, other);
  merge.check_substitutions(*theirs.substitution_map);
  if (!again) inputs::refuse_overlap(with_own_mark(ours.ledger, identity), theirs.ledger);
  if (const auto parser = inputs::parser_of(theirs.ledger)) {
    inputs::refuse_other_parser(ours.ledger, *parser);
  }
  ours.ledger.absorb(theirs.ledger);
  ours.substitutions = std::max(ours.substitutions, theirs.substitutions);
  ours.stale = staleness_of_sum(space, theirs, info);
  if (drops_adjacent) drop_adjacent_pairs(space);
  merge.add_counts();
  merge.adopt_memberships(*theirs.memberships);
  compute_all_mi(space);
}

}  // namespace sheaf
