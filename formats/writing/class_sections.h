// The grammar at the level of classes, for the formats that hold one: each word of a section is
// replaced by its class, and the sections that then agree are added up. The store is not changed.
#pragma once

#include <unordered_map>

#include "formats/writing/selection.h"

namespace sheaf::formats {

// What stands for each word and class: its strongest class that is no sense, or else itself.
std::vector<WordId> standing_classes(const Selection& selection);

class ClassSections {
 public:
  // Reads all sections that have connectors. The caller applies the threshold, to the sums.
  ClassSections(Selection& selection, std::span<const WordId> classes);

  // By head, then disjunct. The disjuncts' ids are this object's own.
  std::span<const Section> sections() const { return sections_; }
  std::size_t disjunct_count() const { return disjuncts_.size(); }
  Disjunct disjunct(DisjunctId id) const;

 private:
  void add_up_repeats();

  // Each connector is its class, times two, plus one if it points right.
  std::unordered_map<std::u32string, DisjunctId> ids_;
  std::vector<const std::u32string*> disjuncts_;
  std::vector<Section> sections_;
};

}  // namespace sheaf::formats
