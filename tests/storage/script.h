// Commits that make a store as an engine would, with sums and totals that agree.
#pragma once

#include <map>

#include "storage/store.h"

namespace sheaf::storage {

// What one commit changes. The learner's state is its number, counted from 1.
struct Step {
  std::vector<WordEntry> words{};
  PackedDisjuncts disjuncts{};
  std::map<Table, std::pair<std::vector<Key>, std::vector<double>>> records{};  // NaN erases.
  Summary summary{};

  void set(Table table, const std::map<Key, double>& changes);
  void commit(Store& store) const;
};

// One step for each size, which is about how many pairs it changes. 40,000 outgrow a write batch.
std::vector<Step> script(const std::vector<std::size_t>& sizes, std::uint64_t seed = 1);

// The pairs (0, 1) and (1, 2), once each. The first has the MI 0 that format 1 computed for it.
Step unordered_step_of_format_1(double second_mi, bool mi_stale);

// Commits the steps that the store lacks.
void play(const std::vector<Step>& steps, const std::filesystem::path& store);

std::size_t steps_in(const Generation& generation);

// A hash of what a user can read, whichever commits brought it there.
std::uint64_t fingerprint(const Generation& generation);
std::uint64_t fingerprint(const std::filesystem::path& store);

// By the number of steps taken, from 0.
std::vector<std::uint64_t> fingerprints(const std::vector<Step>& steps);

// The content of every file in and under a folder.
std::map<std::filesystem::path, std::string> files_in(const std::filesystem::path& folder);
std::uintmax_t bytes_in(const std::filesystem::path& folder);

}  // namespace sheaf::storage
