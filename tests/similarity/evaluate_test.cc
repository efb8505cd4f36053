#include "sheaf/evaluate.h"

#include <fmt/format.h>

#include <cmath>

#include "tests/similarity/model.h"

namespace sheaf::test {
namespace {

struct Token {
  std::string form, tag;
  int head;
};

std::string conllu(const std::vector<Token>& tokens) {
  std::string text;
  int id = 0;
  for (const auto& [form, tag, head] : tokens) {
    text += fmt::format("{}\t{}\t_\t{}\t_\t_\t{}\t_\t_\t_\n", ++id, form, tag, head);
  }
  return text + "\n";
}

class Treebank : public ::testing::Test {
 protected:
  Treebank() { engine.set_rules({.letter_case = Case::lower}); }

  TreebankReport evaluate(const std::string& text, const TreebankOptions& options = {}) {
    return evaluate_treebank(engine, {folder.write("gold.conllu", text)}, options);
  }

  const TempDir folder;
  Engine engine = Engine::in_memory();
  const std::vector<WordId> words =
      engine.intern_words(std::vector<std::string>{"the", "old", "cat", "sat"});
  // The comma stands between "cat" and its head.
  const std::string gold = conllu({{"The", "DET", 3},
                                   {"old", "ADJ", 3},
                                   {"cat", "NOUN", 4},
                                   {",", "PUNCT", 5},
                                   {"sat", "VERB", 0}}) +
                           conllu({{"!", "PUNCT", 0}}) +
                           conllu({{"dog", "NOUN", 2}, {"SAT", "VERB", 0}});
};

TEST_F(Treebank, ScoresLinksBesideTheChainAndARandomTree) {
  engine.add_pairs_with_mi(
      std::vector<Pair>{{words[0], words[2], 1, 9}, {words[1], words[2], 1, 5}});
  const TreebankReport report = evaluate(gold);
  EXPECT_EQ(report.sentences, 3);
  EXPECT_FALSE(report.classes);
  ASSERT_TRUE(report.attachment);
  EXPECT_EQ(report.attachment->links, 4);
  EXPECT_EQ(report.attachment->parsed, 100);
  EXPECT_EQ(report.attachment->precision, 100);
  EXPECT_EQ(report.attachment->chain, 75);
  EXPECT_EQ(report.attachment->random, 100 * (3 * 0.5 + 1) / 4);

  EXPECT_EQ(evaluate(gold, {{.penalty = 100}}).attachment->parsed, 75);
  EXPECT_DOUBLE_EQ(evaluate(gold, {{ParseMethod::pmfg}}).attachment->precision, 100.0 * 4 / 7);
}

TEST_F(Treebank, ScoresStrongestClassesWithOneMoreForTheRest) {
  const auto c = engine.intern_classes(std::vector<std::string>{"before", "after"});
  engine.set_memberships(std::vector<Membership>{
      {words[0], c[0]}, {words[1], c[0]}, {words[3], c[0], 0.5}, {words[3], c[1]}});
  // {DET, ADJ}, {VERB, VERB} and the rest, {NOUN, NOUN}: each tag is in one class.
  const double classes = std::log2(3), tags = classes + 1.0 / 3;
  for (int round = 0; round < 2; ++round) {
    const TreebankReport report = evaluate(gold);
    EXPECT_FALSE(report.attachment);
    ASSERT_TRUE(report.classes);
    EXPECT_EQ(std::tuple(report.classes->tokens, report.classes->covered, report.classes->classes),
              std::tuple(6, 4, 2));
    EXPECT_DOUBLE_EQ(report.classes->many_to_one, 100.0 * 5 / 6);
    EXPECT_NEAR(report.classes->v_measure, 100 * 2 * classes / (classes + tags), 1e-9);
    if (round == 0) engine.substitute();
    engine.set_memberships({});
  }
}

TEST_F(Treebank, NeedsWordsAndSomethingLearned) {
  EXPECT_TRUE(throws(ErrorCode::not_ready, "learn()", [&] { evaluate(gold); }));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "no words", [&] { evaluate("# nothing\n"); }));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "gold.conllu:1", [&] { evaluate("plain text\n"); }));
}

class Ratings : public ::testing::Test {
 protected:
  Ratings() {
    engine.set_rules({.letter_case = Case::lower});
    add_vectors(engine, {"cat", "dog", "car", "sky"}, {{4, 1, 0}, {3, 1, 0}, {1, 3, 0}, {0, 0, 1}});
  }

  RatingReport evaluate(std::string_view text, Measure measure = Measure::cosine) {
    return evaluate_similarity(engine, {folder.write("ratings", text)}, {kPlain, measure});
  }

  const TempDir folder;
  Engine engine = Engine::in_memory();
};

TEST_F(Ratings, ReadTheSameHoweverTheyWereSaved) {
  for (const char* text : {
           "cat dog 9.5\ncat car 1\ncat sky 2\ndog yak 5\n",
           "word1 word2 score\ncat-n dog-n 9.5\ncat-n car-v 1\ncat-j sky-n 2\ndog-n yak-n 5",
           "\uFEFFW 1,W 2,Mean\r\nCat,Dog,9.5\r\n\r\nCAT,CAR,1\r\n,,\r\ncat,sky,2\r\ndog,yak,5",
           "Pets\r\ra;b;c\rcat;dog;9,5\rcat;car;1\ra;b;c\rcat;sky;2\rdog;yak;5\r",
           "Rated in 2014\na b c\ncat  dog  9.5\ncat  car  1\n# more\ncat  sky  2\ndog  yak  5\n",
           ("a\tb\tPOS\tmean\tSD\ncat\tdog\tN\t9.5\t0\ncat\tcar\tN\t1\t9\ncat\tsky\tN\t2\t1\n"
            "dog\tsea yak\tN\t5\t0\n"),
           ",a,b,c\n0,\"cat\",\"dog\",\"9,5\"\n1,cat,car,1\n2,cat,sky,2\n3,dog,yak,5\n",
           "Word 1,Word 2,Mean,1,2\ncat,dog,9.5,1,1\ncat,car,1,9,9\ncat,sky,2,5,5\ndog,yak,5,2,2\n",
           ",similarity,word1,word2\n0,9.5,cat,dog\n1,1,cat,car\n2,2,cat,sky\n3,5,dog,yak\n",
           "Words,,Rated\na,b,c\ncat,dog,9.5\ncat,car,1\ncat,sky,2\ndog,yak,5\n",
           "Pets by likeness\nword1 word2 score\ncat dog 9.5\ncat car 1\ncat sky 2\ndog yak 5\n",
           "0,1,2\ncat,dog,9.5\ncat,car,1\ncat,sky,2\ndog,yak,5\n",
           "w1 w2 sd score\n1 cat dog 0 9.5\n2 cat car 9 1\n3 cat sky 1 2\n4 dog yak 0 5\n",
           "c|a|b\n9.5|cat|dog\n1|cat|car\n2|cat|sky\n5|dog|yak\n",
       }) {
    const RatingReport report = evaluate(text);
    EXPECT_EQ(std::tuple(report.pairs, report.covered, report.spearman), std::tuple(4, 3, 0.5))
        << text;
  }
}

TEST_F(Ratings, ThatAreEqualShareARank) {
  EXPECT_DOUBLE_EQ(*evaluate("cat cat 5\ncat dog 5\ncat car 1\n").spearman, std::sqrt(0.75));
  EXPECT_DOUBLE_EQ(*evaluate("cat sky 1\ndog sky 2\ncat dog 3\n", Measure::mi).spearman,
                   std::sqrt(0.75));
  EXPECT_FALSE(evaluate("cat dog 5\ncat car 5\n").spearman);
  EXPECT_FALSE(evaluate("yak gnu 5\n").spearman);
}

TEST_F(Ratings, ThatAreBrokenAreNamedByLine) {
  EXPECT_TRUE(
      throws(ErrorCode::bad_input, "ratings:3", [&] { evaluate("cat dog 5\n\ncat car\n"); }));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "ratings:3",
                     [&] { evaluate("cat dog 5\ncat sky 1\ncat car nan\ndog car 2\n"); }));
  for (const std::string rating : {"n/a", "", "NaN"}) {
    const std::string shown = rating.empty() ? "'cat,dog,' is not" : "'" + rating + "' stands";
    EXPECT_TRUE(throws(ErrorCode::bad_input, "ratings:2: " + shown,
                       [&] { evaluate("a,b,c\ncat,dog," + rating + "\ncat,car,1\n"); }));
  }
  EXPECT_TRUE(throws(ErrorCode::bad_input, "no ratings", [&] { evaluate("cat dog\n"); }));
}

}  // namespace
}  // namespace sheaf::test
