// Counting pairs. Sentences pass through four places, each cheaper to add to than the next:
//
// 1. Small calls are gathered on the host, since a launch costs more than a sentence.
// 2. A kernel counts them into a hash table on the device (CountTable). A CPU instead keeps any
//    but a few in a run, and counts that a word at a time (TokenRun).
// 3. The pairs of a full table or run are merged with earlier ones in levels (Accumulator).
// 4. The levels are merged into the pair pool when someone needs it.
//
// A few sentences take a short cut from 2 to the pool's recent level, when only pairs are needed.
#pragma once

#include "engine/pools/accumulator.h"
#include "engine/stages/count/adjacent_counter.h"
#include "engine/stages/count/count_table.h"
#include "engine/stages/count/token_run.h"
#include "engine/state/workspace.h"

namespace sheaf {

class Counter {
 public:
  static constexpr std::size_t kCapacity = 1 << 22;  // Of gathered tokens.

  bool empty() const {
    return tokens_.empty() && !table_ && !run_ && accumulator_.empty() && adjacent_.empty();
  }
  bool holds_pairs() const {
    return !tokens_.empty() || (table_ && table_->has_pairs()) || run_ || !accumulator_.empty();
  }

  // After count_gathered it can gather any sentences up to the capacity.
  bool can_gather(Sentences sentences, const Pairing& pairing) const {
    return tokens_.empty() ||
           (pairing == pairing_ && tokens_.size() + sentences.tokens.size() <= kCapacity);
  }

  // Takes sentences that the caller has checked, all or none.
  void gather(Sentences sentences, const Pairing& pairing);

  // After a failure, these three go on where they were.
  void count_gathered(const Workspace& space);
  void flush(const Workspace& space);
  void flush_pairs(const Workspace& space);  // It may keep the words' own counts.

  // Checks and counts sentences without copying them. It goes on from token `done`, which it keeps
  // true whatever fails.
  void count(const Workspace& space, Sentences sentences, const Pairing& pairing,
             std::size_t& done);

  // For whole sentences, as CountTable takes them. A failure may leave some of them counted.
  void count_on_device(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                       const Pairing& pairing);

 private:
  // Both take `tokens` from `first` on, as CountTable does. They begin so many that are `to_come`.
  // Both return how many they took, at least one.
  std::size_t add_to_table(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                           std::size_t first, std::size_t to_come, const Pairing& pairing);
  std::size_t add_to_run(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                         std::size_t first, std::size_t to_come, const Pairing& pairing);

  // Returns for how many of `tokens` there is room, at least one.
  std::size_t make_room(const Workspace& space, std::size_t tokens, std::uint32_t window);
  void empty_table(const Workspace& space);
  void empty_run(const Workspace& space);  // All or nothing.

  std::vector<WordId> tokens_;
  std::vector<std::uint32_t> lengths_;
  Pairing pairing_;
  std::size_t counted_ = 0;  // Of `tokens_`.

  std::optional<CountTable> table_;
  std::uint32_t least_slot_bits_ = 0;
  std::optional<TokenRun> run_;
  Accumulator accumulator_;

  AdjacentCounter adjacent_;
  std::size_t adjacent_lead_ = 0;  // The tokens that it has counted ahead of the pairs.
};

}  // namespace sheaf
