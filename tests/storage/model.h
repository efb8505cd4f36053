// A store as plain maps, and random changes that are made to it and to a real one alike.
#pragma once

#include <map>
#include <random>

#include "storage/store.h"

namespace sheaf::storage {

struct Model {
  static constexpr std::size_t kTables = 9;

  std::array<std::map<Key, double>, kTables> tables{};
  std::vector<std::string> words{};  // With a leading '+' for a class, and '-' for a word.
  std::vector<std::vector<std::uint32_t>> disjuncts{};
  std::vector<std::string> inputs{};
  std::string learner_state{};

  bool operator==(const Model&) const = default;

  static Model of(const Generation& generation);

  std::map<Key, double>& operator[](Table table) { return tables.at(static_cast<int>(table)); }

  // Makes a few changes of up to `most` records each, and returns the summary to finish with.
  Summary change(Commit& commit, std::mt19937_64& random, std::size_t most);
};

// Sorted, without repeats, and dense enough that later draws hit them again.
std::vector<Key> random_keys(std::mt19937_64& random, std::size_t most);

}  // namespace sheaf::storage
