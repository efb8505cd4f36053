#include "engine/pools/change_list.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "gpu/primitives.h"

namespace sheaf {

void ChangeList::append(Edit edit, std::size_t first, std::size_t last, const ChangeAt& change_at) {
  assert(has_room(last - first));
  const std::size_t before = keys_.size();
  try {
    for (std::size_t i = first; i < last; ++i) {
      const Change change = change_at(i);
      if (!std::isnan(change.mi) || !mi_.empty()) {
        mi_.resize(keys_.size(), kNoMi);
        mi_.push_back(change.mi);
      }
      keys_.push_back(change.key);
      amounts_.push_back(amount_of(edit, change.count));
      key_bits_ |= change.key;
    }
  } catch (...) {
    keys_.resize(before);
    amounts_.resize(before);
    mi_.resize(std::min(mi_.size(), before));
    throw;
  }
  sets_counts_ |= edit == Edit::set;
}

void ChangeList::apply(const PoolContext& context, StoredPool& pool, bool settled) {
  assert(amounts_.size() == keys_.size() && (mi_.empty() || mi_.size() == keys_.size()));
  while (applied_ < keys_.size()) {
    const std::size_t size = std::min(batch_rows(context.device), keys_.size() - applied_);
    const Changes batch = sorted_batch(context.device, size);
    settled ? pool.apply(context, batch) : pool.apply_as_recent(context, batch);
    applied_ += size;
  }
  keys_.clear();
  amounts_.clear();
  mi_.clear();
  applied_ = 0;
  key_bits_ = 0;
  sets_counts_ = false;
}

Changes ChangeList::sorted_batch(gpu::Device& device, std::size_t size) const {
  const auto upload = [&](const auto& column) {
    return device.upload(std::span(column).subspan(applied_, size), "changes");
  };
  const auto bits = gpu::KeyBits::below(high_of(key_bits_), low_of(key_bits_));
  Changes batch{.keys = upload(keys_), .may_erase = sets_counts_};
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
