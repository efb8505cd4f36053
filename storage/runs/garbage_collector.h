#pragma once

#include <deque>

#include "storage/rocks/database.h"

namespace sheaf::storage {

// Removes the runs that no commit record lists, and old commit records. The last few stay for a
// salvage, as long as that takes little space.
class GarbageCollector {
 public:
  // Takes stock, and removes what failed commits have left.
  explicit GarbageCollector(Database& database);

  // Neither has been used before.
  std::uint64_t next_generation() const;
  std::uint64_t next_run() const { return next_run_; }

  void track(const RunPlace& run) { stored_.push_back(run); }
  void collect_after(const CommitRecord& acknowledged);

 private:
  std::size_t records_worth_keeping() const;
  void remove_all_but(std::size_t kept);

  Database& database_;
  std::deque<CommitRecord> records_;  // Newest first.
  std::vector<RunPlace> stored_;
  std::uint64_t next_run_ = 1;
};

}  // namespace sheaf::storage
