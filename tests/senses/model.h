// Shapes and the vote as their definitions read, on the CPU.
#pragma once

#include <map>

#include "sheaf/engine.h"

namespace sheaf::test {

class SenseModel {
 public:
  // A head and its connectors, as a word and a side each. Sides 2 and 3 mark a head and a hash.
  using Phrase = std::vector<std::pair<std::uint64_t, int>>;
  using Row = std::map<Phrase, double>;  // By column.

  explicit SenseModel(const View& store);

  std::map<WordId, Row> rows() const;

  // Returns whether a section moved.
  bool vote(const std::vector<WordId>& members);

  // Round 0 is the first. Returns whether there was a group.
  bool choose_and_merge(std::size_t round);

  std::map<Phrase, double> sections;
  std::map<std::pair<WordId, WordId>, double> senses;

 private:
  std::vector<Word> words_;
};

}  // namespace sheaf::test
