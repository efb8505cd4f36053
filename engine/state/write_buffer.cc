#include "engine/state/write_buffer.h"

#include "engine/state/checks.h"
#include "engine/state/rules.h"

namespace sheaf {

void WriteBuffer::count(Sentences sentences, const CountOptions& options) {
  if (sentences.tokens.size() > Counter::kCapacity) return count_in_bulk(sentences, options);
  check_words(sentences.tokens, state_.vocabulary.size(), /*marks=*/1);
  const Pairing pairing = prepare_to_count(options);
  Counter& counter = parts_.counter;
  if (!counter.can_gather(sentences, pairing)) counter.count_gathered(state_.workspace());
  counter.gather(sentences, pairing);
}

void WriteBuffer::count_in_bulk(Sentences sentences, const CountOptions& options,
                                std::size_t done) {
  make_undoable();
  if (done == 0 && sentences.tokens.size() < Counter::kCapacity / 64)
    return count(sentences, options);
  const Pairing pairing = prepare_to_count(options);
  parts_.counter.count(state_.workspace(), sentences, pairing, done);
}

void WriteBuffer::count_on_device(const gpu::Buffer<std::uint32_t>& tokens,
                                  const CountOptions& options) {
  make_undoable();
  const Pairing pairing = prepare_to_count(options);
  parts_.counter.count_on_device(state_.workspace(), tokens, pairing);
}

Pairing WriteBuffer::prepare_to_count(const CountOptions& options) {
  if (parts_.section_counter.parses_by_counts()) flush(Needs::disjuncts);
  if (parts_.pair_edits.sets_counts()) flush_edits(parts_.pair_edits, &Pools::pairs);
  state_.metadata.stale.sections = true;
  Rules& rules = state_.metadata.rules;
  rules.weight = rules.weight.value_or(Weight::flat);
  rules.unordered = rules.unordered.value_or(false);
  rules.adjacent = rules.adjacent.value_or(false);
  state_.metadata.stale.classes |= *rules.adjacent;
  if (options.window == 0) rules.window = rules.window.value_or(kDefaultWindow);
  return {options.window == 0 ? *rules.window : options.window, *rules.weight, options.map_words,
          *rules.adjacent};
}

void WriteBuffer::count_sections(Sentences sentences, Links links, const Linking& linking) {
  if (sentences.tokens.empty()) return;
  if (parts_.section_edits.sets_counts()) flush_edits(parts_.section_edits, &Pools::sections);
  state_.metadata.stale = {.sections = false, .classes = true};
  parts_.section_counter.gather(state_.workspace(), sentences, links, linking);
}

void WriteBuffer::edit_pairs(Edit edit, bool with_mi, std::size_t size, const ChangeAt& change_at) {
  if (size == 0) return;
  // Setting a count to 0 takes the pair's MI with it.
  if ((with_mi || edit == Edit::set) && parts_.section_counter.has_unparsed())
    flush(Needs::disjuncts);
  if (edit == Edit::set) flush_counter();
  state_.metadata.stale.sections = true;
  Rules& rules = state_.metadata.rules;
  rules.unordered = rules.unordered.value_or(false);
  rules.adjacent = rules.adjacent.value_or(false);
  gather(parts_.pair_edits, &Pools::pairs, edit, size, change_at);
}

void WriteBuffer::edit_sections(Edit edit, std::size_t size, const ChangeAt& change_at) {
  if (size == 0) return;
  if (edit == Edit::set) flush_section_counter();
  state_.metadata.stale = {.sections = false, .classes = true};
  gather(parts_.section_edits, &Pools::sections, edit, size, change_at);
}

void WriteBuffer::add_word_counts(std::size_t size, const ChangeAt& change_at) {
  if (parts_.section_counter.parses_by_counts()) flush(Needs::disjuncts);
  gather(parts_.word_edits, &Pools::word_counts, Edit::add, size, change_at);
}

std::vector<DisjunctId> WriteBuffer::intern_disjuncts(const PackedDisjuncts& disjuncts) {
  flush(Needs::disjuncts);
  const Workspace space = state_.workspace();
  return space.pools.disjuncts.intern(space.device, disjuncts);
}

void WriteBuffer::flush(Needs needs) {
  SectionCounter& sections = parts_.section_counter;
  if (needs == Needs::disjuncts) {
    if (sections.has_gathered()) sections.count_gathered(state_.workspace());
    return;
  }
  // While a sentence waits to be parsed, the edits behind it change no MI, by rule 3.
  if (needs == Needs::mi && sections.has_unparsed()) return;
  const bool settled = needs == Needs::everything;
  flush_edits(parts_.pair_edits, &Pools::pairs, settled);
  if (needs == Needs::mi) return;
  // Before the counter, which may void the parser's index of MI, and before a pass changes MI.
  if (sections.has_unparsed()) sections.count_gathered(state_.workspace());
  if (!settled && !parts_.counter.empty()) parts_.counter.flush_pairs(state_.workspace());
  if (needs == Needs::pairs) return;
  flush_section_counter();
  flush_counter();
  flush_edits(parts_.section_edits, &Pools::sections);
  flush_edits(parts_.word_edits, &Pools::word_counts);
  if (settled && state_.has_started()) {
    const Workspace space = state_.workspace();
    space.pools.pairs.settle(space.context());
  }
}

void WriteBuffer::make_undoable() {
  if (!state_.has_unkept_pools()) return;
  flush(Needs::counts);
  state_.keep_pools();
}

void WriteBuffer::roll_back() noexcept {
  if (!state_.has_unkept_pools()) parts_ = {};
}

void WriteBuffer::gather(ChangeList& list, PoolOf pool, Edit edit, std::size_t size,
                         const ChangeAt& change_at) {
  if (size > ChangeList::kCapacity) make_undoable();
  for (std::size_t first = 0; first < size; first += ChangeList::kCapacity) {
    const std::size_t last = std::min(size, first + ChangeList::kCapacity);
    if (!list.has_room(last - first)) apply(list, pool);
    list.append(edit, first, last, change_at);
  }
}

void WriteBuffer::apply(ChangeList& list, PoolOf pool, bool settled) {
  const Workspace space = state_.workspace();
  list.apply(space.context(), space.pools.*pool, settled);
}

void WriteBuffer::flush_edits(ChangeList& list, PoolOf pool, bool settled) {
  if (list.empty()) return;
  apply(list, pool, settled);
  list = {};  // Gives its memory back.
}

void WriteBuffer::flush_counter() {
  if (!parts_.counter.empty()) parts_.counter.flush(state_.workspace());
}

void WriteBuffer::flush_section_counter() {
  if (!parts_.section_counter.empty()) parts_.section_counter.flush(state_.workspace());
}

}  // namespace sheaf
