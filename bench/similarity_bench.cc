// Word vectors, similarity, classes and dense cosine.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "bench/harness.h"
#include "engine/stages/similar/vectors.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

constexpr std::uint32_t kTop = 10;
constexpr std::uint32_t kPeerStep = 8;

Engine& engine_with_sections() {
  static Engine engine = [] {
    Engine made = counted_engine();
    made.count_sections(corpus().sentences());
    finish(made);
    return made;
  }();
  return engine;
}

template <class T>
std::string file_of(const std::string& name, const std::vector<T>& values) {
  return write_scratch(name, std::as_bytes(std::span(values))).string();
}

template <class Results>
void require_same(const Results& ours, const std::map<std::string, double>& peer,
                  double tolerance) {
  double sum = 0;
  for (const auto& result : ours) sum += result.score;
  require(std::abs(ours.size() - peer.at("results")) <= tolerance * ours.size() &&
              std::abs(sum - peer.at("sum")) <= tolerance * sum,
          fmt::format("the peer finds {} scores that add up to {}", ours.size(), sum));
}

BENCHMARK(cluster) {
  Engine& engine = engine_with_sections();
  ClusterReport clustered;
  const double seconds = median_seconds(on_gpu() ? 3 : 1, [&] { clustered = engine.cluster(); });
  print_profile(engine, "cluster");
  require(clustered.classes == ClusterOptions().classes, "there are as many classes as asked for");
  report({"Word vectors and k-means, 45 classes", seconds, double(clustered.words), "words"});
}

double kernel_seconds(const Engine& engine) {
  double seconds = 0;
  for (const ProfileStep& step : engine.profile()) {
    if (step.name.starts_with("kernel ")) seconds += step.seconds;
  }
  return seconds;
}

// Rows in groups of 16 around a common centre, so that the threshold falls in a gap.
std::vector<float> grouped_rows(std::size_t rows, std::size_t columns) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  std::vector<float> centre(columns), values;
  for (std::size_t row = 0; row < rows; ++row) {
    if (row % 16 == 0) std::ranges::generate(centre, [&] { return normal(random); });
    for (const float value : centre) values.push_back(value + normal(random));
  }
  return values;
}

BENCHMARK(dense) {
  constexpr std::size_t kRows = 2048, kColumns = 4096;
  constexpr float kThreshold = 0.25;
  const int runs = on_gpu() ? 9 : 3;
  const std::vector<float> values = grouped_rows(kRows, kColumns);
  std::vector<RowSimilarity> found;
  const auto seconds_on = [&](const Engine& engine) {
    return median_seconds(runs, [&] {
      found = engine.dense_cosine({values, kColumns}, {.threshold = kThreshold});
    });
  };
  const double from_host = seconds_on(Engine::in_memory());
  const Engine profiled = Engine::in_memory({.profile = true});
  seconds_on(profiled);
  print_profile(profiled, "dense cosine");

  const auto peer = run_peer(fmt::format("python3 bench/peers/dense_cosine.py {} {} {} {}",
                                         on_gpu() ? "gpu" : "cpu", kColumns, kThreshold,
                                         file_of("matrix", values)));
  if (peer) require_same(found, *peer, 1e-5);
  const std::string name = !peer ? "" : on_gpu() ? "PyTorch with cuBLAS, fp32" : "NumPy, fp32";
  report({"Dense cosine, 2,048 × 4,096, all kernels", kernel_seconds(profiled) / runs, 0, "", name,
          peer ? peer->at("seconds") : 0});
  report({"Dense cosine, 2,048 × 4,096, from and to the host",
          from_host,
          0,
          "",
          name,
          peer ? peer->at("host_seconds") : 0,
          0,
          {.bus_bytes = 4.0 * values.size()}});
}

// The peer starts from the same vectors, also without the features that only one word has. It
// takes a sample of the words, whose share is reckoned by the terms of their products.
BENCHMARK(similar) {
  Engine& engine = engine_with_sections();
  const int runs = on_gpu() ? 5 : 1;
  WordVectors vectors;
  const double building = median_seconds(3, [&] {
    vectors = build_vectors(engine.core().workspace(), {});
    finish(engine);
  });
  report({"Word vectors from sections", building, double(engine.info().sections), "sections"});

  const SimilarOptions one_word{.word = vectors.words[vectors.size() / 2], .top = kTop};
  engine.similar(one_word);
  report({"Top 10 similar for one word", median_seconds(9, [&] { engine.similar(one_word); })});

  std::vector<Similarity> found;
  const double seconds = median_seconds(runs, [&] { found = engine.similar({.top = kTop}); });
  print_profile(engine, "similar");
  const auto peer = run_peer(fmt::format(
      "python3 bench/peers/sparse_top.py {} {} {} {} {} {} {}", on_gpu() ? "gpu" : "cpu", kTop,
      kPeerStep, file_of("starts", vectors.shared.starts.read()),
      file_of("indices", vectors.shared.indices.read()),
      file_of("values", vectors.shared.values.read()), file_of("squares", vectors.squares.read())));
  std::erase_if(
      found, [&](const Similarity& result) { return *vectors.row_of(result.a) % kPeerStep != 0; });
  if (peer) require_same(found, *peer, 1e-10);
  const char* name = on_gpu() ? "cuSPARSE SpGEMM, top-k not timed" : "SciPy, top-k not timed";
  report({"Top 10 similar for every word seen 20 times", seconds, double(vectors.size()), "words",
          peer ? name : "", peer ? peer->at("seconds") : 0,
          peer ? peer->at("share") * vectors.size() : 0});
}

}  // namespace
}  // namespace sheaf::bench
