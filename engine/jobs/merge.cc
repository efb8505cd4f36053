// Adding another store to an engine.

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.h"
#include "engine/api/page_source.h"
#include "engine/stages/mi/mi.h"
#include "engine/state/core.h"
#include "engine/state/mirror.h"
#include "engine/state/rules.h"
#include "gpu/primitives.h"

namespace sheaf {
namespace {

using storage::Generation;
using storage::Table;

void become_copy(detail::Core& core, const Generation& other, Metadata metadata) {
  for (const storage::WordEntry& entry : other.words()) {
    core.vocabulary().intern(entry.text, entry.is_class);
  }
  core.workspace().pools = mirror_pools(core.device(), other);
  metadata.rules = core.metadata().rules;
  if (!core.metadata().learner_state->empty())
    metadata.learner_state = core.metadata().learner_state;
  core.metadata() = std::move(metadata);
}

void notice_mixed_parsers(const Ledger& ledger, const Observer& observer) {
  std::set<std::string> parsers;
  ledger.visit([&](Ledger::MarkId /*id*/, const storage::InputMark& mark) {
    if (!mark.purpose.parser.empty()) parsers.insert(mark.purpose.parser);
  });
  if (parsers.size() < 2 || !observer.notice) return;
  observer.notice(
      "added up sections that were parsed with different flags; `sheaf sections --replace` makes "
      "them anew in one way");
}

// Adds the other store's records under this engine's ids.
class Merge {
 public:
  Merge(detail::Core& core, const Generation& other) : core_(core), other_(other) {
    for (const storage::WordEntry& entry : other.words()) {
      words_.push_back(core.vocabulary().intern(entry.text, entry.is_class));
    }
  }

  void check_substitutions(const std::vector<WordId>& theirs) const {
    std::map<WordId, WordId> their_map, our_map;
    for (std::uint32_t id = 0; id < theirs.size(); ++id) {
      if (theirs[id] != WordId{id}) their_map[word(id)] = word(index_of(theirs[id]));
    }
    const std::vector<WordId>& ours = *core_.metadata().substitution_map;
    for (std::uint32_t id = 0; id < ours.size(); ++id) {
      if (ours[id] != WordId{id}) our_map[WordId{id}] = ours[id];
    }
    if (their_map != our_map) {
      fail(ErrorCode::conflict,
           "the stores have substituted different classes for their words, so their counts do not "
           "add up; merge snapshots from before `substitute`");
    }
  }

  void add_counts() {
    const bool unordered = core_.workspace().context().unordered;
    Pools& pools = core_.workspace().pools;
    add_table(Table::word_counts, pools.word_counts,
              [&](Key key) { return Key{index_of(word(low_of(key)))}; });
    add_table(Table::pairs, pools.pairs,
              [&](Key key) { return pair_key(word(high_of(key)), word(low_of(key)), unordered); });
    const std::vector<DisjunctId> disjuncts = intern_disjuncts();
    add_table(Table::sections, pools.sections,
              [&](Key key) { return make_key(word(high_of(key)), disjuncts.at(low_of(key))); });
  }

  // Two clusterings use the same names for different classes, so they are not mixed.
  void adopt_memberships(std::vector<Membership> theirs) {
    for (Membership& membership : theirs) {
      membership.word = word(index_of(membership.word));
      membership.word_class = word(index_of(membership.word_class));
    }
    std::ranges::sort(theirs, {},
                      [](const Membership& m) { return make_key(m.word, m.word_class); });
    Metadata& metadata = core_.metadata();
    if (metadata.memberships->empty()) {
      metadata.memberships = std::move(theirs);
    } else if (!theirs.empty() && theirs != *metadata.memberships && core_.observer().notice) {
      core_.observer().notice(
          "kept this store's classes and left out the other's; `sheaf cluster` makes new ones from "
          "both");
    }
  }

 private:
  WordId word(std::uint32_t their_id) const { return words_.at(their_id); }

  template <class OurKey>
  void add_table(Table table, StoredPool& pool, const OurKey& our_key) {
    const PoolContext context = core_.workspace().context();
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
      if (table != Table::word_counts) report_merged(keys.size());
    });
    accumulator.flush(context, pool);
  }

  std::vector<DisjunctId> intern_disjuncts() {
    const std::size_t size = other_.summary().info.disjuncts;
    const std::size_t most = segment_rows(core_.device());
    std::vector<DisjunctId> ids;
    for (std::size_t first = 0; first < size; first += most) {
      PackedDisjuncts packed = other_.disjuncts(first, std::min(most, size - first));
      for (std::size_t i = 0; i < packed.size(); ++i) {
        if (packed[i].front() == kOpaqueMark) continue;
        for (std::uint32_t at = packed.starts[i]; at < packed.starts[i + 1]; ++at) {
          packed.cells[at] = index_of(word(packed.cells[at] >> 1)) << 1 | (packed.cells[at] & 1);
        }
      }
      const auto more = core_.workspace().pools.disjuncts.intern(core_.device(), packed);
      ids.insert(ids.end(), more.begin(), more.end());
    }
    return ids;
  }

  void report_merged(std::size_t records) {
    const Info& info = other_.summary().info;
    report_progress(core_.observer(),
                    {"merge", "records", merged_ += records, info.pairs + info.sections});
  }

  detail::Core& core_;
  const Generation& other_;
  std::vector<WordId> words_;
  std::uint64_t merged_ = 0;
};

}  // namespace

void Engine::merge(const Reader& other, bool again) {
  const auto generation = static_cast<detail::PageSource&>(other.source()).generation();
  core().change([&] {
    Metadata theirs = load_metadata(*generation);
    Metadata& ours = core().metadata();
    ours.rules = combine_rules(ours.rules, theirs.rules, "the other store");
    if (core().vocabulary().size() == 0 && ours.ledger.journal().empty()) {
      return become_copy(core(), *generation, std::move(theirs));
    }
    Merge merge(core(), *generation);
    merge.check_substitutions(*theirs.substitution_map);
    ours.ledger.absorb(theirs.ledger, again);
    ours.substitutions = std::max(ours.substitutions, theirs.substitutions);
    merge.add_counts();
    merge.adopt_memberships(*theirs.memberships);
    notice_mixed_parsers(ours.ledger, core().observer());
    compute_all_mi(core().workspace());
  });
}

}  // namespace sheaf
