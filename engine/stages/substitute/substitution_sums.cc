#include "engine/stages/substitute/substitution_sums.h"

#include "base/pieces.h"
#include "engine/pools/accumulator.h"
#include "kernels/substitute.cl.h"

namespace sheaf {
namespace {

constexpr const char* kAddingUp = "substituting";

// The keys are dealt by hash into parts, each of which fills one table. No key is in two parts, so
// no sum is rounded before it is whole.
struct SumPlan {
  std::size_t slots;
  std::size_t parts;

  static SumPlan for_keys(const gpu::Device& device, std::size_t keys) {
    const std::size_t slots = 2 * keys + 16;
    const std::size_t most = device.rows_that_fit(2 * sizeof(kernels::SumSlot), 1 << 26);
    const std::size_t parts = divide_up(slots, most);
    return {slots / parts, parts};
  }
};

// In no order. Nothing if the table proves too small.
std::optional<Changes> add_up_part(gpu::Device& device, const std::vector<RekeyedRows>& rows,
                                   const SumPlan& plan, std::size_t part) {
  const auto table = device.zeros<kernels::SumSlot>(plan.slots, kAddingUp);
  const auto full = device.zeros<std::uint32_t>(1, kAddingUp);
  for (const auto& [keys, counts] : rows) {
    kernels::substitute::add_up(device, keys.size(), keys, counts, part, plan.parts, table,
                                table.size(), full);
  }
  if (device.read(full, 0) != 0) return {};

  const auto flags = device.allocate<std::uint8_t>(table.size(), kAddingUp);
  kernels::substitute::flag_claimed(device, table.size(), table, flags);
  const auto claimed = gpu::select(device, flags);
  Changes sums{device.allocate<Key>(claimed.size(), kAddingUp),
               device.allocate<double>(claimed.size(), kAddingUp)};
  kernels::substitute::round_claimed(device, claimed.size(), claimed, table, sums.keys,
                                     sums.amounts);
  return sums;
}

std::optional<StoredPool> add_up_by(const SumPlan& plan, const PoolContext& context, PoolKind kind,
                                    const std::vector<RekeyedRows>& rows, gpu::KeyBits bits) {
  StoredPool pool(kind);
  Accumulator accumulator;
  for (std::size_t part = 0; part < plan.parts; ++part) {
    std::optional<Changes> sums = add_up_part(context.device, rows, plan, part);
    if (!sums) return {};
    gpu::sort_by_key(context.device, sums->keys, sums->amounts, bits);
    accumulator.add(context, *sums, pool);
  }
  accumulator.flush(context, pool);
  return pool;
}

}  // namespace

StoredPool add_up(const PoolContext& context, PoolKind kind, const std::vector<RekeyedRows>& rows,
                  gpu::KeyBits bits, std::size_t likely_size) {
  for (std::size_t keys = likely_size + 1;; keys *= 3) {
    const SumPlan plan = SumPlan::for_keys(context.device, keys);
    if (auto pool = add_up_by(plan, context, kind, rows, bits)) return *std::move(pool);
  }
}

}  // namespace sheaf
