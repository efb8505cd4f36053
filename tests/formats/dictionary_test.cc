// Link Grammar's own parser is the judge.
#include <fmt/format.h>

#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

// The sections of sentences in which each word links to the next.
Counts chains(const std::vector<Labels>& sentences, double count = 2) {
  Counts sections;
  for (const Labels& words : sentences) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      Labels section = {words[i]};
      if (i > 0) section.push_back(words[i - 1] + '-');
      if (i + 1 < words.size()) section.push_back(words[i + 1] + '+');
      sections[section] += count;
    }
  }
  return sections;
}

class Dictionary : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (std::system("command -v link-parser >/dev/null") != 0) GTEST_SKIP() << "no link-parser";
  }

  formats::Report write(const fs::path& store) {
    return formats::export_store(store, {.format = GetParam(), .output = dir_ / "grammar"});
  }
  formats::Report write(const Content& content) {
    return write(make_store(dir_ / "store", content));
  }

  // For each sentence, how many words its best parse leaves unlinked.
  std::vector<int> unlinked_words(const Labels& sentences) {
    std::string input;
    for (const std::string& sentence : sentences) input += ' ' + sentence + '\n';
    dir_.write("in", input);
    const std::string command =
        fmt::format("cd '{}' && link-parser ./grammar -graphics=0 -spell=0 <in >out 2>&1",
                    dir_.path().string());
    EXPECT_EQ(std::system(command.c_str()), 0);
    const std::string out = read_file(dir_ / "out");
    EXPECT_THAT(out, ::testing::Not(::testing::ContainsRegex("Error|Warning: Word")));
    std::vector<int> unlinked;
    for (std::size_t at = 0; (at = out.find("UNUSED=", at)) != out.npos;) {
      unlinked.push_back(std::stoi(out.substr(at += 7)));
    }
    return unlinked;
  }

  TempDir dir_;
};

TEST_P(Dictionary, ParsesTheSentencesThatItWasLearnedFrom) {
  const Labels sentences = {"the big cat sees a dog .", "a dog sleeps .", "the cat sees the cat ."};
  std::string text;
  for (const std::string& sentence : sentences) text += fmt::format("{0}\n{0}\n", sentence);
  const Paths corpus = {dir_.write("corpus", text)};
  const FileOptions files = {.text = {.tokenized = true, .rules = {.wall = true}}};
  Engine engine = Engine::open(dir_ / "store");
  engine.count_files(corpus, files);
  engine.count_sections_in_files(corpus, {.files = files, .parse = {.method = ParseMethod::mpg}});
  engine.close();
  write(dir_ / "store");
  EXPECT_EQ(unlinked_words(sentences), (std::vector{0, 0, 0}));
  EXPECT_EQ(unlinked_words({"a dog zebra sleeps ."}), std::vector{1});
}

TEST_P(Dictionary, ClassesGeneraliseBeforeAndAfterSubstitution) {
  // No section is seen twice until its words are mapped.
  write({.sections = chains({{"the", "cat", "runs"}, {"a", "dog", "runs"}}, 1),
         .memberships = {{{"the", "class:d"}, 1},
                         {{"a", "class:d"}, 1},
                         {{"cat", "class:d"}, 0.2},
                         {{"cat", "class:n"}, 0.8},
                         {{"dog", "class:n"}, 1}}});
  EXPECT_EQ(unlinked_words({"a cat runs", "the dog runs"}), (std::vector{0, 0}));

  Engine engine = Engine::open(dir_ / "store");
  engine.substitute();
  engine.close();
  EXPECT_EQ(write(dir_ / "store").words, 5);
  EXPECT_EQ(unlinked_words({"a cat runs", "the dog runs"}), (std::vector{0, 0}));
}

TEST_P(Dictionary, KeepsAWordsSensesApart) {
  Content content = {.sections = chains({{"the", "class:n", "fell"}, {"i", "saw", "it"}})};
  for (const char* word : {"cat", "saw"}) {
    content.memberships[{word, "class:n"}] = 1;
    content.senses.insert({word, "class:n"});
  }
  EXPECT_EQ(write(content).words, 6);
  EXPECT_EQ(unlinked_words({"the cat fell", "the saw fell", "i saw it"}), (std::vector{0, 0, 0}));
  EXPECT_THAT(unlinked_words({"i cat it"}), ::testing::Not(::testing::Contains(0)));
}

TEST_P(Dictionary, AwkwardWordsAndAnEmptiedClassDoNotBreakIt) {
  Labels parsable = {"e.g", "e.g.x", "a@b.c", ".",  "...",   "\"",   "say\"so", "a\\", "(",
                     ";",   ":",     "%",     "or", "don't", "=1+1", "猫",      "a_b", "_a_"};
  const Labels only_in_sqlite = {"/x", "/", "#define", "#include", "a\":b", "a\";b", "ab_", "a__b"};
  const Labels never_a_token = {"New York", "two\nlines", std::string(300, 'x')};
  const Labels reserved = {"RIGHT-WALL", "LEFT-WALL", "<UNKNOWN-WORD>"};
  std::vector<Labels> sentences;
  for (const Labels& words : {parsable, only_in_sqlite, never_a_token, reserved}) {
    for (const std::string& word : words) sentences.push_back({"go", word});
  }
  Content content = {.sections = chains(sentences), .memberships = {{{"rare", "class:gone"}, 1}}};
  content.sections[{"rare", "go-"}] = 1;
  content.sections[{"class:nobody", "go-"}] = 2;

  const bool sqlite = GetParam() == "link-grammar-sqlite";
  const formats::Report report = write(content);
  EXPECT_EQ(report.skipped.at("words that the dictionary cannot hold"), sqlite ? 3 : 14);
  EXPECT_EQ(report.skipped.at("words without a disjunct"), 1);
  if (sqlite) parsable.insert(parsable.end(), only_in_sqlite.begin(), only_in_sqlite.end());
  for (std::string& word : parsable) word.insert(0, "go ");
  EXPECT_EQ(unlinked_words(parsable), std::vector(parsable.size(), 0));
}

TEST_P(Dictionary, ItsDearestRuleIsUsedUnasked) {
  // `a` seldom links to `y`, and much else does: that rule's MI is below -7.
  Counts sections = chains({{"a", "x"}, {"b", "y"}}, 1000);
  sections.merge(Counts{{{"a", "y+"}, 2}, {{"y", "a-"}, 2}});
  write({.sections = sections});
  EXPECT_EQ(unlinked_words({"a y"}), std::vector{0});
}

TEST_P(Dictionary, ItsThresholdFollowsTheSizeOfTheStore) {
  Counts sections = chains({{"a", "x"}}, 5e6);
  sections.merge(chains({{"b", "y"}}, 30));
  sections.merge(chains({{"c", "z"}}, 29));
  EXPECT_EQ(write({.sections = sections}).sections, 4);
}

TEST_P(Dictionary, NeedsSectionsThatReachTheThreshold) {
  EXPECT_TRUE(throws(ErrorCode::not_ready, "needs sections", [&] { write(Content{}); }));
  EXPECT_TRUE(throws(ErrorCode::not_ready, "count of 2; lower", [&] {
    write({.sections = chains({{"a", "b"}}, 1)});
  }));
}

INSTANTIATE_TEST_SUITE_P(Forms, Dictionary,
                         ::testing::Values("link-grammar", "link-grammar-sqlite"),
                         [](const auto& form) { return form.index == 0 ? "Text" : "Sqlite"; });

TEST(TextDictionary, PutsTheNearestConnectorFirstAndCostsMinusMi) {
  const TempDir dir;
  const Content content = {
      .sections = {{{"a", "b-", "c-", "c+", "b+"}, 2}, {{"b", "a+"}, 4}, {{"c", "a+"}, 2}}};
  formats::export_store(make_store(dir / "store", content),
                        {.format = "link-grammar", .output = dir / "grammar"});
  EXPECT_THAT(read_file(dir / "grammar/4.0.dict"),
              HasSubstr("\"a\":\n  [TA- & TB- & TC+ & TD+]-2.000;\n\n"
                        "\"b\":\n  [TB+]-0.415;\n\n\"c\":\n  [TA+]-0.415;\n"));
}

}  // namespace
}  // namespace sheaf::test
