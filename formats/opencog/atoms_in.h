// Which atoms are records, in each of OpenCog's spellings.
#pragma once

#include "formats/opencog/sexpr.h"
#include "formats/reading/sink.h"

namespace sheaf::formats {

enum class ValueKey : std::uint8_t { count, mi, bare_mi, other };

// A value of an atom, under the key that says what it is.
struct KeyedValue {
  ValueKey key;
  const Expr* value;
};

ValueKey key_of(const Expr& predicate);

// Gives the sink the record that `atom` is, or counts it as skipped. `values` come after any that
// are written inside the atom.
void read_atom(const Expr& atom, std::span<const KeyedValue> values, Sink& sink);

}  // namespace sheaf::formats
