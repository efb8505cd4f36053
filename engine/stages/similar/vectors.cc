#include "engine/stages/similar/vectors.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "base/say.h"
#include "engine/stages/similar/entries.h"
#include "engine/state/checks.h"
#include "gpu/primitives.h"
#include "kernels/vectors.cl.h"

namespace sheaf {
namespace {

constexpr const char* kVectors = "word vectors";

void check_options(const VectorOptions& options, Measure measure) {
  if (options.over > Features::shapes) {
    fail(ErrorCode::invalid_argument, "vectors are over connectors, disjuncts, pairs or shapes");
  }
  if (options.weighting > Weighting::ppmi) {
    fail(ErrorCode::invalid_argument, "a weighting is raw, sqrt or ppmi");
  }
  if (measure > Measure::ranked_mi) {
    fail(ErrorCode::invalid_argument, "a measure is cosine, mi or ranked-mi");
  }
  check_not_nan(options.min_count, "the least count");
  check_not_nan(options.min_squared_norm, "the least squared norm");
}

// Fills in all but `shared` and `features`, and returns a flag for each word that is compared.
gpu::Buffer<std::uint8_t> choose_words(gpu::Device& device, const Entries& entries,
                                       std::span<const double> counts, const VectorOptions& options,
                                       bool with_sums, WordVectors& vectors) {
  const Sums feature_sums = with_sums ? add_up(device, entries).features : Sums();
  const auto squares = device.allocate<double>(entries.words, kVectors);
  const auto dot_sums = device.allocate<double>(with_sums ? entries.words : 0, kVectors);
  const auto fingerprints = device.allocate<std::uint64_t>(entries.words, kVectors);
  kernels::vectors::describe_words(
      device, entries.words, find_starts(device, entries.keys, entries.words), entries.keys,
      entries.values, feature_sums.left(), squares, dot_sums, fingerprints);

  const std::vector<double> norms = device.download(squares);
  std::vector<std::uint8_t> compared(entries.words);
  for (std::uint32_t word = 0; word < counts.size(); ++word) {
    compared[word] = counts[word] >= options.min_count && norms[word] > 0 &&
                     norms[word] >= options.min_squared_norm;
    if (!compared[word]) continue;
    vectors.words.push_back(WordId{word});
    vectors.counts.push_back(counts[word]);
  }

  const auto rows = device.upload(vectors.words, kVectors).as<std::uint32_t>();
  const std::vector<double> all_dot_sums = device.download(dot_sums);
  vectors.fingerprints = device.download(gpu::gather(device, fingerprints, rows, kVectors));
  vectors.squares = gpu::Column(gpu::gather(device, squares, rows, kVectors));
  vectors.dot_sums = gpu::Column(gpu::gather(device, dot_sums, rows, kVectors));
  vectors.dot_total = std::accumulate(all_dot_sums.begin(), all_dot_sums.end(), 0.0);
  vectors.entry_total = feature_sums.total();
  return device.upload(compared, kVectors);
}

void keep_shared(gpu::Device& device, const Entries& entries,
                 const gpu::Buffer<std::uint8_t>& compared, WordVectors& vectors) {
  const auto holders = device.zeros<std::uint32_t>(entries.features, kVectors);
  const auto is_shared = device.allocate<std::uint8_t>(entries.features, kVectors);
  const auto is_kept = device.allocate<std::uint8_t>(entries.size(), kVectors);
  kernels::vectors::count_holders(device, entries.size(), entries.keys, entries.values, compared,
                                  holders);
  kernels::vectors::flag_shared_features(device, entries.features, holders, is_shared);
  kernels::vectors::flag_shared_entries(device, entries.size(), entries.keys, entries.values,
                                        compared, holders, is_kept);
  const auto shared = gpu::select(device, is_shared);
  const auto kept = gpu::select(device, is_kept);
  vectors.features = shared.size();

  const auto numbers = device.allocate<std::uint32_t>(entries.features, kVectors);
  const auto features = device.allocate<std::uint32_t>(kept.size(), kVectors);
  const auto keys = gpu::gather(device, entries.keys, kept, kVectors);
  const auto rows = device.upload(vectors.words, kVectors).as<std::uint32_t>();
  kernels::vectors::number_listed(device, shared.size(), shared, numbers);
  kernels::vectors::renumber_features(device, kept.size(), keys, numbers, features);
  vectors.shared = {gpu::Column(find_starts(device, keys, rows.size(), rows)),
                    gpu::Column(features),
                    gpu::Column(gpu::gather(device, entries.values, kept, kVectors))};
}

// Enough to build the vectors and to compare them, with room for the allocator's rounding.
std::size_t memory_needed(std::size_t entries, std::size_t features, std::size_t words) {
  return 64 * entries + 56 * features + 128 * words;
}

}  // namespace

std::optional<std::uint32_t> WordVectors::row_of(WordId word) const {
  const auto found = std::ranges::lower_bound(words, word);
  if (found == words.end() || *found != word) return std::nullopt;
  return static_cast<std::uint32_t>(found - words.begin());
}

VectorOptions options_for_similarity(const Workspace& space, VectorOptions options) {
  if (!options.over && space.pools.sections.empty() && !space.pools.pairs.empty()) {
    options.over = Features::pairs;
  }
  return options;
}

WordVectors build_vectors(const Workspace& space, const VectorOptions& options, Measure measure) {
  check_options(options, measure);
  const Features over = options.over.value_or(Features::connectors);
  const bool over_pairs = over == Features::pairs;
  require_counts(space, over);
  const PoolContext context = space.context();
  gpu::Device& device = context.device;

  WordVectors vectors{.over = over};
  std::size_t size = over_pairs ? 2 * space.pools.pairs.size() : 0, features = context.words;
  try {
    const Entries entries = [&] {
      const FeatureCounts counted = count_features(context, space.pools, over);
      vectors.opaque_sections = counted.opaque_sections;
      size = counted.counts.size();
      features = counted.features;
      return entries_of(context, counted);
    }();
    weigh(device, entries,
          options.weighting.value_or(over_pairs ? Weighting::ppmi : Weighting::sqrt));
    const std::vector<double> counts =
        over_pairs ? times_seen(space) : space.pools.sections.sums().left().read();
    const auto compared =
        choose_words(device, entries, counts, options, measure != Measure::cosine, vectors);
    keep_shared(device, entries, compared, vectors);
  } catch (const Error& error) {
    rethrow_with_need(device, error, size, memory_needed(size, features, context.words), over);
  }
  return vectors;
}

void give_notices(const Workspace& space, const WordVectors& vectors,
                  const VectorOptions& options) {
  if (space.metadata.stale.sections && vectors.over != Features::pairs) {
    space.notice(
        fmt::format("using sections that are behind the counts; {} adds those of the new text",
                    say::call("count_sections_in_files")));
  }
  if (vectors.opaque_sections > 0) {
    space.notice(fmt::format(
        "skipped {} sections whose disjuncts are opaque and have no connectors; {} uses them",
        vectors.opaque_sections, say::choice("over", "disjuncts")));
  }
  if (vectors.words.empty()) {
    space.notice(
        fmt::format("no word has a vector and {} {}; lower {}",
                    vectors.over == Features::pairs ? "a count of" : "sections that add up to",
                    options.min_count, say::option("min_count")));
  }
}

SparseRows transpose(gpu::Device& device, const WordVectors& vectors) {
  const SparseRows& rows = vectors.shared;
  const std::size_t size = rows.indices.size();
  auto keys = device.allocate<Key>(size, kVectors);
  auto tags = device.allocate<std::uint64_t>(size, kVectors);
  kernels::vectors::tag_entries(device, size, vectors.size(), rows.starts, rows.indices, keys,
                                tags);
  gpu::sort_by_key(device, keys, tags, gpu::KeyBits::below(vectors.features, 0));

  const auto holders = device.allocate<std::uint32_t>(size, kVectors);
  const auto values = device.allocate<double>(size, kVectors);
  kernels::vectors::untag_entries(device, size, tags, rows.values, holders, values);
  return {gpu::Column(find_starts(device, keys, vectors.features)), gpu::Column(holders),
          gpu::Column(values)};
}

}  // namespace sheaf
