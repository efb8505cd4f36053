#pragma once

#include "engine/pools/change_list.h"
#include "engine/stages/count/counter.h"
#include "engine/stages/sections/section_counter.h"
#include "engine/state/state.h"

namespace sheaf {

// What a reader must find in the pools. All but the last may leave pairs in the recent level.
enum class Needs : std::uint8_t {
  mi,         // The pairs' MI.
  disjuncts,  // The disjuncts.
  pairs,      // The pairs' counts, sums and MI.
  counts,     // All that was handed over.
  everything  // The same, with every pool settled, as stages expect.
};

// What calls have handed over and the pools do not hold yet. Gathering makes small calls cheap.
//
// It has five parts: sentences to count, sentences to make sections of, and edits of pairs, of
// sections and of word counts. The pools end up as if each call had gone straight to them, because
// this class, and no other, keeps to these rules:
//
// 1. Additions commute, so the parts that only add can be flushed in any order.
// 2. An edit that sets a count comes after the sentences that were handed over before it, and
//    before those that are handed over later. That holds for pairs and for sections.
// 3. A sentence is parsed by the MI of its own call: after the earlier edits of pairs, and before
//    any later edit that may change MI. Counting changes no MI. A projective parse goes by the
//    words' counts and the adjacent pairs too, so it also keeps its place among those calls.
// 4. Disjuncts get their ids in the order of the calls.
//
// The caller has checked what it hands over. A call takes all of that or none, unless it has first
// made the present change undoable. A flush that throws loses nothing: the rest stays here.
class WriteBuffer {
 public:
  using ChangeAt = ChangeList::ChangeAt;

  explicit WriteBuffer(State& state) : state_(state) {}

  // Counts by the store's rules, and fixes those that were open. Checks the tokens itself.
  void count(Sentences sentences, const CountOptions& options);

  // The same with less copying, for jobs. The first `done` tokens have been counted, and only pair
  // with later ones.
  void count_in_bulk(Sentences sentences, const CountOptions& options, std::size_t done = 0);

  // The same for whole sentences of known words, as CountTable takes them.
  void count_on_device(const gpu::Buffer<std::uint32_t>& tokens, const CountOptions& options);

  // Sentences to parse come after flush(Needs::mi).
  void count_sections(Sentences sentences, Links links, const Linking& linking);

  void edit_pairs(Edit edit, bool with_mi, std::size_t size, const ChangeAt& change_at);
  void edit_sections(Edit edit, std::size_t size, const ChangeAt& change_at);
  void add_word_counts(std::size_t size, const ChangeAt& change_at);
  std::vector<DisjunctId> intern_disjuncts(const PackedDisjuncts& disjuncts);

  // Whether pairs wait here that a flush for Needs::mi leaves out.
  bool holds_pairs() const { return parts_.counter.holds_pairs() || !parts_.pair_edits.empty(); }

  // Whether the words' counts or the adjacent pairs have changes waiting here.
  bool holds_word_counts() const { return !parts_.counter.empty() || !parts_.word_edits.empty(); }

  // Waits for the device only if there is something to flush.
  void flush(Needs needs);

  // Flushes the work of earlier changes and keeps the pools, once for each change. All that comes
  // later belongs to this change, so a rollback can drop the buffer as a whole.
  void make_undoable();
  void roll_back() noexcept;

 private:
  struct Parts {
    Counter counter{};
    SectionCounter section_counter{};
    ChangeList pair_edits{}, section_edits{}, word_edits{};
  };
  using PoolOf = StoredPool Pools::*;

  Pairing prepare_to_count(const CountOptions& options);
  void gather(ChangeList& list, PoolOf pool, Edit edit, std::size_t size,
              const ChangeAt& change_at);
  void apply(ChangeList& list, PoolOf pool, bool settled = true);
  void flush_edits(ChangeList& list, PoolOf pool, bool settled = true);
  void flush_counter();
  void flush_section_counter();

  State& state_;
  Parts parts_;
};

}  // namespace sheaf
