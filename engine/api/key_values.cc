// Adding, setting and erasing pairs, sections and word counts.

#include <cmath>

#include "base/fail.h"
#include "engine/state/checks.h"
#include "engine/state/core.h"

namespace sheaf {
namespace {

using Change = ChangeList::Change;

// `pair_at` gives each of `size` pairs.
template <class PairAt>
void edit_pairs(detail::Core& core, Edit edit, bool with_mi, std::size_t size,
                const PairAt& pair_at) {
  core.change([&] {
    const bool unordered = core.rules().unordered.value_or(false);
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
      if (with_mi && std::isinf(pair.mi)) {
        fail(ErrorCode::invalid_argument, "a pair's MI is infinite; pass NaN for none");
      }
      if (with_mi && pair.count == 0 && !std::isnan(pair.mi)) {
        fail(
            ErrorCode::invalid_argument,
            "the pair ('{}', '{}') has MI but a count of 0, which is no pair; to parse by such MI, "
            "give it any count above 0",
            core.vocabulary()[pair.left].text, core.vocabulary()[pair.right].text);
      }
    }
    core.buffer_for_last_step().edit_pairs(edit, with_mi, size, [&](std::size_t i) {
      const Pair pair = pair_at(i);
      return Change{pair_key(pair.left, pair.right, unordered), pair.count,
                    with_mi ? pair.mi : kNoMi};
    });
  });
}

template <class SectionAt>
void edit_sections(detail::Core& core, Edit edit, std::size_t size, const SectionAt& section_at) {
  core.change([&] {
    const std::size_t words = core.vocabulary().size();
    const std::size_t disjuncts = core.disjunct_count();
    for (std::size_t i = 0; i < size; ++i) {
      const Section section = section_at(i);
      check_word(section.word, words);
      check_disjunct_id(section.disjunct, disjuncts);
      check_count(section.count);
    }
    core.buffer_for_last_step().edit_sections(edit, size, [&](std::size_t i) {
      const Section section = section_at(i);
      return Change{make_key(section.word, section.disjunct), section.count};
    });
  });
}

}  // namespace

void Engine::add_pairs(std::span<const Pair> pairs) {
  edit_pairs(core(), Edit::add, /*with_mi=*/false, pairs.size(),
             [&](std::size_t i) { return pairs[i]; });
}

void Engine::add_pairs_with_mi(std::span<const Pair> pairs) {
  edit_pairs(core(), Edit::add, /*with_mi=*/true, pairs.size(),
             [&](std::size_t i) { return pairs[i]; });
}

void Engine::set_pairs(std::span<const Pair> pairs) {
  edit_pairs(core(), Edit::set, /*with_mi=*/false, pairs.size(),
             [&](std::size_t i) { return pairs[i]; });
}

void Engine::erase_pairs(std::span<const PairKey> keys) {
  edit_pairs(core(), Edit::set, /*with_mi=*/false, keys.size(), [&](std::size_t i) {
    return Pair{keys[i].left, keys[i].right};
  });
}

std::vector<DisjunctId> Engine::intern_disjuncts(std::span<const Disjunct> disjuncts) {
  return core().change([&] {
    check_disjuncts(disjuncts, core().vocabulary().size());
    PackedDisjuncts packed;
    for (const Disjunct& disjunct : disjuncts) packed.push_back(disjunct);
    return core().buffer_for_last_step().intern_disjuncts(packed);
  });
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
  core().change([&] {
    Pools& pools = core().workspace().pools;
    pools.sections = StoredPool(PoolKind::sections);
    pools.disjuncts = {};
    core().metadata().ledger.forget_sections();
    std::vector<Membership> memberships = *core().metadata().memberships;
    std::erase_if(memberships, std::mem_fn(&Membership::sense));
    core().metadata().memberships = std::move(memberships);
  });
}

void Engine::add_word_counts(std::span<const WordId> words, std::span<const double> counts) {
  if (words.size() != counts.size()) {
    fail(ErrorCode::invalid_argument, "there are {} words but {} counts", words.size(),
         counts.size());
  }
  for (const double count : counts) check_count(count);
  core().change([&] {
    check_words(words, core().vocabulary().size());
    core().buffer_for_last_step().add_word_counts(words.size(), [&](std::size_t i) {
      return Change{index_of(words[i]), counts[i]};
    });
  });
}

}  // namespace sheaf
