// The device's memory, kept within a budget, since drivers allocate lazily and fail late.
//
// Every byte is in one of three states:
//   held      A Buffer refers to it. It stays.
//   resident  Only a Column does. It can be spilled, and comes back when it is loaded.
//   idle      Nothing refers to it. It waits to be reused, since allocating is slow.
//
// Together they never pass the budget. An allocation takes an idle block of about its size if there
// is one. Otherwise it spills the columns that have been unused the longest until it fits, and
// drops the oldest idle blocks. It fails only if what is held leaves no room.
//
// A column is spilled to the host's memory while that has room, and else to the spill file.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "gpu/buffer.h"
#include "gpu/queue.h"
#include "gpu/spill_file.h"

namespace sheaf::gpu {

class Memory;

// An allocation, which goes back to its Memory with the last handle. Its capacity is a multiple of
// kLeastBlock.
struct Block {
  Block(std::shared_ptr<Memory> from, cl::Buffer memory, std::size_t size, const char* use);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  const std::shared_ptr<Memory> owner;
  const cl::Buffer buffer;
  const std::size_t capacity;
  const char* const purpose;
};

// The content of a Column: on the device, spilled, or both.
class ColumnData {
 public:
  ColumnData(const std::shared_ptr<Block>& block, std::size_t bytes);
  ColumnData(const ColumnData&) = delete;
  ColumnData& operator=(const ColumnData&) = delete;
  ~ColumnData();

  Memory& owner() const { return *owner_; }

 private:
  friend class Memory;

  bool can_leave() const { return block_.use_count() == 1; }
  bool is_spilled() const { return on_host_ || in_file_; }

  const std::shared_ptr<Memory> owner_;
  const std::size_t bytes_;
  const char* const purpose_;
  std::shared_ptr<Block> block_;
  std::list<ColumnData*>::iterator place_;  // Among the resident, while `block_` is set.
  std::unique_ptr<std::byte[]> on_host_;
  std::optional<Extent> in_file_;
};

struct MemoryLimits {
  std::size_t device = 0;  // The most that a budget could be.
  std::size_t budget = 0;
  std::size_t largest_buffer = 0;
  std::size_t idle = 0;  // The most to hold on to for reuse.
  std::size_t host = 0;  // The most to spill to the host's memory.
};

// Safe from several threads.
class Memory : public std::enable_shared_from_this<Memory> {
 public:
  Memory(std::shared_ptr<Queue> queue, const MemoryLimits& limits,
         std::filesystem::path spill_folder);

  const MemoryLimits& limits() const { return limits_; }
  std::size_t peak() const;

  // `purpose` is a literal that tells an out-of-memory message where the memory went.
  std::shared_ptr<Block> allocate(std::size_t bytes, const char* purpose);

  std::shared_ptr<Block> load(ColumnData& column);
  void read(ColumnData& column, std::size_t offset, std::span<std::byte> out);

 private:
  friend struct Block;
  friend class ColumnData;

  struct IdleBlock {
    cl::Buffer buffer;
    std::uint64_t released;  // Its place among all releases.
  };

  bool spills_for_idle_blocks(std::size_t capacity);
  bool spill_one();
  void write_out(ColumnData& column);
  void drop_idle_block();
  [[noreturn]] void fail_to_fit(std::size_t capacity, const char* purpose) const;

  const std::shared_ptr<Queue> queue_;
  const MemoryLimits limits_;

  // Guards all below, and every ColumnData. Spilling a column releases its block, which locks
  // again.
  mutable std::recursive_mutex mutex_;
  SpillFile spill_file_;
  std::multimap<std::size_t, IdleBlock> idle_;  // By capacity.
  std::uint64_t releases_ = 0;
  std::map<std::string_view, std::size_t> used_by_purpose_;
  std::list<ColumnData*> resident_;  // Least recently used first.
  std::size_t used_bytes_ = 0;       // Held or resident.
  std::size_t idle_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
  std::size_t host_bytes_ = 0;
  std::size_t spilled_columns_ = 0;
};

}  // namespace sheaf::gpu
