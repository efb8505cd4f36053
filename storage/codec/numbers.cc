#include "storage/codec/numbers.h"

#include "base/pieces.h"
#include "storage/codec/bits.h"
#include "storage/codec/page_codec.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kBlock = 64;

// The best order lies just under the mean width.
unsigned order_for(std::span<const std::uint64_t> block) {
  std::size_t widths = 0;
  for (const std::uint64_t number : block) widths += std::bit_width(2 * number + 1) - 1;
  return (widths - std::min(widths, block.size() / 2)) / block.size();
}

}  // namespace

void write_numbers(std::span<const std::uint64_t> numbers, schema::Numbers::Builder out) {
  if (numbers.empty()) return;
  out.setCount(numbers.size());
  auto orders = out.initOrders(divide_up(numbers.size(), kBlock));
  BitWriter prefixes(numbers.size());
  BitWriter suffixes(numbers.size());
  for (std::size_t first = 0; first < numbers.size(); first += kBlock) {
    const auto block = numbers.subspan(first, std::min(kBlock, numbers.size() - first));
    const unsigned order = orders[first / kBlock] = order_for(block);
    for (const std::uint64_t number : block) {
      const std::uint64_t shifted = number + bit(order);
      const unsigned width = std::bit_width(shifted | 1) - 1;
      prefixes.put(bit(width - order), width - order + 1);
      suffixes.put(shifted ^ bit(width), width);
    }
  }
  out.setPrefixes(prefixes.finish());
  out.setSuffixes(suffixes.finish());
}

RawVector<std::uint64_t> read_numbers(schema::Numbers::Reader in) {
  const std::size_t count = in.getCount();
  const auto orders = in.getOrders();
  require_well_formed(count <= kPageRecords && orders.size() * kBlock >= count);
  RawVector<std::uint64_t> numbers(count);
  UnaryReader prefixes(in.getPrefixes());
  BitReader suffixes(in.getSuffixes());
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned order = orders[i / kBlock];
    const std::size_t width = order + prefixes.take();
    require_well_formed(width <= kMaxFieldBits);
    numbers[i] = (suffixes.take(width) | bit(width)) - bit(order);
  }
  return numbers;
}

}  // namespace sheaf::storage
