// The matrix of shapes. Blank one word of a section, and what is left is a column, in which that
// word has the section's count. `cat: the- fell+` gives three such entries:
//
//   cat    $: the- fell+     its disjunct
//   the    cat: $- fell+     and a shape for each connector
//   fell   cat: the- $+
//
// An opaque disjunct gives only the first. Each entry comes from one section alone, so the matrix
// can follow a change of the sections. It is derived, and never stored.
#pragma once

#include "engine/pools/disjunct_pool.h"
#include "engine/pools/pool.h"

namespace sheaf {

// Sections with a copy of their disjuncts, row by row.
struct SpelledSections {
  gpu::Buffer<Key> keys;
  gpu::Buffer<double> counts;
  DeviceDisjuncts disjuncts;

  std::size_t size() const { return keys.size(); }
};

// There must be at least one.
SpelledSections spell_out(gpu::Device& device, const gpu::Buffer<Key>& keys,
                          const gpu::Buffer<double>& counts, const DisjunctPool& disjuncts);

// The entries of some sections. Those of one section stand together, its head's first.
struct ShapeEntries {
  gpu::Buffer<std::uint32_t> firsts;  // By section, with one more for the end.
  gpu::Buffer<std::uint32_t> words;
  gpu::Buffer<std::uint32_t> columns;
};

// A column is a list of cells as a disjunct is, so a pool of disjuncts numbers the columns.
ShapeEntries blank_each_word(gpu::Device& device, const SpelledSections& sections,
                             DisjunctPool& columns);

class ShapeMatrix {
 public:
  // What is in the high half of a key.
  enum class Order : std::uint8_t { by_word, by_column };

  explicit ShapeMatrix(Order order) : order_(order) {}

  void add(const PoolContext& context, const Pool& sections, const DisjunctPool& disjuncts) {
    change(context, sections, disjuncts, /*subtracts=*/false);
  }
  // For sections that it holds, with their whole counts.
  void remove(const PoolContext& context, const Pool& sections, const DisjunctPool& disjuncts) {
    change(context, sections, disjuncts, /*subtracts=*/true);
  }

  const Pool& entries() const { return entries_; }
  std::size_t columns() const { return columns_.size(); }

 private:
  void change(const PoolContext& context, const Pool& sections, const DisjunctPool& disjuncts,
              bool subtracts);

  Order order_;
  Pool entries_;
  DisjunctPool columns_;
};

}  // namespace sheaf
