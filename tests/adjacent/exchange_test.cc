// Classes by exchange, against the likelihood as its definition reads.

#include <set>

#include "engine/stages/cluster/bigram_model.h"
#include "tests/adjacent/fixture.h"

namespace sheaf::test {
namespace {

using ClassOf = std::map<std::string, std::string>;  // By label. The edge, "", is in the class "".

ClassOf classes_in(const View& view) {
  const std::vector<std::string> labels = labels_in(view);
  ClassOf classes{{"", ""}};
  for (const Membership& member : view.memberships()) {
    classes[labels[index_of(member.word)]] = labels[index_of(member.word_class)];
  }
  return classes;
}

double plain_likelihood(const Bigrams& bigrams, const ClassOf& classes) {
  Bigrams pairs;
  std::map<std::string, double> rows, columns;
  for (const auto& [words, count] : bigrams) {
    const std::pair pair(classes.at(words.first), classes.at(words.second));
    pairs[pair] += count;
    rows[pair.first] += count;
    columns[pair.second] += count;
  }
  const auto sum = [](const auto& counts) {
    double terms = 0;
    for (const auto& [key, count] : counts) terms += count * std::log(count);
    return terms;
  };
  return sum(pairs) - sum(rows) - sum(columns);
}

class Exchange : public InBothShapes {
 protected:
  Engine counted(std::size_t sentences, std::size_t words) {
    Engine engine = with_adjacent_pairs(GetParam());
    numbered_words(engine, words);
    text = random_text(random, sentences, words, 10);
    engine.count(text);
    bigrams.clear();
    add_bigrams(bigrams, text, labels_in(engine), /*with_edges=*/true);
    return engine;
  }

  Text text;
  Bigrams bigrams;
};

INSTANTIATE_TEST_SUITE_P(, Exchange, ::testing::Bool(), name_of_shape);

TEST_P(Exchange, EachMoveAndEachMergeIsWeighedAsInThePlainModel) {
  const std::uint32_t open = simulated_device() ? 3 : 9;
  const Engine engine = simulated_device() ? counted(6, 5) : counted(100, 30);
  const Workspace space = engine.core().workspace();
  const Neighbours neighbours = list_neighbours(space);
  const std::vector<std::string> labels = labels_in(engine);
  const auto likelihood_of = [&](const Classes& classes) {
    ClassOf named{{"", ""}};
    for (std::size_t rank = 0; rank < classes.size(); ++rank) {
      named[labels[index_of(neighbours.words[rank])]] = std::to_string(classes[rank]);
    }
    return plain_likelihood(bigrams, named);
  };

  BigramModel model(space.device, neighbours, open);
  Classes classes(neighbours.size());
  for (auto& number : classes) number = kernels::kWaitingClass + random() % (open + 1);
  model.assign(classes, model.end());
  const double before = likelihood_of(classes);
  ASSERT_NEAR(model.likelihood(), before, 1e-8);
  for (const auto& [gain, a, b] : model.weigh_merges()) {
    Classes merged = classes;
    std::ranges::replace(merged, b, a);
    ASSERT_NEAR(gain, likelihood_of(merged) - before, 1e-8);
  }

  // In one step, each word chooses as if it alone moved.
  model.sweep(0, classes.size(), 1);
  const Classes chosen = model.classes();
  ASSERT_NEAR(model.likelihood(), likelihood_of(chosen), 1e-8);
  for (std::size_t word = 0; word < classes.size(); ++word) {
    Classes moved = classes;
    double best = -INFINITY;
    for (moved[word] = kernels::kFirstOpenClass; moved[word] < model.end(); ++moved[word]) {
      best = std::max(best, likelihood_of(moved));
    }
    moved[word] = chosen[word];
    ASSERT_NEAR(likelihood_of(moved), best, 1e-4);
  }
}

TEST_P(Exchange, NeverEndsBelowWhereItBeganAndReportsTheTrueLikelihood) {
  for (const auto [sentences, words, count] :
       {std::array{3U, 6U, 2U}, {40, 20, 1}, {60, 50, 7}, {300, 400, 20}, {6000, 9000, 5}}) {
    Engine engine = counted(sentences, words);
    for (std::uint64_t seed = 1; seed <= (words < 100 ? 3 : 1); ++seed) {
      const ClusterReport report = engine.cluster({.classes = count, .seed = seed});
      EXPECT_EQ(report.classes, count);
      EXPECT_EQ(report.words, std::set(text.tokens.begin(), text.tokens.end()).size());
      EXPECT_NEAR(*report.likelihood, plain_likelihood(bigrams, classes_in(engine)), 1e-6);
      EXPECT_GE(*report.likelihood, *report.first_likelihood);
    }
  }
}

TEST_P(Exchange, EndsWhereNoSingleMoveGains) {
  Engine engine = counted(80, 40);
  const double reached = *engine.cluster({.classes = 4}).likelihood;
  const ClassOf classes = classes_in(engine);
  for (const auto& [word, own] : classes) {
    for (const char* other : {"class:1", "class:2", "class:3", "class:4"}) {
      ClassOf moved = classes;
      if (!word.empty()) moved[word] = other;
      EXPECT_LE(plain_likelihood(bigrams, moved), reached + 1e-4);
    }
  }
}

TEST_P(Exchange, RepeatsForASeedInTheOtherShapeWithOtherIds) {
  Engine engine = counted(1500, 1500);
  engine.cluster({.classes = 12, .seed = 4});

  Engine other = with_adjacent_pairs(!GetParam(), {.device_memory = 2 << 20});
  other.intern_words({{"w700", "w30", "never counted"}});
  const std::vector<WordId> ids = numbered_words(other, 1500);
  for (WordId& token : text.tokens) token = ids[index_of(token)];
  other.count(text);
  other.cluster({.classes = 12, .seed = 4});
  EXPECT_TRUE(classes_in(other) == classes_in(engine));
  other.cluster({.classes = 12, .seed = 5});
  EXPECT_FALSE(classes_in(other) == classes_in(engine));
}

TEST_P(Exchange, FindsTheClassesOfAGrammarAndKeepsTheirNames) {
  Engine engine = with_adjacent_pairs(GetParam());
  engine.count_text(grammar_lines(1, 200), {.tokenized = true});
  engine.cluster({.classes = 5});
  const ClassOf first = classes_in(engine);
  std::map<std::string, std::string> members;
  for (const auto& [word, name] : first) members[name] += word + ' ';
  EXPECT_THAT(members, ::testing::SizeIs(6));
  for (const char* words : {"a the ", "big old red ", "bird cat dog man ", "bit fed saw ", ". "}) {
    EXPECT_THAT(members, ::testing::Contains(::testing::Pair(::testing::_, words)));
  }

  // By frequency alone, the adjectives would now pass the verbs.
  std::string more;
  for (int i = 0; i < 100; ++i) more += "the green dog saw a green cat .\n";
  engine.count_text(more, {.tokenized = true});
  EXPECT_TRUE(engine.info().classes_stale);
  engine.cluster({.classes = 5, .seed = 2});
  ClassOf expected = first;
  expected["green"] = first.at("big");
  EXPECT_EQ(classes_in(engine), expected);
  EXPECT_FALSE(engine.info().classes_stale);
}

TEST_P(Exchange, GivesAsManyClassesAsTheWordsAllow) {
  Engine engine = with_adjacent_pairs(GetParam());
  EXPECT_TRUE(throws(ErrorCode::not_ready, "no words", [&] { engine.cluster(); }));
  engine.count_text("a\nb\nc\nd\ne\nf\n", {.tokenized = true});  // Nothing tells them apart.
  for (const std::uint32_t count : {4U, 6U, 45U, UINT32_MAX}) {
    const ClusterReport report = engine.cluster({.classes = count});
    EXPECT_EQ(report.words, 6);
    EXPECT_EQ(report.classes, std::min(count, 6U));
  }
}

}  // namespace
}  // namespace sheaf::test
