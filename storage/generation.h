#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "base/packed_disjuncts.h"
#include "storage/records.h"

namespace sheaf::storage {

// One committed state of a store. Safe from several threads. Every page is checked as it is read:
// a read gives the right data or throws ErrorCode::damaged.
class Generation {
 public:
  // The last checkpoint, for a process that does not write.
  static std::shared_ptr<const Generation> open(const std::filesystem::path& store);

  virtual ~Generation() = default;

  virtual const Summary& summary() const = 0;

  // Both visit in key order, with 1 to `most` records at a time, and decode on all cores.
  virtual void scan(Table table, KeyRange range, std::size_t most,
                    const std::function<void(const Batch&)>& visit) const = 0;
  virtual void scan_pairs(KeyRange range, std::size_t most,
                          const std::function<void(const PairBatch&)>& visit) const = 0;

  // One value for each key, NaN where there is none. Reads only the pages that could hold them.
  virtual std::vector<double> get(Table table, std::span<const Key> keys) const = 0;

  virtual std::vector<WordEntry> words() const = 0;
  virtual PackedDisjuncts disjuncts(std::size_t first, std::size_t count) const = 0;
  virtual std::vector<std::string> inputs() const = 0;
};

}  // namespace sheaf::storage
