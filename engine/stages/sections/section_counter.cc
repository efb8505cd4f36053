#include "engine/stages/sections/section_counter.h"

#include <algorithm>
#include <tuple>

#include "engine/stages/append.h"
#include "engine/stages/parse/parse_steps.h"
#include "engine/stages/sections/section_links.h"
#include "engine/stages/sections/sections.h"

namespace sheaf {
namespace {

constexpr std::size_t kMostGathered = 1 << 22;  // Of tokens, of sentences and of links.

std::size_t largest(std::span<const std::uint32_t> sizes) {
  return sizes.empty() ? 0 : std::ranges::max(sizes);
}

// A sentence that may be too much for the device must fail its own call. Gathered, it would fail
// every later one.
bool surely_fit(const gpu::Device& device, Sentences sentences, Links links,
                const Linking& linking) {
  const std::size_t longest = largest(sentences.lengths);
  const std::size_t piece =
      linking.parsed ? std::min<std::size_t>(longest, piece_length(linking.options)) : 0;
  return std::max({longest, largest(links.counts), piece * piece}) <=
         std::min(kMostGathered, batch_rows(device));
}

}  // namespace

bool Linking::operator==(const Linking& other) const {
  const auto fields = [](const ParseOptions& o) {
    return std::tie(o.method, o.penalty, o.unseen, o.max_length, o.map_words);
  };
  return parsed == other.parsed && fields(options) == fields(other.options);
}

void SectionCounter::gather(const Workspace& space, Sentences sentences, Links links,
                            const Linking& linking) {
  const auto has_room = [&] {
    return std::max({tokens_.size() + sentences.tokens.size(), links_.size() + links.links.size(),
                     lengths_.size() + sentences.lengths.size()}) <= kMostGathered;
  };
  if (linking != linking_ || !has_room() || gathered_steps_ >= 1) count_gathered(space);
  if (!has_room() || !surely_fit(space.device, sentences, links, linking)) {
    count_gathered(space);
    return count(space, sentences, links, linking);
  }
  append_together(Addition{tokens_, sentences.tokens}, Addition{lengths_, sentences.lengths},
                  Addition{links_, links.links}, Addition{link_counts_, links.counts});
  linking_ = linking;
  if (!linking.parsed) return;
  const StepShare share(space.device, linking.options);
  for (const std::uint32_t length : sentences.lengths) gathered_steps_ += share(length);
}

void SectionCounter::count_gathered(const Workspace& space) {
  if (lengths_.empty()) return;
  count(space, {tokens_, lengths_}, {links_, link_counts_}, linking_);
  tokens_.clear();
  lengths_.clear();
  links_.clear();
  link_counts_.clear();
  gathered_steps_ = 0;
}

void SectionCounter::flush(const Workspace& space) {
  count_gathered(space);
  accumulator_.flush(space.context(), space.pools.sections);
  *this = {};
}

void SectionCounter::count(const Workspace& space, Sentences sentences, Links links,
                           const Linking& linking) {
  const PoolContext context = space.context();
  Pools& pools = space.pools;
  DisjunctPool disjuncts = pools.disjuncts;
  StoredPool sections = pools.sections;
  Accumulator accumulator = accumulator_;

  const auto add = [&](const DeviceParses& parses) {
    if (parses.links.empty()) return;
    accumulator.add(context, sections_of(context, parses, disjuncts), sections);
  };
  if (linking.parsed) {
    parse_on_device(space, sentences, linking.options, add);
  } else {
    const auto map = space.word_map(linking.options.map_words);
    in_batches(sentences, links, batch_rows(context.device), [&](Sentences some, Links theirs) {
      add(upload_parses(context.device, some, theirs, map));
    });
  }

  pools.disjuncts = std::move(disjuncts);
  pools.sections = std::move(sections);
  accumulator_ = std::move(accumulator);
}

}  // namespace sheaf
