// Counting and MI, from ids.

#include <fmt/format.h>

#include "bench/peers/plain.h"
#include "bench/workload.h"

namespace sheaf::bench {
namespace {

double observations() { return counted().info().observations; }

// On an engine that has warm programs and memory, but no pairs.
Answer time_counting(Trial& trial, const std::function<void(Engine&)>& count) {
  Engine engine = engine_with_words();
  const Answer answer = time_change(
      trial, engine, [&] { count(engine); }, pairs_in);
  trial.rate(observations(), "obs");
  trial.floor(
      {.device_bytes = 33.0 * counted().info().pairs, .bus_bytes = 4.0 * corpus().tokens.size()});
  return answer;
}

Answer count_at_once(Trial& trial) {
  return time_counting(trial, [](Engine& engine) { engine.count(corpus().sentences()); });
}

Answer count_by_sentence(Trial& trial) {
  return time_counting(trial, [](Engine& engine) {
    const WordId* tokens = corpus().tokens.data();
    for (const std::uint32_t& length : corpus().lengths) {
      engine.count({{tokens, length}, {&length, 1}});
      tokens += length;
    }
  });
}

Answer count_plainly(Trial& trial) {
  const std::size_t most = counted().info().pairs;
  std::vector<Pair> pairs;
  trial.time([&] { pairs = plain_count(corpus().sentences(), most); });
  trial.rate(observations(), "obs");
  return answer_of_pairs(pairs);
}

// From tokens on the device to sorted pairs there.
Answer count_kernels(Trial& trial) {
  Info info;
  Engine engine = engine_with_words({}, {.profile = true});
  trial.time_by_its_own_clock([&] {
    const double before = sum_of_steps(engine, "kernel ").seconds;
    and_take_back(engine, [&] {
      engine.count(corpus().sentences());
      info = engine.info();
    });
    return sum_of_steps(engine, "kernel ").seconds - before;
  });
  trial.rate(info.observations, "obs");
  return {info.pairs, info.observations};
}

Answer count_by_cub(Trial& trial) {
  if (!on_gpu()) throw Unavailable{"needs a GPU"};
  const Answer answer = trial.time_script(fmt::format(
      "cub_count {} {}", file_of("tokens", corpus().tokens), file_of("lengths", corpus().lengths)));
  trial.rate(answer.sum, "obs");
  return answer;
}

Answer full_mi(Trial& trial) {
  Engine& engine = counted();
  const Answer answer = time_change(
      trial, engine, [&] { engine.compute_mi(); }, pairs_in);
  trial.rate(engine.info().pairs, "pairs");
  trial.floor({.device_bytes = 24.0 * engine.info().pairs});
  return answer;
}

Answer full_mi_plainly(Trial& trial) {
  std::vector<Pair> pairs = counted_pairs();
  for (Pair& pair : pairs) pair.mi = kNoMi;
  const PlainSums sums(pairs, corpus().words.size());
  trial.time([&] { plain_mi(pairs, sums); });
  trial.rate(pairs.size(), "pairs");
  return answer_of_pairs(pairs);
}

}  // namespace

Rows count_rows() {
  const char* const table = "A hash table and a sort, one core";
  return {
      {"count/kernels", "Count, all kernels", count_kernels, "CUB's sort and run lengths",
       count_by_cub},
      {"count/ids", "Count from ids on the host", count_at_once, table, count_plainly},
      {"count/sentences", "Count, one sentence a call", count_by_sentence, table, count_plainly},
      {"mi", "MI of all pairs, from their sums", full_mi, "A loop, all cores", full_mi_plainly, 5}};
}

}  // namespace sheaf::bench
