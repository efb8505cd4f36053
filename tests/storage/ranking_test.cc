// A ranking computes the MI that is missing or dirty, on the device for an engine and on the host
// for a Reader.
#include <cmath>
#include <random>

#include "sheaf/engine.h"
#include "tests/support/support.h"

namespace sheaf {
namespace {

auto ranking_of(const View& store, WordId word = kNoWord) {
  std::vector<std::tuple<WordId, WordId, double>> ranked;
  for (const Pair& pair : store.strongest_pairs({.word = word, .top = SIZE_MAX})) {
    ranked.emplace_back(pair.left, pair.right, pair.mi);
  }
  return ranked;
}

TEST(Ranking, HasTheBitsOfADirtyPassAndStoresNothing) {
  for (const bool unordered : {false, true}) {
    const test::TempDir dir;
    Engine engine = Engine::open(dir.path());
    engine.set_rules({.unordered = unordered});
    std::vector<std::string> texts(80);
    for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = std::to_string(i);
    const auto words = engine.intern_words(texts);
    std::mt19937_64 random(1);
    const auto add_some = [&] {
      std::vector<Pair> pairs(1000);
      for (Pair& pair : pairs) {
        pair = {words[random() % 40], words[40 + random() % 40], std::exp2(random() % 400 / 10.0)};
      }
      engine.add_pairs(pairs);
    };
    add_some();
    engine.compute_mi(MiPass::all);
    add_some();
    const auto on_the_device = ranking_of(engine);
    engine.checkpoint();
    const auto on_the_host = ranking_of(Reader::open(dir.path()));
    for (const WordId word : {words[0], words[39], words[40], words[79]}) {
      auto expected = on_the_host;
      std::erase_if(expected,
                    [&](auto pair) { return get<0>(pair) != word && get<1>(pair) != word; });
      EXPECT_GT(expected.size(), 10);
      EXPECT_EQ(ranking_of(engine, word), expected);
      EXPECT_EQ(ranking_of(Reader::open(dir.path()), word), expected);
    }
    EXPECT_GT(engine.compute_mi(MiPass::dirty), 500);
    EXPECT_EQ(on_the_device, ranking_of(engine));
    EXPECT_EQ(on_the_host, ranking_of(engine));
  }
}

}  // namespace
}  // namespace sheaf
