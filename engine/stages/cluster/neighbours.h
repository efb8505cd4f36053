// The adjacent pairs as exchange reads them: a list for each word, of all that stand beside it.
#pragma once

#include "engine/state/workspace.h"
#include "kernels/shared.h"

namespace sheaf {

// What an out-of-memory message says that the memory was for.
inline constexpr const char* kExchanging = "classes by exchange";

// Words go by rank, the commonest first. Among equals their text decides, so that the order does
// not depend on that in which they were counted. The rank after the last is the edge of a sentence.
struct Neighbours {
  std::vector<WordId> words{};
  std::vector<double> counts{};
  double sentences = 0;
  gpu::Buffer<std::uint32_t> starts{};
  gpu::Buffer<kernels::Neighbour> lists{};
  // The count of each pair in `lists`. It stands apart, as a buffer can be only a quarter of a GPU.
  gpu::Buffer<std::uint64_t> times{};

  std::size_t size() const { return words.size(); }
};

// Of every word that has been counted. A word ends a sentence as often as its count exceeds its row
// sum, and begins one as often as it exceeds its column sum.
Neighbours list_neighbours(const Workspace& space);

}  // namespace sheaf
