// A store as atoms, for either kind of AtomSpace to write down.
#pragma once

#include "formats/numbers.h"
#include "formats/opencog/marginals.h"
#include "formats/writing/selection.h"

namespace sheaf::formats {

struct Atom {
  std::string text{};
  std::uint64_t id = 0;  // What AtomSpace::add returned.
};

// Where atoms go.
class AtomSpace {
 public:
  // Takes each atom once, after the atoms that it links, and returns an id above 0.
  virtual std::uint64_t add(std::string_view text, std::span<const std::uint64_t> children) = 0;

  // Takes each record once, with all its values.
  virtual void set_values(const Atom& atom, std::span<const Value> values) = 0;

 protected:
  ~AtomSpace() = default;
};

const Spelling& spelling_of(const Selection& selection);

// Writes words, pairs and sections with their marginals, and memberships.
void write_atoms(Selection& selection, AtomSpace& space);

// Most numbers follow from a small count, so this remembers how it spelled recent ones.
class ValueWriter {
 public:
  // Appends `(FloatValue 0 0 9)`.
  void append(std::string& text, const Value& value);

 private:
  static constexpr unsigned kSlotBits = 10;

  struct Spelled {
    std::uint64_t bits = 0;
    Decimal text{0};
  };

  std::vector<Spelled> recent_{std::size_t{1} << kSlotBits};
};

}  // namespace sheaf::formats
