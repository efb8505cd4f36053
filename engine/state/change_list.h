#pragma once

#include "engine/state/core.h"

namespace sheaf {

// Changes to one pool, gathered on the host in the order of the calls.
class ChangeList {
 public:
  struct Change {
    Key key;
    double amount;  // As in Changes.
    double mi = kNoMi;
  };

  explicit ChangeList(Pool Pools::*pool) : pool_(pool) {}

  // Takes `count` changes that the caller has checked, all or none.
  void gather(detail::Core& core, std::size_t count,
              const std::function<Change(std::size_t)>& change);
  void flush(detail::Core& core);

  bool empty() const { return keys_.empty(); }

  // Whether a change replaces a count, so that later additions from elsewhere must wait for it.
  bool replaces() const { return replaces_; }

 private:
  void append(const Change& change);
  void apply(detail::Core& core);  // A flush that keeps the memory for further changes.
  Changes sorted_batch(gpu::Device& device, std::size_t size) const;

  Pool Pools::*pool_;
  std::vector<Key> keys_;
  std::vector<double> amounts_;
  std::vector<double> mi_;  // Empty until a change has one.
  std::size_t applied_ = 0;
  Key key_bits_ = 0;
  bool replaces_ = false;
};

}  // namespace sheaf
