#pragma once

#include "engine/stages/parse/parse_plan.h"
#include "engine/state/workspace.h"

namespace sheaf {

// A hash table of partners and their MI for each word. It is the pair pool's cache.
struct MiIndex {
  gpu::Column<std::uint32_t> partners{};
  gpu::Column<std::uint32_t> starts{};
  gpu::Column<kernels::IndexSlot> slots{};  // Empty until it is built.
  std::uint64_t wanted = 0;                 // Look-ups so far.
};

// By distance, for pieces of up to `longest` tokens.
std::vector<double> distance_penalties(double penalty, std::uint32_t longest);

// Scores the links of pieces from the MI that the pair pool holds when the scorer is made.
//
// It searches the pool one segment at a time, which needs no memory of its own. Once that has cost
// as much as an index would, and if one fits, it builds one and leaves it with the pool. The pool's
// recent level is searched last, and overrides both.
class LinkScorer {
 public:
  // For about `links` links, in pieces of up to `longest` tokens.
  LinkScorer(const Workspace& space, double penalty, double unseen, std::uint32_t longest,
             std::uint64_t links, std::span<const WordId> tokens, bool map_words);

  // The size of a work area that suits it, in doubles.
  std::size_t most_work() const;

  void score(const gpu::Buffer<Piece>& pieces, Wave wave, const gpu::Buffer<std::uint32_t>& tokens,
             const gpu::Buffer<double>& work) const;

 private:
  PoolContext context_;
  double unseen_;
  gpu::Buffer<double> penalties_;  // By distance.
  MiIndex index_;
  std::vector<Segment> searched_;  // Those with MI, unless there is an index.
  Segment recent_;
};

}  // namespace sheaf
