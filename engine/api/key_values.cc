// Adding, setting and erasing pairs, sections and word counts.

#include <cmath>

#include "base/fail.h"
#include "engine/state/checks.h"
#include "engine/state/pending.h"

namespace sheaf {
namespace {

using Change = ChangeList::Change;

enum class Edit : std::uint8_t { add, add_with_mi, set };

double amount_of(double count, Edit edit) {
  return std::copysign(count, edit == Edit::set ? -1 : 1);
}

// `pair_at` gives each of `size` pairs.
template <class PairAt>
void edit_pairs(detail::Core& core, Edit edit, std::size_t size, const PairAt& pair_at) {
  const auto lock = core.lock();
  if (size == 0) return;
  const bool unordered = core.facts().rules.unordered.value_or(false);
  const std::size_t words = core.vocabulary().size();
  for (std::size_t i = 0; i < size; ++i) {
    const Pair pair = pair_at(i);
    check_word(pair.left, words);
    check_word(pair.right, words);
    check_count(pair.count);
    if (unordered && pair.left == pair.right && pair.count != 0) {
      fail(ErrorCode::invalid_argument, "an unordered store has no pair of '{}' with itself",
           core.vocabulary()[pair.left].text);
    }
    if (edit == Edit::add_with_mi && std::isinf(pair.mi)) {
      fail(ErrorCode::invalid_argument, "a pair's MI is infinite; pass NaN for none");
    }
  }

  Pending& pending = core.pending();
  if (edit != Edit::add && pending.section_counter.has_unparsed()) {
    pending.section_counter.count_gathered(core);
  }
  if (edit == Edit::set) pending.counter.flush(core);
  pending.pair_changes.gather(core, size, [&](std::size_t i) {
    const Pair pair = pair_at(i);
    return Change{pair_key(pair.left, pair.right, unordered), amount_of(pair.count, edit),
                  edit == Edit::add_with_mi && pair.count > 0 ? pair.mi : kNoMi};
  });
  core.facts().rules.unordered = unordered;
}

template <class SectionAt>
void edit_sections(detail::Core& core, Edit edit, std::size_t size, const SectionAt& section_at) {
  const auto lock = core.lock();
  const std::size_t words = core.vocabulary().size();
  const std::size_t disjuncts = core.disjunct_count();
  for (std::size_t i = 0; i < size; ++i) {
    const Section section = section_at(i);
    check_word(section.word, words);
    check_disjunct_id(section.disjunct, disjuncts);
    check_count(section.count);
  }
  if (edit == Edit::set) core.pending().section_counter.flush(core);
  core.pending().section_changes.gather(core, size, [&](std::size_t i) {
    const Section section = section_at(i);
    return Change{make_key(section.word, section.disjunct), amount_of(section.count, edit)};
  });
}

}  // namespace

void Engine::add_pairs(std::span<const Pair> pairs) {
  edit_pairs(core(), Edit::add, pairs.size(), [&](std::size_t i) { return pairs[i]; });
}

void Engine::add_pairs_with_mi(std::span<const Pair> pairs) {
  edit_pairs(core(), Edit::add_with_mi, pairs.size(), [&](std::size_t i) { return pairs[i]; });
}

void Engine::set_pairs(std::span<const Pair> pairs) {
  edit_pairs(core(), Edit::set, pairs.size(), [&](std::size_t i) { return pairs[i]; });
}

void Engine::erase_pairs(std::span<const PairKey> keys) {
  edit_pairs(core(), Edit::set, keys.size(), [&](std::size_t i) {
    return Pair{keys[i].left, keys[i].right};
  });
}

std::vector<DisjunctId> Engine::intern_disjuncts(std::span<const Disjunct> disjuncts) {
  const auto lock = core().lock();
  check_disjuncts(disjuncts, core().vocabulary().size());
  PackedDisjuncts packed;
  for (const Disjunct& disjunct : disjuncts) packed.push_back(disjunct);
  return core().flushed_disjuncts().intern(core().device(), packed);
}

void Engine::add_sections(std::span<const Section> sections) {
  edit_sections(core(), Edit::add, sections.size(), [&](std::size_t i) { return sections[i]; });
}

void Engine::set_sections(std::span<const Section> sections) {
  edit_sections(core(), Edit::set, sections.size(), [&](std::size_t i) { return sections[i]; });
}

void Engine::erase_sections(std::span<const SectionKey> keys) {
  edit_sections(core(), Edit::set, keys.size(), [&](std::size_t i) {
    return Section{keys[i].word, keys[i].disjunct};
  });
}

void Engine::clear_sections() {
  core().transact([&] {
    Pools& pools = core().pools();
    pools.sections = Pool(PoolKind::sections);
    pools.disjuncts = {};
    core().facts().ledger.forget_sections();
  });
}

void Engine::add_word_counts(std::span<const WordId> words, std::span<const double> counts) {
  const auto lock = core().lock();
  if (words.size() != counts.size()) {
    fail(ErrorCode::invalid_argument, "there are {} words but {} counts", words.size(),
         counts.size());
  }
  check_words(words, core().vocabulary().size());
  for (const double count : counts) check_count(count);
  core().pending().word_changes.gather(core(), words.size(), [&](std::size_t i) {
    return Change{index_of(words[i]), amount_of(counts[i], Edit::add)};
  });
}

}  // namespace sheaf
