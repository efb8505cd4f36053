// Word vectors, similarity, classes and dense cosine.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "bench/workload.h"
#include "engine/stages/dense_vectors/dense_vectors.h"
#include "engine/stages/similar/vectors.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

constexpr std::uint32_t kTop = 10;
constexpr VectorOptions kByConnectors{.over = Features::connectors, .weighting = Weighting::sqrt};

constexpr std::size_t kDimensions = 100;

constexpr std::size_t kDenseRows = 2048;
constexpr std::size_t kDenseColumns = 4096;
constexpr float kDenseThreshold = 0.25;

template <class Results>
Answer answer_of_scores(const Results& results) {
  Answer answer{results.size()};
  for (const auto& result : results) answer.sum += result.score;
  return answer;
}

std::string python_peer(const char* script) {
  return fmt::format("python3 bench/peers/{}.py {}", script, on_gpu() ? "gpu" : "cpu");
}

WordVectors word_vectors() {
  return build_vectors(with_sections().core().workspace(), kByConnectors);
}

Answer make_vectors(Trial& trial) {
  const Engine& engine = with_sections();
  trial.time([&] {
    word_vectors();
    finish(engine);
  });
  trial.rate(engine.info().sections, "sections");
  return {};
}

Answer similar_to_one(Trial& trial) {
  const Engine& engine = with_sections();
  const std::vector<WordId> words = word_vectors().words;
  const SimilarOptions options{
      .vectors = kByConnectors, .word = words.at(words.size() / 2), .top = kTop};
  engine.similar(options);  // With the run that warms up, this leaves the engine its index.
  trial.time([&] { engine.similar(options); });
  return {};
}

// The engine keeps its vectors from the run that warms it up.
Answer similar_to_all(Trial& trial) {
  const Engine& engine = with_sections();
  std::vector<Similarity> found;
  trial.time([&] { found = engine.similar({.vectors = kByConnectors, .top = kTop}); });
  return answer_of_scores(found);
}

// From the same vectors, also without the features that only one word has.
Answer similar_by_sparse_product(Trial& trial) {
  const WordVectors vectors = word_vectors();
  return trial.time_script(fmt::format("{} {} {} {} {} {}", python_peer("sparse_top"), kTop,
                                       file_of("starts", vectors.shared.starts.read()),
                                       file_of("indices", vectors.shared.indices.read()),
                                       file_of("values", vectors.shared.values.read()),
                                       file_of("squares", vectors.squares.read())));
}

Answer time_clustering(Trial& trial, Engine& engine, const ClusterOptions& options) {
  ClusterReport report;
  time_change(
      trial, engine, [&] { report = engine.cluster(options); },
      [](const Engine& /*engine*/) { return Answer{}; });
  require(report.classes == options.classes, "there are as many classes as asked for");
  trial.rate(report.words, "words");
  return {};
}

Answer cluster_by_means(Trial& trial) {
  return time_clustering(trial, with_sections(), {.vectors = kByConnectors});
}

Answer exchange_classes(Trial& trial) {
  return time_clustering(trial, with_adjacent_pairs(), {.method = ClusterMethod::exchange});
}

Answer make_dense_vectors(Trial& trial) {
  const Engine& engine = counted();
  DenseVectors vectors;
  trial.time([&] { vectors = engine.word_vectors(); });
  trial.rate(vectors.words.size(), "words");
  return {};
}

SymmetricMatrix ppmi_matrix() {
  std::vector<WordId> words;
  for (std::uint32_t id = 0; const Word& word : counted().words()) {
    if (word.count >= DenseVectorOptions().min_count) words.push_back(WordId{id});
    ++id;
  }
  return ppmi_among(counted().core().workspace(), words);
}

Answer decompose(Trial& trial) {
  const SymmetricMatrix matrix = ppmi_matrix();
  gpu::Device& device = counted().core().device();
  std::vector<double> values;
  trial.time([&] {
    values = find_singular_vectors(device, matrix, kDimensions, 1, {}).values;
    device.finish();
  });
  return {values.size(), std::accumulate(values.begin(), values.end(), 0.0)};
}

Answer decompose_by_pytorch(Trial& trial) {
  const SymmetricMatrix matrix = ppmi_matrix();
  gpu::Device& device = counted().core().device();
  return trial.time_script(fmt::format("{} {} {} {} {}", python_peer("lowrank_svd"), kDimensions,
                                       file_of("starts", device.download(matrix.starts)),
                                       file_of("indices", device.download(matrix.indices)),
                                       file_of("values", device.download(matrix.values))));
}

Answer merge_senses(Trial& trial) {
  Engine& engine = with_sections();
  const double total = engine.info().section_total;
  ClusterReport report;
  const Answer answer = time_change(
      trial, engine,
      [&] { report = engine.cluster({.classes = 100, .method = ClusterMethod::senses}); },
      [](const Engine& merged) {
        return Answer{0, merged.info().section_total};
      });
  require(answer.sum == total, "the total is conserved");
  trial.rate(report.iterations, "merges");
  return answer;
}

// Rows in groups of 16 around a common centre, so that the threshold falls in a gap.
std::vector<float> grouped_rows() {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  std::vector<float> centre(kDenseColumns), values;
  for (std::size_t row = 0; row < kDenseRows; ++row) {
    if (row % 16 == 0) std::ranges::generate(centre, [&] { return normal(random); });
    for (const float value : centre) values.push_back(value + normal(random));
  }
  return values;
}

Answer dense_cosine(Trial& trial) {
  const std::vector<float> values = grouped_rows();
  const Engine engine = Engine::in_memory();
  std::vector<RowSimilarity> found;
  trial.time([&] {
    found = engine.dense_cosine({values, kDenseColumns}, {.threshold = kDenseThreshold});
  });
  trial.floor({.bus_bytes = 4.0 * values.size()});
  return answer_of_scores(found);
}

Answer dense_cosine_by_blas(Trial& trial) {
  return trial.time_script(fmt::format("{} {} {} {}", python_peer("dense_cosine"), kDenseColumns,
                                       kDenseThreshold, file_of("matrix", grouped_rows())));
}

}  // namespace

Rows similarity_rows() {
  return {{"similar/vectors", "Word vectors from sections", make_vectors},
          {.name = "similar/one",
           .work = "Top 10 similar for a further word",
           .ours = similar_to_one,
           .runs = 20},
          {"similar/all", "Top 10 similar for every word seen 20 times", similar_to_all,
           on_gpu() ? "CuPy with cuSPARSE" : "SciPy, all cores", similar_by_sparse_product},
          {"vectors/all", "Dense vectors from pairs, 100 dimensions", make_dense_vectors},
          {"vectors/svd", "Their SVD alone", decompose, "PyTorch's svd_lowrank",
           decompose_by_pytorch, 0, 0.01},
          {"cluster/exchange", "Exchange, 45 classes", exchange_classes},
          {"cluster/kmeans", "Word vectors and k-means, 45 classes", cluster_by_means},
          {"cluster/senses", "100 merges by `senses`", merge_senses, "", {}, 1},
          {"dense", "Dense cosine, 2,048 × 4,096, from and to the host", dense_cosine,
           on_gpu() ? "PyTorch with cuBLAS, fp32" : "NumPy, fp32", dense_cosine_by_blas, 5, 1e-5}};
}

}  // namespace sheaf::bench
