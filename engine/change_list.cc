#include "engine/change_list.h"

#include <cmath>

#include "gpu/primitives.h"

namespace sheaf {
namespace {

constexpr std::size_t kMostGatheredChanges = 1 << 21;

}  // namespace

void ChangeList::gather(detail::Core& core, std::size_t count,
                        const std::function<Change(std::size_t)>& change) {
  const auto append_all = [&] {
    for (std::size_t i = 0; i < count; ++i) {
      if (keys_.size() == kMostGatheredChanges) flush(core);
      append(change(i));
    }
  };
  if (count > kMostGatheredChanges) return core.transact(append_all);
  if (keys_.size() + count > kMostGatheredChanges) flush(core);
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
  while (applied_ < keys_.size()) {
    const PoolContext context = core.context();
    const std::size_t size = std::min(batch_rows(context.device), keys_.size() - applied_);
    (core.unflushed_pools().*pool_).apply(context, sorted_batch(context.device, size));
    applied_ += size;
  }
  *this = ChangeList(pool_);
}

Changes ChangeList::sorted_batch(gpu::Device& device, std::size_t size) const {
  const auto upload = [&](const auto& column) {
    return device.upload(std::span(column).subspan(applied_, size), "changes");
  };
  const auto bits = gpu::KeyBits::below(high_of(key_bits_), low_of(key_bits_));
  Changes batch{.keys = upload(keys_), .amounts = upload(amounts_), .may_erase = replaces_};
  gpu::sort_by_key(device, batch.keys, batch.amounts, bits);
  if (!mi_.empty()) {
    // The sort is stable, so the same keys put a second column into the same order.
    auto keys = upload(keys_);
    batch.mi = upload(mi_);
    gpu::sort_by_key(device, keys, batch.mi, bits);
  }
  return batch;
}

}  // namespace sheaf
