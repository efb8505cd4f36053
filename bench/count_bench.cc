// Counting and MI, from ids.

#include <fmt/core.h>

#include "bench/plain_count.h"
#include "engine/stages/count/count_table.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

struct Answer {
  std::vector<Pair> pairs;
  double observations = 0;
  double seconds = 0;
};

const Answer& plain_answer() {
  static const Answer answer = [] {
    Answer found;
    PlainCount table;
    const Sentences sentences = corpus().sentences();
    found.seconds = seconds_of([&] { table.add(sentences); });
    found.pairs = table.pairs();
    for (const Pair& pair : found.pairs) found.observations += pair.count;
    return found;
  }();
  return answer;
}

// Times `count` on an engine that has warm programs and memory, but no pairs.
double time_counting(const std::string& title, const std::function<void(Engine&)>& count) {
  Engine engine = engine_with_words();
  const double seconds = median_seconds(
      on_gpu() ? 7 : 3,
      [&] {
        count(engine);
        finish(engine);
      },
      [&] { engine.core().workspace().pools = {}; });
  print_profile(engine, title);
  require(same_pairs(all_pairs(engine), plain_answer().pairs), "the pairs are the peer's");
  return seconds;
}

BENCHMARK(kernel) {
  gpu::Device device;
  const PoolContext context{device, corpus().words.size()};
  std::vector<WordId> marked = corpus().tokens;
  std::size_t start = 0;
  for (const std::uint32_t length : corpus().lengths) {
    marked[start] = WordId{index_of(marked[start]) | 0x80000000};
    start += length;
  }
  const auto tokens = device.upload(marked, "tokens").as<std::uint32_t>();
  const Answer& answer = plain_answer();

  std::optional<CountTable> table;
  const double seconds = median_seconds(
      on_gpu() ? 7 : 3,
      [&] {
        table->count(context, tokens, 0, tokens.size(), {}, {});
        device.finish();
      },
      [&] {
        table.emplace(device, std::bit_width(2 * answer.pairs.size()));
        device.finish();
      });
  require(table->pairs(context).size() == answer.pairs.size(), "the table has every pair");

  const auto cub = run_peer(
      fmt::format("cub_count {} {}",
                  write_scratch("tokens", std::as_bytes(std::span(corpus().tokens))).string(),
                  write_scratch("lengths", std::as_bytes(std::span(corpus().lengths))).string()));
  require(!cub || (cub->at("pairs") == answer.pairs.size() &&
                   cub->at("observations") == answer.observations),
          "CUB finds the same totals");
  report({"Count kernel, table sized",
          seconds,
          answer.observations,
          "obs",
          cub ? "CUB sort and run lengths" : "hash table, one core",
          cub ? cub->at("seconds") : answer.seconds,
          0,
          {.device_bytes = 4.0 * tokens.size() + 16.0 * answer.pairs.size()}});
}

BENCHMARK(api) {
  const double seconds =
      time_counting("counting", [](Engine& engine) { engine.count(corpus().sentences()); });
  report({"Count from host ids, with growth and sums",
          seconds,
          plain_answer().observations,
          "obs",
          "hash table, one core",
          plain_answer().seconds,
          0,
          {.device_bytes = 33.0 * plain_answer().pairs.size(),
           .bus_bytes = 4.0 * corpus().tokens.size()}});
}

BENCHMARK(one_sentence) {
  const double seconds = time_counting("one sentence a call", [](Engine& engine) {
    const WordId* tokens = corpus().tokens.data();
    for (const std::uint32_t& length : corpus().lengths) {
      engine.count({{tokens, length}, {&length, 1}});
      tokens += length;
    }
  });
  report({"Count, one sentence a call",
          seconds,
          double(corpus().lengths.size()),
          "calls",
          "hash table, one core",
          plain_answer().seconds,
          0,
          {.bus_bytes = 4.0 * corpus().tokens.size()}});
}

BENCHMARK(mi) {
  Engine engine = counted_engine();
  const double seconds = median_seconds(9, [&] {
    engine.compute_mi();
    finish(engine);
  });
  std::vector<Pair> expected = plain_answer().pairs;
  const double theirs = seconds_of([&] { plain_mi(expected, corpus().words.size()); });
  require(same_pairs(all_pairs(engine), expected), "MI is the peer's to 1e-12");
  report({"MI of all pairs",
          seconds,
          double(expected.size()),
          "pairs",
          "one core",
          theirs,
          0,
          {.device_bytes = 24.0 * expected.size()}});
}

}  // namespace
}  // namespace sheaf::bench
