#pragma once

#include "engine/pools/accumulator.h"
#include "engine/stages/count/count_table.h"
#include "engine/state/core.h"

namespace sheaf {

// Sentences on their way into the pair pool: gathered on the host, counted into a table, and merged
// in when that fills or someone reads.
class Counter {
 public:
  // Takes sentences whose lengths the caller has checked, all or none.
  void gather(detail::Core& core, Sentences sentences, const Pairing& pairing);

  // The same with less copying, but a failure may leave some of them counted. For a transaction.
  void count(detail::Core& core, Sentences sentences, const Pairing& pairing, std::size_t done = 0);

  void flush(detail::Core& core);

  bool empty() const { return tokens_.empty() && !table_ && accumulator_.empty(); }

 private:
  void count_gathered(detail::Core& core);

  // Goes on from token `done`, which it keeps true whatever fails.
  void feed(detail::Core& core, Sentences sentences, const Pairing& pairing, std::size_t& done);

  // Returns for how many of `tokens` there is room, at least one.
  std::size_t make_room(detail::Core& core, std::size_t tokens, std::uint32_t window);
  void empty_table(detail::Core& core);

  std::vector<WordId> tokens_;
  std::vector<std::uint32_t> lengths_;
  Pairing pairing_;
  std::size_t counted_ = 0;  // Of `tokens_`.

  std::optional<CountTable> table_;
  std::uint32_t least_slot_bits_ = 0;
  Accumulator accumulator_;
};

// Counts sentences by the store's rules, and fixes those that were open. The caller has checked the
// sentences, and is in a transaction. The first `done` tokens have been counted, and only pair
// with later ones.
void count_in_transaction(detail::Core& core, Sentences sentences, const CountOptions& options,
                          std::size_t done = 0);

}  // namespace sheaf
