#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sheaf/types.h"

namespace sheaf {

// Starts an opaque disjunct. The low and the high half of its hash follow.
inline constexpr std::uint32_t kOpaqueMark = 0xFFFFFFFF;

// Disjuncts end to end, as pages and the device hold them. A connector is `word << 1 | side`.
struct PackedDisjuncts {
  std::vector<std::uint32_t> starts{0};  // Into `cells`, with one more entry for the end.
  std::vector<std::uint32_t> cells{};

  std::size_t size() const { return starts.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t i) const {
    return std::span(cells).subspan(starts[i], starts[i + 1] - starts[i]);
  }

  void push_back(const Disjunct& disjunct);
  Disjunct unpack(std::size_t i) const;
};

PackedDisjuncts pack(std::span<const Disjunct> disjuncts);

}  // namespace sheaf
