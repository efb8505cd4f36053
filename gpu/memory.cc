#include "gpu/memory.h"

#include <algorithm>

#include "base/fail.h"
#include "gpu/device.h"

namespace sheaf::gpu {
namespace {

// Small enough to stay in the cache between the device and the file.
constexpr std::size_t kSpillPiece = std::size_t{1} << 20;

// Calls `move` for each piece of `bytes`, with its offset and host memory to pass it through.
void in_spill_pieces(std::size_t bytes,
                     const std::function<void(std::size_t, std::span<std::byte>)>& move) {
  std::vector<std::byte> piece(std::min(bytes, kSpillPiece));
  for (std::size_t at = 0; at < bytes; at += kSpillPiece) {
    move(at, std::span(piece).first(std::min(kSpillPiece, bytes - at)));
  }
}

}  // namespace

Block::Block(std::shared_ptr<Memory> from, cl::Buffer memory, std::size_t size, const char* use)
    : owner(std::move(from)), buffer(std::move(memory)), capacity(size), purpose(use) {
  owner->used_bytes_ += capacity;
  owner->used_by_purpose_[purpose] += capacity;
  owner->peak_bytes_ = std::max(owner->peak_bytes_, owner->used_bytes_);
}

Block::~Block() {
  const std::lock_guard lock(owner->mutex_);
  owner->used_bytes_ -= capacity;
  owner->used_by_purpose_[purpose] -= capacity;
  owner->idle_.emplace(capacity, buffer);
  owner->idle_bytes_ += capacity;
  while (owner->idle_bytes_ > owner->limits_.idle) owner->drop_idle_block();
}

Kept::Kept(const std::shared_ptr<Block>& block, std::size_t bytes)
    : owner_(block->owner), bytes_(bytes), purpose_(block->purpose), block_(block) {
  const std::lock_guard lock(owner_->mutex_);
  place_ = owner_->resident_.insert(owner_->resident_.end(), this);
}

Kept::~Kept() {
  const std::lock_guard lock(owner_->mutex_);
  if (block_) owner_->resident_.erase(place_);
  if (spilled_at_) owner_->spill_file_.release(*spilled_at_, bytes_);
}

std::shared_ptr<Kept> keep_block(const std::shared_ptr<Block>& block, std::size_t bytes) {
  return std::make_shared<Kept>(block, bytes);
}

std::shared_ptr<Block> load_kept(Kept& kept) { return kept.owner().load(kept); }

void read_kept(Kept& kept, std::size_t offset, std::span<std::byte> out) {
  kept.owner().read(kept, offset, out);
}

Memory::Memory(std::shared_ptr<Queue> queue, const MemoryLimits& limits,
               std::filesystem::path spill_folder)
    : queue_(std::move(queue)), limits_(limits), spill_file_(std::move(spill_folder)) {}

std::size_t Memory::peak() const {
  const std::lock_guard lock(mutex_);
  return peak_bytes_;
}

std::shared_ptr<Block> Memory::allocate(std::size_t bytes, const char* purpose) {
  check_not_forked();
  const std::lock_guard lock(mutex_);
  if (bytes > std::min(limits_.budget, limits_.largest_buffer)) fail_to_fit(bytes, purpose);
  const std::size_t capacity = std::min(size_class(bytes), limits_.largest_buffer);

  for (;;) {
    if (const auto idle = idle_.lower_bound(capacity);
        idle != idle_.end() && idle->first <= capacity + capacity / 2) {
      auto reused = idle_.extract(idle);
      idle_bytes_ -= reused.key();
      return std::make_shared<Block>(shared_from_this(), reused.mapped(), reused.key(), purpose);
    }
    if (used_bytes_ + capacity <= limits_.budget) break;
    if (!spill_one()) fail_to_fit(bytes, purpose);
  }
  while (used_bytes_ + idle_bytes_ + capacity > limits_.budget) drop_idle_block();

  const Profiler::Step step(queue_->profiler(), "allocate", capacity);
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer = queue_->create_buffer(capacity, status);
  check(status, fmt::format("allocating {}", purpose));
  return std::make_shared<Block>(shared_from_this(), std::move(buffer), capacity, purpose);
}

std::shared_ptr<Block> Memory::load(Kept& kept) {
  const std::lock_guard lock(mutex_);
  if (kept.block_) {
    resident_.splice(resident_.end(), resident_, kept.place_);
    return kept.block_;
  }
  auto block = allocate(kept.bytes_, kept.purpose_);
  const Profiler::Step step(queue_->profiler(), "reload from disk", kept.bytes_);
  in_spill_pieces(kept.bytes_, [&](std::size_t at, std::span<std::byte> piece) {
    spill_file_.read(*kept.spilled_at_ + at, piece);
    queue_->write(block->buffer, at, piece);
  });
  kept.place_ = resident_.insert(resident_.end(), &kept);
  kept.block_ = block;
  return block;
}

void Memory::read(Kept& kept, std::size_t offset, std::span<std::byte> out) {
  // Under the lock throughout, so that a reader on another thread never keeps a column from
  // leaving.
  const std::lock_guard lock(mutex_);
  if (kept.block_) {
    queue_->read(kept.block_->buffer, offset, out);
  } else {
    spill_file_.read(*kept.spilled_at_ + offset, out);
  }
}

bool Memory::spill_one() {
  const auto unused = [](const Kept* kept) { return kept->block_.use_count() == 1; };
  // One that is already on disk leaves for free.
  auto victim = std::find_if(resident_.begin(), resident_.end(),
                             [&](const Kept* kept) { return kept->spilled_at_ && unused(kept); });
  if (victim == resident_.end()) victim = std::find_if(resident_.begin(), resident_.end(), unused);
  if (victim == resident_.end()) return false;

  Kept& kept = **victim;
  if (!kept.spilled_at_) write_out(kept);
  resident_.erase(victim);
  kept.block_.reset();
  return true;
}

void Memory::write_out(Kept& kept) {
  const Profiler::Step step(queue_->profiler(), "spill to disk", kept.bytes_);
  const std::uint64_t place = spill_file_.reserve(kept.bytes_);
  try {
    in_spill_pieces(kept.bytes_, [&](std::size_t at, std::span<std::byte> piece) {
      queue_->read(kept.block_->buffer, at, piece);
      spill_file_.write(place + at, piece);
    });
  } catch (...) {
    spill_file_.release(place, kept.bytes_);
    throw;
  }
  kept.spilled_at_ = place;
}

void Memory::drop_idle_block() {
  const auto largest = std::prev(idle_.end());
  idle_bytes_ -= largest->first;
  idle_.erase(largest);
}

void Memory::fail_to_fit(std::size_t bytes, const char* purpose) const {
  if (bytes <= limits_.budget && bytes > limits_.largest_buffer) {
    fail(ErrorCode::out_of_memory,
         "one buffer of {} for {} is more than the device allows ({}); shrink the store with "
         "`sheaf trim`, or use a larger device",
         format_bytes(bytes), purpose, format_bytes(limits_.largest_buffer));
  }
  std::string held;
  for (const auto& [use, size] : used_by_purpose_) {
    if (size > 0) held += fmt::format(", {} for {}", format_bytes(size), use);
  }
  fail(ErrorCode::out_of_memory,
       "too little device memory: this needs at least {} ({} for {}{}), but the budget is {}; "
       "raise --device-memory, or shrink the store with `sheaf trim`",
       format_bytes(used_bytes_ + bytes), format_bytes(bytes), purpose, held,
       format_bytes(limits_.budget));
}

std::string format_bytes(std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (bytes >= 1U << 30) return fmt::format("{:.1f} GiB", size / (1U << 30));
  if (bytes >= 1U << 20) return fmt::format("{:.1f} MiB", size / (1U << 20));
  return fmt::format("{:.1f} KiB", size / (1U << 10));
}

}  // namespace sheaf::gpu
