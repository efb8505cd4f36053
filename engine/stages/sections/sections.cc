#include "engine/stages/sections/sections.h"

#include <numeric>

#include "gpu/primitives.h"
#include "kernels/sections.cl.h"

namespace sheaf {
namespace {

using Numbers = gpu::Buffer<std::uint32_t>;

constexpr const char* kSections = "counting sections";

std::vector<std::uint32_t> starts_of(std::span<const std::uint32_t> sizes) {
  std::vector<std::uint32_t> starts(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  return starts;
}

// One for each position, empty where it has no links.
DeviceDisjuncts disjuncts_by_position(gpu::Device& device, const DeviceParses& parses) {
  const std::size_t sentences = parses.sentence_starts.size() - 1;
  const auto starts = device.zeros<std::uint32_t>(parses.tokens.size() + 1, kSections);
  const auto cells = device.allocate<std::uint32_t>(gpu::u32(2 * parses.links.size()), kSections);
  kernels::sections::count_connectors(device, sentences, parses.sentence_starts, parses.link_starts,
                                      parses.links, starts);
  gpu::exclusive_scan(device, starts);
  kernels::sections::write_connectors(device, sentences, parses.sentence_starts, parses.link_starts,
                                      parses.links, parses.tokens, starts, cells);
  return {starts, cells};
}

// The rows that `kernel` flags among `size`, and then `size` itself.
template <class Kernel, class T>
Numbers rows_and_end(gpu::Device& device, Kernel kernel, std::size_t size,
                     const gpu::Buffer<T>& values) {
  const auto flags = device.allocate<std::uint8_t>(size + 1, kSections);
  kernel(device, flags.size(), values, flags);
  return gpu::select(device, flags);
}

// The section at each linked position.
gpu::Buffer<Key> section_keys(gpu::Device& device, const DeviceParses& parses,
                              DisjunctPool& disjuncts) {
  DeviceDisjuncts batch = disjuncts_by_position(device, parses);
  const auto linked =
      rows_and_end(device, kernels::sections::flag_linked, batch.size(), batch.starts);
  batch.starts = gpu::gather(device, batch.starts, linked, kSections);
  const auto ids = disjuncts.intern(device, batch);
  auto keys = device.allocate<Key>(ids.size(), kSections);
  kernels::sections::make_keys(device, keys.size(), linked, parses.tokens, ids, keys);
  return keys;
}

Changes count_repeats(gpu::Device& device, gpu::Buffer<Key> keys, gpu::KeyBits bits) {
  gpu::Buffer<std::uint64_t> no_values;
  gpu::sort_by_key(device, keys, no_values, bits);
  const auto runs = rows_and_end(device, kernels::sections::flag_runs, keys.size(), keys);
  Changes counts{device.allocate<Key>(runs.size() - 1, kSections),
                 device.allocate<double>(runs.size() - 1, kSections)};
  kernels::sections::measure_runs(device, counts.size(), runs, keys, counts.keys, counts.amounts);
  return counts;
}

}  // namespace

DeviceParses upload_parses(gpu::Device& device, Sentences sentences, Links links,
                           const gpu::Column<std::uint32_t>& word_map) {
  DeviceParses parses{device.upload(sentences.tokens, kSections).as<std::uint32_t>(),
                      device.upload(starts_of(sentences.lengths), kSections),
                      device.upload(starts_of(links.counts), kSections),
                      device.upload(links.links, kSections)};
  if (!word_map.empty()) {
    kernels::sections::map_tokens(device, parses.tokens.size(), word_map, word_map.size(),
                                  parses.tokens);
  }
  return parses;
}

Changes sections_of(const PoolContext& context, const DeviceParses& parses,
                    DisjunctPool& disjuncts) {
  auto keys = section_keys(context.device, parses, disjuncts);
  return count_repeats(context.device, std::move(keys),
                       gpu::KeyBits::below(context.words, disjuncts.size()));
}

}  // namespace sheaf
