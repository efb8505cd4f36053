// Adding, setting and erasing pairs, sections and word counts.

#include <cmath>

#include "base/fail.h"
#include "engine/state/checks.h"
#include "engine/state/core.h"

namespace sheaf {
namespace {

using Change = ChangeList::Change;

// A key stands for its record with a count of 0.
template <class Record>
Record as_record(const Record& record) {
  return record;
}
Pair as_record(const PairKey& key) { return {key.left, key.right}; }
Section as_record(const SectionKey& key) { return {key.word, key.disjunct}; }

void edit_pairs(detail::Core& core, Edit edit, const auto& pairs, bool with_mi = false) {
  core.change([&] {
    const bool unordered = core.rules().unordered.value_or(false);
    const std::size_t words = core.vocabulary().size();
    for (const auto& given : pairs) {
      const Pair pair = as_record(given);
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
    core.buffer_for_last_step().edit_pairs(edit, with_mi, pairs.size(), [&](std::size_t i) {
      const Pair pair = as_record(pairs[i]);
      return Change{pair_key(pair.left, pair.right, unordered), pair.count,
                    with_mi ? pair.mi : kNoMi};
    });
  });
}

void edit_sections(detail::Core& core, Edit edit, const auto& sections) {
  core.change([&] {
    const std::size_t words = core.vocabulary().size();
    const std::size_t disjuncts = core.disjunct_count();
    for (const auto& given : sections) {
      const Section section = as_record(given);
      check_word(section.word, words);
      check_disjunct_id(section.disjunct, disjuncts);
      check_count(section.count);
    }
    core.buffer_for_last_step().edit_sections(edit, sections.size(), [&](std::size_t i) {
      const Section section = as_record(sections[i]);
      return Change{make_key(section.word, section.disjunct), section.count};
    });
  });
}

}  // namespace

void Engine::add_pairs(std::span<const Pair> pairs) { edit_pairs(core(), Edit::add, pairs); }

void Engine::add_pairs_with_mi(std::span<const Pair> pairs) {
  edit_pairs(core(), Edit::add, pairs, /*with_mi=*/true);
}

void Engine::set_pairs(std::span<const Pair> pairs) { edit_pairs(core(), Edit::set, pairs); }

void Engine::erase_pairs(std::span<const PairKey> keys) { edit_pairs(core(), Edit::set, keys); }

std::vector<DisjunctId> Engine::intern_disjuncts(std::span<const Disjunct> disjuncts) {
  return core().change([&] {
    check_disjuncts(disjuncts, core().vocabulary().size());
    return core().buffer_for_last_step().intern_disjuncts(pack(disjuncts));
  });
}

void Engine::add_sections(std::span<const Section> sections) {
  edit_sections(core(), Edit::add, sections);
}

void Engine::set_sections(std::span<const Section> sections) {
  edit_sections(core(), Edit::set, sections);
}

void Engine::erase_sections(std::span<const SectionKey> keys) {
  edit_sections(core(), Edit::set, keys);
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
