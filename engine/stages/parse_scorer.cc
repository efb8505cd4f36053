#include "engine/stages/parse_scorer.h"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

constexpr const char* kIndex = "the index of MI";

// Two slots of three words each, as in kernels/parse_score.cl.
constexpr std::size_t kIndexWordsPerPair = 6;

// The host computes them, because devices differ in their logarithms.
std::vector<double> distance_penalties(double penalty, std::uint32_t longest) {
  std::vector<double> penalties(longest);
  for (std::uint32_t d = 1; d < longest; ++d) penalties[d] = penalty * std::log2(d);
  return penalties;
}

bool index_fits(const PoolContext& context, std::size_t pairs) {
  const std::size_t bytes = (pairs * kIndexWordsPerPair + context.words) * sizeof(std::uint32_t);
  return 2 * pairs <= UINT32_MAX &&
         bytes <= std::min(context.device.budget() / 4, context.device.largest_buffer());
}

MiIndex build_index(const PoolContext& context, const std::vector<Segment>& segments,
                    std::size_t pairs) {
  gpu::Device& device = context.device;
  const auto starts = device.zeros<std::uint32_t>(context.words + 1, kIndex);
  const auto slots = device.allocate<std::uint32_t>(pairs * kIndexWordsPerPair, kIndex);
  device.fill_bytes(slots, 0xFF);
  for (const Segment& segment : segments) {
    device.run("parse_score.place_tables", starts.size(), segment.keys, gpu::u32(segment.size()),
               starts);
  }
  for (const Segment& segment : segments) {
    device.run("parse_score.fill_tables", segment.size(), segment.keys, segment.mi, starts, slots);
  }
  return {gpu::Column(starts), gpu::Column(slots)};
}

}  // namespace

LinkScorer::LinkScorer(detail::Core& core, const ParseOptions& options, std::uint32_t longest,
                       std::uint64_t links)
    : context_(core.context()),
      unseen_(options.unseen),
      penalties_(context_.device.upload(distance_penalties(options.penalty, longest), "parsing")) {
  Pool& pool = core.unflushed_pools().pairs;
  std::size_t pairs = 0;
  for (const Segment& segment : pool.segments()) {
    if (segment.mi.empty()) continue;
    searched_.push_back({.keys = segment.keys, .mi = segment.mi});
    pairs += segment.size();
  }

  MiIndex& index = pool.mi_index();
  index.wanted += links;
  if (index.slots.empty() && index.wanted >= pairs / 2 && index_fits(context_, pairs)) {
    index = build_index(context_, searched_, pairs);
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
  const auto run = [&](std::string_view kernel, const auto&... source) {
    context_.device.run_groups(kernel, wave.pieces, lanes_per_piece(context_.device), pieces,
                               wave.first_piece, tokens, gpu::u32(context_.unordered), penalties_,
                               work, source...);
  };
  const std::size_t words = index_.starts.empty() ? 0 : index_.starts.size() - 1;
  run("parse_score.from_index", unseen_, index_.starts, gpu::u32(words), index_.slots);
  for (const Segment& segment : searched_) {
    run("parse_score.from_segment", segment.keys, segment.mi, gpu::u32(segment.size()));
  }
}

}  // namespace sheaf
