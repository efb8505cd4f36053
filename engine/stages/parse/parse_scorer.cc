#include "engine/stages/parse/parse_scorer.h"

#include <algorithm>
#include <cmath>

#include "gpu/primitives.h"
#include "kernels/parse_score.cl.h"

namespace sheaf {
namespace {

constexpr const char* kIndex = "the index of MI";

// There is one more table than there are words, for the unknown ones.
std::size_t slots_for(const PoolContext& context, std::size_t pairs) {
  return 2 * pairs + context.words + 1;
}

bool index_fits(const PoolContext& context, std::size_t pairs) {
  const std::size_t slots = slots_for(context, pairs);
  const std::size_t room = std::min(context.device.budget() / 4, context.device.largest_buffer());
  return slots <= UINT32_MAX && slots * sizeof(kernels::IndexSlot) <= room;
}

MiIndex build_index(const PoolContext& context, const std::vector<Segment>& segments,
                    std::size_t pairs) {
  gpu::Device& device = context.device;
  const auto partners = device.zeros<std::uint32_t>(context.words + 1, kIndex);
  for (const Segment& segment : segments) {
    kernels::parse_score::count_partners(device, segment.size(), segment.keys, partners);
  }
  const auto starts = device.upload(std::vector<std::uint32_t>(partners.size() + 1, 1), kIndex);
  for (const Segment& segment : segments) {
    kernels::parse_score::size_tables(device, segment.size(), segment.keys, partners, starts);
  }
  gpu::exclusive_scan(device, starts);

  const auto slots = device.allocate<kernels::IndexSlot>(slots_for(context, pairs), kIndex);
  device.fill_bytes(slots, 0xFF);
  for (const Segment& segment : segments) {
    kernels::parse_score::fill_tables(device, segment.size(), segment.keys, segment.mi,
                                      context.unordered, partners, starts, slots);
  }
  return {gpu::Column(partners), gpu::Column(starts), gpu::Column(slots)};
}

// Flags the segments in which a row begins with one of the tokens. Many tokens are taken to need
// all.
std::vector<bool> segments_needed(const Workspace& space, std::span<const WordId> tokens,
                                  bool map_words) {
  constexpr std::size_t kMostTokensToPlace = 1024;
  const std::vector<Segment>& segments = space.pools.pairs.beneath().segments();
  std::vector<bool> needed(segments.size(), tokens.size() > kMostTokensToPlace);
  if (segments.empty() || tokens.size() > kMostTokensToPlace) return needed;
  const std::vector<WordId>& map = *space.metadata.substitution_map;
  for (const WordId token : tokens) {
    const WordId word = map_words && index_of(token) < map.size() ? map[index_of(token)] : token;
    const std::size_t last = segment_of(segments, make_key(word, kNoWord));
    for (std::size_t i = segment_of(segments, make_key(word, WordId{0})); i <= last; ++i) {
      needed[i] = true;
    }
  }
  return needed;
}

}  // namespace

// The host computes them, because devices differ in their logarithms.
std::vector<double> distance_penalties(double penalty, std::uint32_t longest) {
  std::vector<double> penalties(longest);
  for (std::uint32_t d = 1; d < longest; ++d) penalties[d] = penalty * std::log2(d);
  return penalties;
}

LinkScorer::LinkScorer(const Workspace& space, double penalty, double unseen, std::uint32_t longest,
                       std::uint64_t links, std::span<const WordId> tokens, bool map_words)
    : context_(space.context()),
      unseen_(unseen),
      penalties_(context_.device.upload(distance_penalties(penalty, longest), kParsing)) {
  StoredPool& pool = space.pools.pairs;
  // For this many links, a second search costs more than a merge.
  if (links > std::max<std::size_t>(pool.size() / 8, 1 << 16)) pool.settle(context_);
  recent_ = pool.recent().rows();
  const std::vector<bool> needed = segments_needed(space, tokens, map_words);
  std::vector<Segment> with_mi;
  std::size_t pairs = 0;
  for (std::size_t i = 0; i < needed.size(); ++i) {
    const Segment& segment = pool.beneath().segments()[i];
    if (segment.mi.empty()) continue;
    with_mi.push_back({.keys = segment.keys, .mi = segment.mi});
    if (needed[i]) searched_.push_back(with_mi.back());
    pairs += segment.size();
  }

  MiIndex& index = pool.cache<MiIndex>();
  index.wanted += links;
  if (index.slots.empty() && index.wanted >= pairs / 2 && index_fits(context_, pairs)) {
    index = build_index(context_, with_mi, pairs);
  }
  index_ = index;
  if (!index_.slots.empty()) searched_.clear();
}

std::size_t LinkScorer::most_work() const {
  // A CPU should find the scores still in its cache, unless each wave takes a pass over the pool.
  const std::size_t on_cpu = searched_.empty() ? 1 << 20 : 1 << 24;
  return context_.device.rows_that_fit(sizeof(double), context_.device.wide() ? 1 << 26 : on_cpu);
}

void LinkScorer::score(const gpu::Buffer<Piece>& pieces, Wave wave,
                       const gpu::Buffer<std::uint32_t>& tokens,
                       const gpu::Buffer<double>& work) const {
  gpu::Device& device = context_.device;
  const gpu::Groups groups{wave.pieces, lanes_per_piece(device)};
  const auto search = [&](const Segment& segment) {
    kernels::parse_score::from_segment(device, groups, pieces, wave.start(), penalties_, work,
                                       tokens, context_.unordered, segment.keys, segment.mi,
                                       segment.size());
  };
  if (index_.slots.empty()) {
    kernels::parse_score::as_unseen(device, groups, pieces, wave.start(), penalties_, work,
                                    unseen_);
    std::ranges::for_each(searched_, search);
  } else {
    kernels::parse_score::from_index(device, groups, pieces, wave.start(), penalties_, work, tokens,
                                     context_.unordered, unseen_, index_.partners, index_.starts,
                                     index_.partners.size() - 1, index_.slots);
  }
  if (!recent_.mi.empty()) search(recent_);
}

}  // namespace sheaf
