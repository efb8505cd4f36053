#include "engine/stages/count/count_table.h"

#include <algorithm>
#include <numeric>

#include "gpu/primitives.h"
#include "kernels/count.cl.h"

namespace sheaf {
namespace {

constexpr const char* kCounting = "counting";

}  // namespace

std::uint32_t CountTable::most_slot_bits(const gpu::Device& device) {
  const std::size_t most = device.wide() ? 1 << 25 : 1 << 23;
  return std::bit_width(std::min({device.budget() / 128, device.largest_buffer() / 16, most}) | 2) -
         1;
}

CountTable::CountTable(gpu::Device& device, std::uint32_t slot_bits)
    : slot_bits_(slot_bits),
      stripes_(slot_bits < 18 ? 1 : 32),
      slots_(device.zeros<kernels::CountSlot>(std::size_t{1} << slot_bits, kCounting)),
      claims_(device.zeros<std::uint32_t>(kernels::kClaimCounters * kernels::kClaimStride,
                                          kCounting)) {}

std::size_t CountTable::claimed(gpu::Device& device) const {
  const auto claims = device.download(claims_);
  return std::accumulate(claims.begin(), claims.end(), std::size_t{0});
}

std::size_t CountTable::room(gpu::Device& device, std::size_t wanted) {
  const std::size_t eighth = slots_.size() / 8;
  if (most_claimed_ + wanted > 7 * eighth) {
    most_claimed_ = claimed(device);
    if (most_claimed_ > 5 * eighth) return 0;
  }
  return 7 * eighth - most_claimed_;
}

void CountTable::count(const PoolContext& context, const gpu::Buffer<std::uint32_t>& tokens,
                       std::size_t first, std::size_t size, const Pairing& pairing,
                       const gpu::Column<std::uint32_t>& word_map) {
  gpu::Device& device = context.device;
  // With room to spare, since a learner may bring a new word with every sentence.
  const std::size_t cells = (stripes_ - 1) * kernels::kStripedWords + context.words;
  if (occurrences_.size() < cells) {
    occurrences_ = device.extend(occurrences_, cells + cells / 16, kCounting);
  }
  words_ = std::max(words_, context.words);
  kernels::count::count_pairs(device, size, first, tokens, pairing.window,
                              pairing.weight == Weight::distance, context.unordered, word_map,
                              word_map.size(), slots_, slot_bits_, claims_, occurrences_, stripes_);
  most_claimed_ += size * pairing.window;
}

Changes CountTable::pairs(const PoolContext& context) const {
  gpu::Device& device = context.device;
  if (!has_pairs()) return {};
  const std::size_t size = claimed(device);
  Changes pairs{device.allocate<Key>(size, kCounting), device.allocate<double>(size, kCounting)};
  kernels::count::list_claimed(device, {slots_.size(), device.chunk() / 4}, slots_,
                               device.zeros<std::uint32_t>(1, kCounting), pairs.keys,
                               pairs.amounts);
  gpu::sort_by_key(device, pairs.keys, pairs.amounts,
                   gpu::KeyBits::below(context.words, context.words));
  return pairs;
}

void CountTable::clear_pairs(gpu::Device& device) {
  auto slots = device.zeros<kernels::CountSlot>(slots_.size(), kCounting);
  claims_ = device.zeros<std::uint32_t>(claims_.size(), kCounting);
  slots_ = std::move(slots);
  most_claimed_ = 0;
}

Changes CountTable::occurrences(gpu::Device& device) const {
  const auto counts = device.allocate<double>(words_, kCounting);
  kernels::count::sum_occurrences(device, words_, occurrences_, stripes_, counts);
  return {gpu::iota(device, counts.size()), counts};
}

}  // namespace sheaf
