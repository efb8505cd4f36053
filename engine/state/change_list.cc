#include "engine/state/change_list.h"

#include <cmath>
#include <numeric>

#include "gpu/primitives.h"

namespace sheaf {
namespace {

constexpr std::size_t kMostGatheredChanges = 1 << 21;

}  // namespace

void ChangeList::gather(detail::Core& core, std::size_t count,
                        const std::function<Change(std::size_t)>& change) {
  const auto append_all = [&] {
    for (std::size_t i = 0; i < count; ++i) {
      if (keys_.size() == kMostGatheredChanges) apply(core);
      append(change(i));
    }
  };
  if (count > kMostGatheredChanges) return core.transact(append_all);
  if (keys_.size() + count > kMostGatheredChanges) apply(core);
  append_all();
}

void ChangeList::append(const Change& change) {
  if (!std::isnan(change.mi) || !mi_.empty()) {
    mi_.resize(keys_.size(), kNoMi);
    mi_.push_back(change.mi);
  }
  keys_.push_back(change.key);
  amounts_.push_back(change.amount);
  key_bits_ |= change.key;
  replaces_ |= std::signbit(change.amount);
}

void ChangeList::flush(detail::Core& core) {
  apply(core);
  *this = ChangeList(pool_);
}

void ChangeList::apply(detail::Core& core) {
  while (applied_ < keys_.size()) {
    const PoolContext context = core.context();
    const std::size_t size = std::min(batch_rows(context.device), keys_.size() - applied_);
    (core.unflushed_pools().*pool_).apply(context, sorted_batch(context.device, size));
    applied_ += size;
  }
  keys_.clear();
  amounts_.clear();
  mi_.clear();
  applied_ = 0;
  key_bits_ = 0;
  replaces_ = false;
}

Changes ChangeList::sorted_batch(gpu::Device& device, std::size_t size) const {
  const auto upload = [&](const auto& column) {
    return device.upload(std::span(column).subspan(applied_, size), "changes");
  };
  const auto bits = gpu::KeyBits::below(high_of(key_bits_), low_of(key_bits_));
  Changes batch{.keys = upload(keys_), .may_erase = replaces_};
  if (mi_.empty()) {
    batch.amounts = upload(amounts_);
    gpu::sort_by_key(device, batch.keys, batch.amounts, bits);
    return batch;
  }

  // A sort carries one column of 64 bits. For two, it carries the places of each row's halves.
  std::vector<std::uint32_t> halves(2 * size);
  std::iota(halves.begin(), halves.end(), 0);
  auto order = device.upload(halves, "changes").as<std::uint64_t>();
  gpu::sort_by_key(device, batch.keys, order, bits);
  const auto in_order = [&](const gpu::Buffer<double>& column) {
    return gpu::gather(device, column.as<std::uint32_t>(), order.as<std::uint32_t>(), "changes")
        .as<double>();
  };
  batch.amounts = in_order(upload(amounts_));
  batch.mi = in_order(upload(mi_));
  return batch;
}

}  // namespace sheaf
