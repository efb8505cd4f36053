#include "engine/stages/sections/section_counter.h"

#include <algorithm>
#include <tuple>

#include "engine/stages/sections/section_links.h"
#include "engine/stages/sections/sections.h"
#include "engine/state/checks.h"
#include "engine/state/pending.h"

namespace sheaf {
namespace {

constexpr std::size_t kMostGathered = 1 << 22;  // Of tokens, of sentences and of links.

template <class T>
void append(std::vector<T>& to, std::span<const T> items) {
  to.insert(to.end(), items.begin(), items.end());
}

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

void SectionCounter::gather(detail::Core& core, Sentences sentences, Links links,
                            const Linking& linking) {
  if (sentences.tokens.empty()) return;
  ChangeList& edits = core.pending().section_changes;
  if (edits.replaces()) edits.flush(core);

  const auto has_room = [&] {
    return std::max({tokens_.size() + sentences.tokens.size(), links_.size() + links.links.size(),
                     lengths_.size() + sentences.lengths.size()}) <= kMostGathered;
  };
  if (linking != linking_ || !has_room()) count_gathered(core);
  if (!has_room() || !surely_fit(core.device(), sentences, links, linking)) {
    count_gathered(core);
    return count(core, sentences, links, linking);
  }
  linking_ = linking;
  append(tokens_, sentences.tokens);
  append(lengths_, sentences.lengths);
  append(links_, links.links);
  append(link_counts_, links.counts);
}

void SectionCounter::count_gathered(detail::Core& core) {
  if (lengths_.empty()) return;
  count(core, {tokens_, lengths_}, {links_, link_counts_}, linking_);
  tokens_.clear();
  lengths_.clear();
  links_.clear();
  link_counts_.clear();
}

void SectionCounter::flush(detail::Core& core) {
  if (empty()) return;
  count_gathered(core);
  accumulator_.flush(core.context(), core.unflushed_pools().sections);
  *this = {};
}

void SectionCounter::count(detail::Core& core, Sentences sentences, Links links,
                           const Linking& linking) {
  const PoolContext context = core.context();
  Pools& pools = core.unflushed_pools();
  DisjunctPool disjuncts = pools.disjuncts;
  Pool sections = pools.sections;
  Accumulator accumulator = accumulator_;

  const auto add = [&](const DeviceParses& parses) {
    if (parses.links.empty()) return;
    accumulator.add(context, sections_of(context, parses, disjuncts), sections);
  };
  if (linking.parsed) {
    parse_on_device(core, sentences, linking.options, add);
  } else {
    const auto map = core.word_map(linking.options.map_words);
    in_batches(sentences, links, batch_rows(context.device), [&](Sentences some, Links theirs) {
      add(upload_parses(context.device, some, theirs, map));
    });
  }

  pools.disjuncts = std::move(disjuncts);
  pools.sections = std::move(sections);
  accumulator_ = std::move(accumulator);
}

std::uint64_t Engine::count_sections(Sentences sentences, const ParseOptions& options) {
  const auto lock = core().lock();
  check_parse_options(options);
  check_sentences(sentences, core().vocabulary().size());
  SectionCounter& counter = core().pending().section_counter;
  if (!counter.has_unparsed()) check_ready_to_parse(core());
  counter.gather(core(), sentences, {}, {true, options});
  return std::ranges::count_if(sentences.lengths,
                               [most = piece_length(options)](auto n) { return n > most; });
}

void Engine::count_linked_sections(Sentences sentences, Links links, const CountOptions& options) {
  const auto lock = core().lock();
  check_sentences(sentences, core().vocabulary().size());
  std::vector<Link> copy;
  core().pending().section_counter.gather(core(), sentences, checked_links(sentences, links, copy),
                                          {false, {.map_words = options.map_words}});
}

}  // namespace sheaf
