// All that an engine holds besides its vocabulary. Both halves are cheap to copy, and a copy is a
// snapshot.
#pragma once

#include <memory>

#include "engine/pools/disjunct_pool.h"
#include "engine/pools/pool.h"
#include "engine/state/ledger.h"

namespace sheaf {

// A value that is replaced as a whole, so that copies can share it.
template <class T>
class Shared {
 public:
  Shared(T value = {}) : value_(std::make_shared<const T>(std::move(value))) {}

  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  bool operator==(const Shared& other) const { return value_ == other.value_ || **this == *other; }

 private:
  std::shared_ptr<const T> value_;
};

struct LastComparison;

// On the device.
struct Pools {
  Pool pairs{PoolKind::pairs};
  Pool sections{PoolKind::sections};
  Pool word_counts{PoolKind::plain};  // A key is a word's id.
  DisjunctPool disjuncts{};
  std::shared_ptr<const LastComparison> last_comparison{};  // A cache, which may be out of date.
};

// On the host.
struct Facts {
  Rules rules{};
  Shared<std::vector<Membership>> memberships{};  // By word, then class.
  // By id, what each has been replaced by. Ids past its end stand for themselves.
  Shared<std::vector<WordId>> substitution_map{};
  std::uint64_t substitutions = 0;
  Ledger ledger{};
  Shared<std::string> learner_state{};
};

}  // namespace sheaf
