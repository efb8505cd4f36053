#include "bench/workload.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <cmath>

#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

std::filesystem::path path_in(const char* variable) {
  const char* path = std::getenv(variable);
  require(path != nullptr, fmt::format("${} names the workload; see bench/run", variable));
  return path;
}

void add_pair(Answer& answer, std::uint64_t left, std::uint64_t right, const Pair& pair) {
  answer.exact += digest_of(std::array{left, right, std::bit_cast<std::uint64_t>(pair.count)});
  if (!std::isnan(pair.mi)) answer.sum += std::abs(pair.mi);
}

Engine with_the_corpus_counted(Engine engine) {
  engine.count(corpus().sentences());
  engine.compute_mi();
  finish(engine);
  return engine;
}

}  // namespace

std::filesystem::path tokenized_text() { return path_in("TOKENIZED"); }
std::filesystem::path raw_text() { return path_in("NOVELS"); }

const Corpus& corpus() {
  static const Corpus loaded = [] {
    Corpus read;
    Vocabulary vocabulary;
    tokenize_files({tokenized_text()}, {.tokenized = true}, [&](auto tokens) {
      for (const std::string_view token : tokens) read.tokens.push_back(vocabulary.intern(token));
      read.lengths.push_back(tokens.size());
    });
    for (const auto& entry : vocabulary.entries()) read.words.push_back(entry.text);
    return read;
  }();
  return loaded;
}

Engine engine_with_words(const std::filesystem::path& store, const OpenOptions& options) {
  Engine engine = store.empty() ? Engine::in_memory(options) : Engine::open(store, options);
  engine.intern_words(corpus().words);
  return engine;
}

Engine counted_engine(const std::filesystem::path& store) {
  return with_the_corpus_counted(engine_with_words(store));
}

Engine& counted() {
  static Engine engine = counted_engine();
  return engine;
}

const std::vector<Pair>& counted_pairs() {
  static const std::vector<Pair> pairs = all_pairs(counted());
  return pairs;
}

const Parses& planar_parses() {
  static const Parses parses = counted().parse(corpus().sentences(), {ParseMethod::planar});
  return parses;
}

Engine& with_sections() {
  static Engine engine = [] {
    Engine made = engine_with_words();
    made.count_linked_sections(corpus().sentences(), planar_parses().view());
    finish(made);
    return made;
  }();
  return engine;
}

Engine& with_adjacent_pairs() {
  static Engine engine = [] {
    Engine made = engine_with_words();
    made.set_rules({.adjacent = true});
    return with_the_corpus_counted(std::move(made));
  }();
  return engine;
}

void and_take_back(Engine& engine, const Trial::Work& change) {
  struct Undo {};
  try {
    engine.atomically([&] {
      change();
      throw Undo{};
    });
  } catch (const Undo&) {
    return;
  }
}

Answer time_change(Trial& trial, Engine& engine, const Trial::Work& change,
                   const std::function<Answer(const Engine&)>& answer) {
  std::optional<Answer> found;
  trial.time_by_its_own_clock([&] {
    double seconds = 0;
    and_take_back(engine, [&] {
      seconds = seconds_of([&] {
        change();
        finish(engine);
      });
      if (!found) found = answer(engine);
    });
    return seconds;
  });
  return found.value_or(Answer{});
}

void finish(const Engine& engine) {
  engine.core().read([&] { engine.core().workspace().device.finish(); });
}

bool on_gpu() {
  static const bool is_gpu = Engine::in_memory().device().is_gpu;
  return is_gpu;
}

ProfileStep sum_of_steps(const Engine& engine, std::string_view prefix) {
  ProfileStep sum;
  for (const ProfileStep& step : engine.profile()) {
    if (!step.name.starts_with(prefix)) continue;
    sum.seconds += step.seconds;
    sum.bytes += step.bytes;
  }
  return sum;
}

std::vector<Pair> all_pairs(const View& store) {
  std::vector<Pair> pairs;
  pairs.reserve(store.info().pairs);
  store.scan_pairs([&](auto batch) { pairs.insert(pairs.end(), batch.begin(), batch.end()); });
  return pairs;
}

Answer answer_of_pairs(std::span<const Pair> pairs) {
  Answer answer;
  for (const Pair& pair : pairs) add_pair(answer, index_of(pair.left), index_of(pair.right), pair);
  return answer;
}

Answer pairs_by_text(const View& store) {
  std::vector<std::uint64_t> hashes;
  for (const Word& word : store.words()) hashes.push_back(digest_of(word.text));
  Answer answer;
  for (const Pair& pair : all_pairs(store)) {
    add_pair(answer, hashes[index_of(pair.left)], hashes[index_of(pair.right)], pair);
  }
  return answer;
}

std::uint64_t digest_of_bytes(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace sheaf::bench
