// The vote merges a group of words into a class, and leaves each word its other senses:
//
// 1. The sections that hold a member are gathered, and give their columns (shapes.h).
// 2. A column is accepted if a quorum of the members have it.
// 3. A section moves if a member's column in it is accepted, its count is mere noise, one of its
//    connectors is the class already, or it holds a member that is a class.
// 4. Its whole count goes to the section in which every member is the class.
// 5. Each member gets a sense that weighs what has left its row. A class hands its own members on.
#pragma once

#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// 2 of two members, and else 0.7 of them, with halves rounded to even.
constexpr std::size_t quorum_of(std::size_t members) {
  if (members <= 2) return 2;
  const std::size_t whole = 7 * members / 10;
  const std::size_t tenths = 7 * members % 10;
  return whole + (tenths > 5 || (tenths == 5 && whole % 2 == 1) ? 1 : 0);
}

struct VoteOutcome {
  VoteReport report{};
  Pool removed{};  // What it did to the sections.
  Pool added{};
};

// If no section moves, there is no class, and nothing changes.
VoteOutcome merge_by_vote(const Workspace& space, std::span<const WordId> members);

// By id, the place of each of `some` among them, and else SHEAF_NONE.
gpu::Buffer<std::uint32_t> upload_places(const Workspace& space, std::span<const WordId> some);

// The nearest doubles.
std::vector<double> download_rounded(gpu::Device& device, const gpu::Buffer<kernels::Exact>& sums);

}  // namespace sheaf
