#include "engine/stages/sections.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "gpu/primitives.h"

namespace sheaf {
namespace {

using Numbers = gpu::Buffer<std::uint32_t>;

constexpr const char* kSections = "counting sections";

void check_link(Link link, std::size_t sentence, std::uint32_t length) {
  if (link.left >= length || link.right >= length) {
    fail(ErrorCode::invalid_argument,
         "the link ({}, {}) is outside sentence {}, which has {} tokens; positions count from 0 "
         "within a sentence",
         link.left, link.right, sentence, length);
  }
  if (link.left == link.right) {
    fail(ErrorCode::invalid_argument, "position {} of sentence {} links to itself; remove the link",
         link.left, sentence);
  }
}

std::vector<std::uint32_t> starts_of(std::span<const std::uint32_t> sizes) {
  std::vector<std::uint32_t> starts(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  return starts;
}

// The links, each from left to right and each sentence's in order. Empty if they already are.
std::vector<Link> put_in_order(Links links) {
  const auto key_of = [](Link link) { return make_key(link.left, link.right); };
  const auto backward = [](Link link) { return link.left > link.right; };
  std::vector<Link> ordered;
  std::size_t first = 0;
  for (const std::uint32_t count : links.counts) {
    const auto given = links.links.subspan(first, count);
    if (std::ranges::any_of(given, backward) || !std::ranges::is_sorted(given, {}, key_of)) {
      if (ordered.empty()) ordered.assign(links.links.begin(), links.links.end());
      const auto own = std::span(ordered).subspan(first, count);
      for (Link& link : own) link = backward(link) ? Link{link.right, link.left} : link;
      std::ranges::sort(own, {}, key_of);
    }
    first += count;
  }
  return ordered;
}

// One for each position, empty where it has no links.
DeviceDisjuncts disjuncts_by_position(gpu::Device& device, const DeviceParses& parses) {
  const std::size_t sentences = parses.sentence_starts.size() - 1;
  const auto starts = device.zeros<std::uint32_t>(parses.tokens.size() + 1, kSections);
  const auto cells = device.allocate<std::uint32_t>(gpu::u32(2 * parses.links.size()), kSections);
  device.run("sections.count_connectors", sentences, parses.sentence_starts, parses.link_starts,
             parses.links, starts);
  gpu::exclusive_scan(device, starts);
  device.run("sections.write_connectors", sentences, parses.sentence_starts, parses.link_starts,
             parses.links, parses.tokens, starts, cells);
  return {starts, cells};
}

// The rows that `kernel` flags among `size`, and then `size` itself.
template <class T>
Numbers rows_and_end(gpu::Device& device, std::string_view kernel, std::size_t size,
                     const gpu::Buffer<T>& values) {
  const auto flags = device.allocate<std::uint8_t>(size + 1, kSections);
  device.run(kernel, flags.size(), values, flags);
  return gpu::select(device, flags);
}

// The section at each linked position.
gpu::Buffer<Key> section_keys(gpu::Device& device, const DeviceParses& parses,
                              DisjunctPool& disjuncts) {
  DeviceDisjuncts batch = disjuncts_by_position(device, parses);
  const auto linked = rows_and_end(device, "sections.flag_linked", batch.size(), batch.starts);
  batch.starts = gpu::gather(device, batch.starts, linked, kSections);
  const auto ids = disjuncts.intern(device, batch);
  auto keys = device.allocate<Key>(ids.size(), kSections);
  device.run("sections.make_keys", keys.size(), linked, parses.tokens, ids, keys);
  return keys;
}

Changes count_repeats(gpu::Device& device, gpu::Buffer<Key> keys, gpu::KeyBits bits) {
  gpu::Buffer<std::uint64_t> no_values;
  gpu::sort_by_key(device, keys, no_values, bits);
  const auto runs = rows_and_end(device, "sections.flag_runs", keys.size(), keys);
  Changes counts{device.allocate<Key>(runs.size() - 1, kSections),
                 device.allocate<double>(runs.size() - 1, kSections)};
  device.run("sections.measure_runs", counts.size(), runs, keys, counts.keys, counts.amounts);
  return counts;
}

}  // namespace

void check_links(Sentences sentences, Links links) {
  if (links.counts.size() != sentences.lengths.size()) {
    fail(ErrorCode::invalid_argument, "there are {} sentences but {} counts of links",
         sentences.lengths.size(), links.counts.size());
  }
  const auto total = std::accumulate(links.counts.begin(), links.counts.end(), std::size_t{0});
  if (total != links.links.size()) {
    fail(ErrorCode::invalid_argument, "the counts of links add up to {}, but there are {} links",
         total, links.links.size());
  }
  const Link* link = links.links.data();
  for (std::size_t i = 0; i < links.counts.size(); ++i) {
    for (const Link* end = link + links.counts[i]; link != end; ++link) {
      check_link(*link, i, sentences.lengths[i]);
    }
  }
}

DeviceParses upload_parses(gpu::Device& device, Sentences sentences, Links links,
                           const gpu::Column<std::uint32_t>& word_map) {
  const std::vector<Link> ordered = put_in_order(links);
  DeviceParses parses{device.upload(sentences.tokens, kSections).as<std::uint32_t>(),
                      device.upload(starts_of(sentences.lengths), kSections),
                      device.upload(starts_of(links.counts), kSections),
                      device.upload(ordered.empty() ? links.links : ordered, kSections)};
  if (!word_map.empty()) {
    device.run("sections.map_tokens", parses.tokens.size(), word_map, gpu::u32(word_map.size()),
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
