// From pairs to one short vector for each word:
//
// 1. Both orders of each pair are added up, which makes the matrix symmetric.
// 2. The rarest words are dropped, as rows and as columns. Their MI is mostly chance.
// 3. What is left is weighted by PPMI, and only the entries above 0 are kept.
// 4. A word's vector is its row of the first singular vectors (svd.h), scaled to length 1.

#include "engine/stages/dense_vectors/dense_vectors.h"

#include <algorithm>

#include "base/fail.h"
#include "base/say.h"
#include "engine/stages/similar/entries.h"
#include "engine/state/checks.h"
#include "gpu/primitives.h"
#include "kernels/svd.cl.h"
#include "kernels/vectors.cl.h"

namespace sheaf {
namespace {

constexpr const char* kPpmi = "the PPMI matrix";
constexpr double kLeastTimesSeen = 5;

std::vector<float> unit_rows(gpu::Device& device, const SingularVectors& singular,
                             std::span<const std::uint32_t> rows) {
  const std::size_t columns = singular.values.size();
  const auto units = device.allocate<float>(rows.size() * columns, kPpmi);
  kernels::svd::take_unit_rows(device, rows.size(), device.upload(rows, kPpmi), singular.width,
                               columns, singular.block, units);
  return device.download(units);
}

// A word that meets no other more often than by chance has a row of zeros, which no scale mends.
void drop_zero_rows(const Workspace& space, DenseVectors& vectors) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < vectors.words.size(); ++i) {
    const std::span<const float> row = vectors.row(i);
    if (std::ranges::all_of(row, [](float value) { return value == 0; })) continue;
    if (size < i) std::ranges::copy(row, &vectors.values[size * vectors.dimensions]);
    vectors.words[size++] = vectors.words[i];
  }
  if (size == vectors.words.size()) return;
  space.notice(fmt::format("left out the words that have no partner with an MI above 0 ({})",
                           vectors.words.size() - size));
  vectors.words.resize(size);
  vectors.values.resize(size * vectors.dimensions);
}

// Enough for the matrix, two blocks, the result, and the sums of the small dense step.
std::size_t dense_memory_needed(std::size_t entries, std::size_t words, std::size_t dimensions) {
  const std::size_t width = dimensions + 84;
  return 64 * entries + (184 + 12 * width) * words + 24 * width * width +
         std::min<std::size_t>(words * width * width / 32, 16 << 20);
}

}  // namespace

SymmetricMatrix ppmi_among(const Workspace& space, std::span<const WordId> words) {
  const PoolContext context = space.context();
  gpu::Device& device = space.device;
  const Entries entries =
      entries_of(context, count_features(context, space.pools, Features::pairs));
  std::vector<std::uint8_t> is_kept(context.words);
  for (const WordId word : words) is_kept[index_of(word)] = 1;
  kernels::vectors::zero_unless_both_kept(device, entries.size(), entries.keys,
                                          device.upload(is_kept, kPpmi), entries.values);
  weigh(device, entries, Weighting::ppmi);

  const auto is_positive = device.allocate<std::uint8_t>(entries.size(), kPpmi);
  kernels::vectors::flag_positive(device, entries.size(), entries.values, is_positive);
  const auto positive = gpu::select(device, is_positive);
  const auto keys = gpu::gather(device, entries.keys, positive, kPpmi);
  const auto listed = device.upload(words, kPpmi).as<std::uint32_t>();
  const auto numbers = device.allocate<std::uint32_t>(context.words, kPpmi);
  SymmetricMatrix matrix{find_starts(device, keys, listed.size(), listed),
                         device.allocate<std::uint32_t>(keys.size(), kPpmi),
                         device.allocate<float>(keys.size(), kPpmi)};
  kernels::vectors::number_listed(device, listed.size(), listed, numbers);
  kernels::vectors::renumber_features(device, keys.size(), keys, numbers, matrix.indices);
  kernels::svd::round_to_floats(
      device, keys.size(), gpu::gather(device, entries.values, positive, kPpmi), matrix.values);
  return matrix;
}

DenseVectors find_dense_vectors(const Workspace& space, const DenseVectorOptions& options) {
  check_not_nan(options.min_count, "the least count");
  if (options.dimensions == 0) {
    fail(ErrorCode::invalid_argument, "a vector cannot have 0 dimensions; ask for 1 or more");
  }
  require_counts(space, Features::pairs);

  const std::vector<double> seen = times_seen(space);
  const double least = std::min(kLeastTimesSeen, options.min_count);
  std::vector<WordId> words;
  std::vector<std::uint32_t> wanted;  // Rows, the commonest word first.
  for (std::uint32_t id = 0; id < seen.size(); ++id) {
    if (seen[id] < least || seen[id] == 0) continue;
    if (seen[id] >= options.min_count) wanted.push_back(gpu::u32(words.size()));
    words.push_back(WordId{id});
  }
  std::ranges::stable_sort(wanted, std::greater{},
                           [&](std::uint32_t row) { return seen[index_of(words[row])]; });
  if (wanted.empty()) {
    fail(ErrorCode::invalid_argument, "no word has been seen {} times; lower {}", options.min_count,
         say::option("min_count"));
  }
  if (options.dimensions > words.size()) {
    fail(ErrorCode::invalid_argument,
         "{} dimensions need as many words, but the store has {} with a count of {} or more; lower "
         "{}, or count more text",
         options.dimensions, words.size(), least, say::option("dimensions"));
  }

  DenseVectors vectors{.dimensions = options.dimensions};
  for (const std::uint32_t row : wanted) vectors.words.push_back(words[row]);
  try {
    const SingularVectors singular = find_singular_vectors(
        space.device, ppmi_among(space, words), options.dimensions, options.seed, space.observer);
    vectors.values = unit_rows(space.device, singular, wanted);
    vectors.singular_values = singular.values;
  } catch (const Error& error) {
    const std::size_t entries = 2 * space.pools.pairs.size();
    rethrow_with_need(space.device, error, entries,
                      dense_memory_needed(entries, seen.size(), options.dimensions),
                      Features::pairs);
  }
  drop_zero_rows(space, vectors);
  return vectors;
}

}  // namespace sheaf
