#include "engine/stages/cluster/neighbours.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/fail.h"
#include "base/say.h"
#include "kernels/exchange.cl.h"

namespace sheaf {
namespace {

// By id.
struct AdjacentSums {
  std::vector<std::uint64_t> rows, columns;
  std::vector<std::uint32_t> neighbours;
};

AdjacentSums measure_words(const Workspace& space, std::size_t ids) {
  gpu::Device& device = space.device;
  const auto rows = device.zeros<std::uint64_t>(ids, kExchanging);
  const auto columns = device.zeros<std::uint64_t>(ids, kExchanging);
  const auto neighbours = device.zeros<std::uint32_t>(ids, kExchanging);
  for (const Segment& segment : space.pools.adjacent_pairs.segments()) {
    kernels::exchange::measure_words(device, segment.size(), segment.keys, segment.counts, rows,
                                     columns, neighbours);
  }
  return {device.download(rows), device.download(columns), device.download(neighbours)};
}

std::vector<WordId> rank_words(const Vocabulary& vocabulary, std::span<const double> counts) {
  std::vector<std::tuple<double, std::uint64_t, WordId>> order;
  for (std::uint32_t id = 0; id < counts.size(); ++id) {
    if (counts[id] == 0) continue;
    const storage::WordEntry& entry = vocabulary[WordId{id}];
    const auto hash = XXH3_64bits_withSeed(entry.text.data(), entry.text.size(), entry.is_class);
    order.emplace_back(-counts[id], hash, WordId{id});
  }
  std::ranges::sort(order);
  std::vector<WordId> words(order.size());
  std::ranges::transform(order, words.begin(), [](const auto& row) { return std::get<2>(row); });
  return words;
}

}  // namespace

Neighbours list_neighbours(const Workspace& space) {
  gpu::Device& device = space.device;
  std::vector<double> counts = space.read_word_counts();
  const std::uint32_t edge = gpu::u32(counts.size());  // Its id.
  const AdjacentSums sums = measure_words(space, edge);
  // A caller can add any number to a word's count, and each whole one is then a sentence.
  constexpr double kMostWhole = 0x1p53;
  double tokens = 0;
  for (std::size_t id = 0; id < edge; ++id) {
    counts[id] =
        std::max<double>(std::floor(counts[id]), std::max(sums.rows[id], sums.columns[id]));
    tokens += counts[id];
  }
  if (2 * tokens > kMostWhole) {
    fail(ErrorCode::invalid_argument,
         "the words' counts add up to {}, but exchange takes at most {}; cluster with {} instead",
         tokens, kMostWhole / 2, say::choice("method", "kmeans"));
  }

  Neighbours all{rank_words(space.vocabulary, counts)};
  std::vector<std::uint32_t> ranks(edge + 1, gpu::u32(all.size()));
  std::vector<std::uint32_t> starts{0};
  std::vector<Key> edge_keys;
  std::vector<double> edge_counts;
  for (const WordId word : all.words) {
    const std::uint32_t id = index_of(word);
    const std::size_t edges_before = edge_keys.size();
    const auto add_edge = [&](Key key, double count) {
      if (count == 0) return;
      edge_keys.push_back(key);
      edge_counts.push_back(count);
    };
    const double endings = counts[id] - static_cast<double>(sums.rows[id]);
    add_edge(make_key(id, edge), endings);
    add_edge(make_key(edge, id), counts[id] - static_cast<double>(sums.columns[id]));
    ranks[id] = gpu::u32(all.counts.size());
    all.counts.push_back(counts[id]);
    all.sentences += endings;
    starts.push_back(
        gpu::u32(edge_keys.size() - edges_before + starts.back() + sums.neighbours[id]));
  }

  all.starts = device.upload(starts, kExchanging);
  all.lists =
      device.allocate<kernels::Neighbour>(gpu::u32(starts.back() + edge_keys.size()), kExchanging);
  all.times = device.allocate<std::uint64_t>(all.lists.size(), kExchanging);
  const auto ranks_there = device.upload(ranks, kExchanging);
  const auto ends = device.upload(starts, kExchanging);
  const auto list = [&](const auto& keys, const auto& amounts) {
    kernels::exchange::list_neighbours(device, keys.size(), keys, amounts, ranks_there, ends,
                                       all.lists, all.times);
  };
  for (const Segment& segment : space.pools.adjacent_pairs.segments()) {
    list(segment.keys, segment.counts);
  }
  list(device.upload(edge_keys, kExchanging), device.upload(edge_counts, kExchanging));
  return all;
}

}  // namespace sheaf
