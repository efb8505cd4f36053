#include "gpu/memory.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>

#include "base/fail.h"
#include "base/say.h"
#include "gpu/device.h"

namespace sheaf::gpu {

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
  owner->idle_.emplace(capacity, Memory::IdleBlock{buffer, ++owner->releases_});
  owner->idle_bytes_ += capacity;
  while (owner->idle_bytes_ > owner->limits_.idle) owner->drop_idle_block();
}

ColumnData::ColumnData(const std::shared_ptr<Block>& block, std::size_t bytes)
    : owner_(block->owner), bytes_(bytes), purpose_(block->purpose), block_(block) {
  const std::lock_guard lock(owner_->mutex_);
  place_ = owner_->resident_.insert(owner_->resident_.end(), this);
}

ColumnData::~ColumnData() {
  const std::lock_guard lock(owner_->mutex_);
  if (block_) owner_->resident_.erase(place_);
  if (is_spilled()) --owner_->spilled_columns_;
  if (on_host_) owner_->host_bytes_ -= bytes_;
  if (in_file_) owner_->spill_file_.release(*in_file_);
}

std::shared_ptr<ColumnData> make_column_data(const std::shared_ptr<Block>& block,
                                             std::size_t bytes) {
  return std::make_shared<ColumnData>(block, bytes);
}

std::shared_ptr<Block> load_column(ColumnData& column) { return column.owner().load(column); }

void read_column(ColumnData& column, std::size_t offset, std::span<std::byte> out) {
  column.owner().read(column, offset, out);
}

Memory::Memory(std::shared_ptr<Queue> queue, const MemoryLimits& limits,
               std::filesystem::path spill_folder)
    : queue_(std::move(queue)), limits_(limits), spill_file_(std::move(spill_folder)) {
  assert(limits.largest_buffer % kLeastBlock == 0);
}

std::size_t Memory::peak() const {
  const std::lock_guard lock(mutex_);
  return peak_bytes_;
}

std::shared_ptr<Block> Memory::allocate(std::size_t bytes, const char* purpose) {
  check_not_forked();
  const std::lock_guard lock(mutex_);
  if (bytes > limits_.largest_buffer) {
    fail(ErrorCode::out_of_memory,
         "one buffer of {} for {} is more than the device allows ({}), whatever the budget; use a "
         "device with more memory",
         format_need(bytes), purpose, format_bytes(limits_.largest_buffer));
  }
  const std::size_t capacity = std::min(size_class(bytes), limits_.largest_buffer);

  for (;;) {
    if (const auto idle = idle_.lower_bound(capacity);
        idle != idle_.end() && idle->first <= capacity + capacity / 2) {
      auto reused = idle_.extract(idle);
      idle_bytes_ -= reused.key();
      return std::make_shared<Block>(shared_from_this(), reused.mapped().buffer, reused.key(),
                                     purpose);
    }
    if (used_bytes_ + capacity <= limits_.budget) {
      if (!spills_for_idle_blocks(capacity)) break;
      continue;
    }
    if (capacity > limits_.budget || !spill_one()) fail_to_fit(capacity, purpose);
  }
  while (used_bytes_ + idle_bytes_ + capacity > limits_.budget) drop_idle_block();

  const Profiler::Step step(queue_->profiler(), "allocate", capacity);
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer = queue_->create_buffer(capacity, status);
  check(status, fmt::format("allocating {}", purpose));
  return std::make_shared<Block>(shared_from_this(), std::move(buffer), capacity, purpose);
}

std::shared_ptr<Block> Memory::load(ColumnData& column) {
  const std::lock_guard lock(mutex_);
  if (column.block_) {
    resident_.splice(resident_.end(), resident_, column.place_);
    return column.block_;
  }
  auto block = allocate(column.bytes_, column.purpose_);
  if (column.on_host_) {
    queue_->write(block->buffer, 0, {column.on_host_.get(), column.bytes_});
  } else {
    const Profiler::Step step(queue_->profiler(), "reload from disk", column.bytes_);
    spill_file_.read(*column.in_file_, 0, column.bytes_,
                     [&](std::size_t at, auto piece) { queue_->write(block->buffer, at, piece); });
  }
  column.place_ = resident_.insert(resident_.end(), &column);
  column.block_ = block;
  return block;
}

void Memory::read(ColumnData& column, std::size_t offset, std::span<std::byte> out) {
  assert(offset + out.size() <= column.bytes_);
  // Under the lock throughout, so that a reader on another thread never keeps a column from
  // leaving.
  const std::lock_guard lock(mutex_);
  if (column.block_) {
    queue_->read(column.block_->buffer, offset, out);
  } else if (column.on_host_) {
    std::memcpy(out.data(), &column.on_host_[offset], out.size());
  } else {
    spill_file_.read(*column.in_file_, offset, offset + out.size(),
                     [&](std::size_t at, auto piece) {
                       std::memcpy(&out[at - offset], piece.data(), piece.size());
                     });
  }
}

// With no room for idle blocks, most allocations would free one buffer and make another. So while a
// store is too large anyway, its columns leave a share of the budget to them.
bool Memory::spills_for_idle_blocks(std::size_t capacity) try {
  return spilled_columns_ > 0 && used_bytes_ + idle_bytes_ + capacity > limits_.budget &&
         idle_bytes_ < std::min(limits_.budget / 4, limits_.idle / 2) && spill_one();
} catch (const Error& error) {
  if (error.code() != ErrorCode::disk_full) throw;
  return false;
}

bool Memory::spill_one() {
  // One that is already spilled leaves for free.
  auto victim = std::ranges::find_if(resident_, [](const ColumnData* column) {
    return column->is_spilled() && column->can_leave();
  });
  if (victim == resident_.end()) victim = std::ranges::find_if(resident_, &ColumnData::can_leave);
  if (victim == resident_.end()) return false;

  ColumnData& column = **victim;
  if (!column.is_spilled()) {
    write_out(column);
    ++spilled_columns_;
  }
  resident_.erase(victim);
  column.block_.reset();
  return true;
}

void Memory::write_out(ColumnData& column) {
  const bool has_room = host_bytes_ + column.bytes_ <= limits_.host;
  if (std::unique_ptr<std::byte[]> copy{has_room ? new (std::nothrow) std::byte[column.bytes_]
                                                 : nullptr}) {
    const Profiler::Step step(queue_->profiler(), "spill to the host", column.bytes_);
    queue_->read(column.block_->buffer, 0, {copy.get(), column.bytes_});
    column.on_host_ = std::move(copy);
    host_bytes_ += column.bytes_;
    return;
  }
  const Profiler::Step step(queue_->profiler(), "spill to disk", column.bytes_);
  column.in_file_ = spill_file_.write(column.bytes_, [&](std::size_t at, auto piece) {
    queue_->read(column.block_->buffer, at, piece);
  });
}

void Memory::drop_idle_block() {
  assert(!idle_.empty());
  const auto oldest =
      std::ranges::min_element(idle_, {}, [](const auto& idle) { return idle.second.released; });
  idle_bytes_ -= oldest->first;
  idle_.erase(oldest);
}

// Pairs and sections are no part of the need, since they can leave the device, so having fewer of
// them would not help.
void Memory::fail_to_fit(std::size_t capacity, const char* purpose) const {
  std::size_t needed = used_bytes_ + capacity;
  auto held = used_by_purpose_;
  for (const ColumnData* column : resident_) {
    if (!column->can_leave()) continue;
    needed -= column->block_->capacity;
    held[column->purpose_] -= column->block_->capacity;
  }
  held[purpose] += capacity;
  std::vector<std::string> parts;
  for (const auto& [use, size] : held) {
    if (size > 0) parts.push_back(fmt::format("{} for {}", format_need(size), use));
  }
  fail(
      ErrorCode::out_of_memory,
      "too little device memory: this needs at least {} ({}), but the budget is {}; {}",
      format_need(needed), fmt::join(parts, ", "), format_bytes(limits_.budget),
      needed <= limits_.device
          ? fmt::format("raise {}, which can be up to {}", say::option("device_memory"),
                        format_bytes(limits_.device))
          : fmt::format("use a device with more than this one's {}", format_bytes(limits_.device)));
}

namespace {

std::string in_tenths(std::size_t bytes, bool round_up) {
  const int power = bytes >= 1U << 30 ? 3 : bytes >= 1U << 20 ? 2 : 1;
  const double tenths = std::ldexp(static_cast<double>(bytes) * 10, -10 * power);
  return fmt::format("{:.1f} {}iB", (round_up ? std::ceil(tenths) : std::floor(tenths)) / 10,
                     " KMG"[power]);
}

}  // namespace

std::string format_bytes(std::size_t bytes) { return in_tenths(bytes, false); }
std::string format_need(std::size_t bytes) { return in_tenths(bytes, true); }

}  // namespace sheaf::gpu
