// The parsers, beside their definitions in plain C++ and Boost's planarity test.

#include <random>

#include "bench/harness.h"
#include "tests/support/boost_planarity.h"
#include "tests/support/parse_model.h"

namespace sheaf::bench {
namespace {

struct Text {
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> lengths;

  Sentences sentences() const { return {tokens, lengths}; }
};

// The sentences that `wanted` picks by their place and their length.
Text select(Sentences from, const std::function<bool(std::size_t, std::uint32_t)>& wanted) {
  Text text;
  const WordId* tokens = from.tokens.data();
  for (std::size_t i = 0; i < from.lengths.size(); tokens += from.lengths[i++]) {
    if (!wanted(i, from.lengths[i])) continue;
    text.tokens.insert(text.tokens.end(), tokens, tokens + from.lengths[i]);
    text.lengths.push_back(from.lengths[i]);
  }
  return text;
}

// Finds a pair by binary search in its left word's row.
test::PairMi rows_of_mi(const Engine& engine) {
  std::vector<std::vector<WordId>> rights(corpus().words.size());
  std::vector<std::vector<double>> mi(rights.size());
  engine.scan_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      rights[index_of(pair.left)].push_back(pair.right);
      mi[index_of(pair.left)].push_back(pair.mi);
    }
  });
  return [rights = std::move(rights), mi = std::move(mi)](WordId left, WordId right) {
    const std::vector<WordId>& row = rights[index_of(left)];
    const auto found = std::ranges::lower_bound(row, right);
    return found != row.end() && *found == right ? mi[index_of(left)][found - row.begin()] : kNoMi;
  };
}

std::vector<Link> links_of_every(std::size_t stride, const Parses& parses) {
  std::vector<Link> links;
  const Link* next = parses.links.data();
  for (std::size_t i = 0; i < parses.counts.size(); next += parses.counts[i++]) {
    if (i % stride == 0) links.insert(links.end(), next, next + parses.counts[i]);
  }
  return links;
}

// The peer takes `sample` sentences, evenly spaced.
void compare(const std::string& title, ParseMethod method, Sentences sentences,
             std::size_t sample) {
  const Engine engine = counted_engine();
  Parses ours;
  const double seconds = median_seconds(
      on_gpu() ? 5 : 1, [&] { ours = engine.parse(sentences, {method}); }, [&] { ours = {}; });
  print_profile(engine, title);

  const std::size_t stride = sentences.lengths.size() / sample + 1;
  const Text part = select(sentences, [&](std::size_t i, auto) { return i % stride == 0; });
  const test::PairMi mi = rows_of_mi(engine);
  Parses theirs;
  const double peer_seconds = seconds_of(
      [&] { theirs = test::model_parses(part.sentences(), mi, {method}, test::boost_is_planar); });
  require(links_of_every(stride, ours) == theirs.links, "the links are the peer's");
  report({title,
          seconds,
          double(sentences.lengths.size()),
          "sentences",
          method == ParseMethod::pmfg ? "Boost for each link, one core" : "sort and keep, one core",
          peer_seconds,
          double(part.lengths.size()),
          {.bus_bytes = double(sentences.tokens.size_bytes() + sizeof(Link) * ours.links.size())}});
}

BENCHMARK(planar) { compare("`planar` parse", ParseMethod::planar, corpus().sentences(), 20'000); }
BENCHMARK(mst) { compare("`mst` parse", ParseMethod::mst, corpus().sentences(), 20'000); }
BENCHMARK(mpg) { compare("`mpg` parse", ParseMethod::mpg, corpus().sentences(), 20'000); }

BENCHMARK(pmfg) {
  const std::size_t stride = on_gpu() ? 1 : 20;
  const Text text = select(corpus().sentences(), [&](std::size_t i, std::uint32_t length) {
    return i % stride == 0 && length >= 3 && length <= 64;
  });
  compare("`pmfg` parse, 3 to 64 tokens", ParseMethod::pmfg, text.sentences(), 200);
}

BENCHMARK(one_pmfg) {
  constexpr std::uint32_t kLength = 5;
  std::vector<double> scores(kLength * kLength);
  std::ranges::generate(scores, std::mt19937(1));
  const auto score = [&](std::uint32_t a, std::uint32_t b) { return scores[a * kLength + b]; };
  const Engine engine = Engine::in_memory(open_options());
  std::vector<Link> ours;
  std::vector<Link> theirs;
  const double seconds =
      median_seconds(1001, [&] { ours = engine.parse_scores(scores, kLength, ParseMethod::pmfg); });
  const double peer_seconds = median_seconds(1001, [&] {
    theirs = test::model_parse(kLength, score, ParseMethod::pmfg, test::boost_is_planar);
  });
  print_profile(engine, "one pmfg");
  require(ours == theirs, "the links are the peer's");
  report({.work = "One 5-word `pmfg` from a matrix",
          .seconds = seconds,
          .peer = "Boost for each link, one core",
          .peer_seconds = peer_seconds});
}

}  // namespace
}  // namespace sheaf::bench
