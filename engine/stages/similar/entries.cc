#include "engine/stages/similar/entries.h"

#include "base/fail.h"
#include "base/say.h"
#include "kernels/pool.cl.h"
#include "kernels/vectors.cl.h"

namespace sheaf {
namespace {

constexpr const char* kEntries = "word vectors";

}  // namespace

Entries entries_of(const PoolContext& context, const FeatureCounts& counted) {
  const Changes rows = end_to_end(context.device, counted.counts.segments(), kEntries);
  return {rows.keys, rows.amounts, context.words, counted.features};
}

Margins add_up(gpu::Device& device, const Entries& entries) {
  const auto words = device.zeros<Sums::Exact>(entries.words, kEntries);
  const auto features = device.zeros<Sums::Exact>(entries.features, kEntries);
  kernels::pool::add_sums(device, {entries.size(), device.chunk()}, entries.keys, entries.values,
                          words, features);
  return {Sums({device}, {words}), Sums({device}, {features})};
}

void weigh(gpu::Device& device, const Entries& entries, Weighting weighting) {
  if (weighting == Weighting::sqrt) {
    kernels::vectors::weigh_by_root(device, entries.size(), entries.values);
  } else if (weighting == Weighting::ppmi) {
    const Margins sums = add_up(device, entries);
    kernels::vectors::weigh_by_ppmi(device, entries.size(), entries.keys, sums.words.left(),
                                    sums.features.left(), sums.words.total(), entries.values);
  }
}

gpu::Buffer<std::uint32_t> find_starts(gpu::Device& device, const gpu::Buffer<Key>& keys,
                                       std::size_t count,
                                       const gpu::Buffer<std::uint32_t>& listed) {
  auto starts = device.allocate<std::uint32_t>(count + 1, kEntries);
  kernels::vectors::find_starts(device, count + 1, listed, keys, keys.size(), starts);
  return starts;
}

void rethrow_with_need(const gpu::Device& device, const Error& error, std::size_t entries,
                       std::size_t needed, Features over) {
  if (error.code() != ErrorCode::out_of_memory || needed <= device.budget()) throw;
  fail(
      ErrorCode::out_of_memory,
      "word vectors must be on the device all at once, and these {} entries need up to {}, but the "
      "budget is {}; raise {}, or shrink the store with {}",
      entries, gpu::format_need(needed), gpu::format_bytes(device.budget()),
      say::option("device_memory"),
      say::call(over == Features::pairs ? "trim_pairs" : "trim_sections"));
}

}  // namespace sheaf
