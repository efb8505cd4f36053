// Ten times the corpus: how time and memory grow, and what it costs when the store does not fit.

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "bench/harness.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

constexpr std::size_t kCopies = 10;

// Copies of the corpus that go on bringing new words and pairs, as more text would. In each further
// copy the words seen once or twice are new ones, and all but the most frequent trade places with
// others of about their rank.
struct LongCorpus {
  std::vector<std::vector<std::string>> new_words{corpus().words};
  std::vector<std::vector<WordId>> tokens{corpus().tokens};

  LongCorpus() {
    std::vector<std::size_t> counts(corpus().words.size());
    for (const WordId word : corpus().tokens) ++counts[index_of(word)];
    std::vector<std::uint32_t> by_rank(counts.size());
    std::iota(by_rank.begin(), by_rank.end(), 0);
    std::ranges::stable_sort(by_rank, std::greater(), [&](std::uint32_t id) { return counts[id]; });

    std::mt19937 random(1);
    auto next_id = std::uint32_t(counts.size());
    while (tokens.size() < kCopies) {
      std::vector<std::uint32_t> traded = by_rank;
      for (std::size_t first = 200; first < traded.size(); first *= 2) {
        std::shuffle(&traded[first], traded.data() + std::min(2 * first, traded.size()), random);
      }
      std::vector<WordId> stand_in(counts.size());
      auto& added = new_words.emplace_back();
      for (std::size_t rank = 0; rank < by_rank.size(); ++rank) {
        const bool is_new = counts[by_rank[rank]] <= 2;
        if (is_new) added.push_back(fmt::format("new word {}", next_id));
        stand_in[by_rank[rank]] = WordId{is_new ? next_id++ : traded[rank]};
      }
      for (WordId& word : tokens.emplace_back(corpus().tokens)) word = stand_in[index_of(word)];
    }
  }
};

struct Run {
  double seconds, tokens, peak_bytes;
  Info info;
  std::uint64_t digest;
};

Run count_copies(const LongCorpus& text, std::size_t copies, std::size_t budget) {
  OpenOptions options = open_options();
  options.device_memory = budget;
  Engine engine = Engine::in_memory(options);
  for (std::size_t copy = 0; copy < copies; ++copy) engine.intern_words(text.new_words[copy]);
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> lengths;
  for (std::size_t copy = 0; copy < copies; ++copy) {
    tokens.insert(tokens.end(), text.tokens[copy].begin(), text.tokens[copy].end());
    lengths.insert(lengths.end(), corpus().lengths.begin(), corpus().lengths.end());
  }
  const double seconds = seconds_of([&] {
    engine.count({tokens, lengths});
    engine.compute_mi();
    finish(engine);
  });
  print_profile(engine, fmt::format("{} copies", copies));
  std::uint64_t digest = 0;
  engine.scan_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) digest += XXH3_64bits(&pair, sizeof pair);
  });
  return {seconds, double(tokens.size()), double(engine.core().device().peak_memory()),
          engine.info(), digest};
}

BENCHMARK(ten_times) {
  const LongCorpus text;
  count_copies(text, 1, 0);  // Warms the program cache.
  const Run once = count_copies(text, 1, 0);
  const Run all = count_copies(text, kCopies, 0);
  require(all.info.observations == kCopies * once.info.observations, "every copy is counted");
  const std::string size = fmt::format("{:.0f} M tokens, {} words, {:.1f} M pairs",
                                       all.tokens / 1e6, all.info.words, all.info.pairs / 1e6);
  report({"Count and MI in a new engine, ten times the text: " + size,
          all.seconds,
          all.tokens,
          "tokens",
          "the text once",
          once.seconds,
          once.tokens,
          {.bus_bytes = 4 * all.tokens}});
  report_size("Peak device memory, ten times the text", all.peak_bytes / all.info.pairs, "B/pair",
              "the text once", once.peak_bytes / once.info.pairs);

  const std::size_t budget = all.info.pairs * 24 / 4;
  const Run ranges = count_copies(text, kCopies, budget);
  require(ranges.digest == all.digest && ranges.peak_bytes <= budget,
          "working in ranges gives the same pairs and MI");
  report(
      {fmt::format("The same in {} MB of device memory, a quarter of the store", budget / 1000000),
       ranges.seconds, all.tokens, "tokens", "all resident", all.seconds});
}

}  // namespace
}  // namespace sheaf::bench
