#pragma once

#include "engine/state/workspace.h"
#include "storage/store.h"

namespace sheaf {

// All that one checkpoint writes. It shares nothing that the engine goes on to change.
struct Checkpoint {
  storage::Summary summary{};
  Delta delta{};

  bool replaces_lists = false;  // The words and the inputs.
  std::vector<storage::WordEntry> new_words{};
  std::vector<std::string> new_inputs{};
  DisjunctPool disjuncts{};
  std::optional<Shared<std::vector<Membership>>> memberships{};
  std::optional<Shared<std::vector<WordId>>> substitution_map{};

  // Whether it changes nothing but the summary.
  bool empty() const;

  // Returns the new generation.
  std::uint64_t write(storage::Store& store, gpu::Profiler& profiler) const;
};

}  // namespace sheaf
