#include "engine/pools/sums.h"

#include <cassert>

#include "kernels/pool.cl.h"

namespace sheaf {
namespace {

constexpr const char* kSums = "the words' sums";

}  // namespace

Sums::Sums(const PoolContext& context, const Draft& draft)
    : exact_left_(draft.left),
      exact_right_(draft.right),
      symmetric_(context.unordered && !draft.right.empty()) {
  if (draft.left.empty()) return;
  gpu::Device& device = context.device;
  const auto left = device.allocate<double>(draft.left.size(), kSums);
  const auto right = device.allocate<double>(draft.right.size(), kSums);
  const auto exact_total = device.zeros<Exact>(1, kSums);
  const auto total = device.allocate<double>(1, kSums);
  kernels::pool::round_sums(device, {left.size(), device.chunk()}, draft.left, draft.right,
                            symmetric_, left, right, exact_total);
  kernels::pool::round_total(device, 1, exact_total, total);
  exact_total_ = gpu::Column(exact_total);
  left_ = gpu::Column(left);
  right_ = gpu::Column(right);
  total_ = device.read(total, 0);
}

Sums::Draft Sums::draft(const PoolContext& context, PoolKind kind) const {
  Draft draft;
  if (!has_sums(kind)) return draft;
  assert(exact_left_.size() <= context.words);
  draft.left = context.device.extend(exact_left_.load(), context.words, kSums);
  if (kind == PoolKind::pairs) {
    draft.right = context.device.extend(exact_right_.load(), context.words, kSums);
  }
  return draft;
}

}  // namespace sheaf
