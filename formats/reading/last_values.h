#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "base/scratch_folder.h"
#include "formats/writing/output.h"

namespace sheaf::formats {

// Keeps the last count and the last MI given for each key. Memory stays bounded: what does not fit
// goes to temporary files as sorted runs, which are merged at the end. The engine's `set` cannot do
// this: a value replaces only those of its own file, adds to the store's, and may be an MI alone.
class LastValues {
 public:
  struct Record {
    std::uint64_t key;
    double count;  // A NaN gives no value, and leaves the earlier one.
    double mi;     // Likewise.
  };

  explicit LastValues(std::size_t run_size = 1 << 22) : run_size_(run_size) {}

  void set(const Record& record) {
    pending_.push_back(record);
    if (pending_.size() == run_size_) spill();
  }

  // Visits one record for each key, in order, and forgets them.
  void drain(const std::function<void(const Record&)>& visit);

 private:
  void sort_pending();
  void spill();

  std::size_t run_size_;
  std::vector<Record> pending_;
  std::optional<ScratchFolder> folder_;
  std::optional<Output> runs_;  // End to end in one file, each `run_size_` long.
  std::size_t run_count_ = 0;
};

}  // namespace sheaf::formats
