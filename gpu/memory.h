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

// An allocation, which goes back to its Memory with the last handle.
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

// The content of a Column: on the device, in the spill file, or both.
class Kept {
 public:
  Kept(const std::shared_ptr<Block>& block, std::size_t bytes);
  Kept(const Kept&) = delete;
  Kept& operator=(const Kept&) = delete;
  ~Kept();

  Memory& owner() const { return *owner_; }

 private:
  friend class Memory;

  const std::shared_ptr<Memory> owner_;
  const std::size_t bytes_;
  const char* const purpose_;
  std::shared_ptr<Block> block_;
  std::list<Kept*>::iterator place_;  // Among the resident, while `block_` is set.
  std::optional<std::uint64_t> spilled_at_;
};

struct MemoryLimits {
  std::size_t budget = 0;
  std::size_t largest_buffer = 0;
  std::size_t idle = 0;  // The most to hold on to for reuse.
};

// Keeps the device's memory within a budget, since drivers allocate lazily and fail late. To make
// room it drops idle blocks, then moves unused columns to disk. Safe from several threads.
class Memory : public std::enable_shared_from_this<Memory> {
 public:
  Memory(std::shared_ptr<Queue> queue, const MemoryLimits& limits,
         std::filesystem::path spill_folder);

  const MemoryLimits& limits() const { return limits_; }
  std::size_t peak() const;

  // `purpose` is a literal that tells an out-of-memory message where the memory went.
  std::shared_ptr<Block> allocate(std::size_t bytes, const char* purpose);

  std::shared_ptr<Block> load(Kept& kept);
  void read(Kept& kept, std::size_t offset, std::span<std::byte> out);

 private:
  friend struct Block;
  friend class Kept;

  bool spill_one();
  void write_out(Kept& kept);
  void drop_idle_block();
  [[noreturn]] void fail_to_fit(std::size_t bytes, const char* purpose) const;

  const std::shared_ptr<Queue> queue_;
  const MemoryLimits limits_;

  mutable std::recursive_mutex mutex_;  // Spilling a column releases its block.
  SpillFile spill_file_;
  std::multimap<std::size_t, cl::Buffer> idle_;
  std::map<std::string_view, std::size_t> used_by_purpose_;
  std::list<Kept*> resident_;  // Least recently used first.
  std::size_t used_bytes_ = 0;
  std::size_t idle_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace sheaf::gpu
