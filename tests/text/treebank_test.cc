#include "engine/text/treebank.h"

#include "tests/text/sentences.h"

namespace sheaf::test {
namespace {

std::string spell(const text::ParsedSentence& sentence) {
  std::string line = fmt::to_string(fmt::join(sentence.tokens, "|"));
  for (const Link link : sentence.links) line += fmt::format(" {}-{}", link.left, link.right);
  for (std::size_t i = 0; i < sentence.tags.size(); ++i) {
    line += fmt::format(" {}:{}", sentence.tags[i], sentence.heads[i]);
  }
  return line;
}

Lines parses_of(ParseFormat format, std::string_view bytes, bool wall = false) {
  const TempDir dir;
  Lines lines;
  text::read_treebank({dir.write("f", bytes)}, format, "", [&](text::ParsedSentence& sentence) {
    if (wall) sentence.add_wall();
    lines.push_back(spell(sentence));
  });
  return lines;
}

::testing::AssertionResult refuses(ParseFormat format, std::string_view bytes,
                                   std::string_view part) {
  return throws(ErrorCode::bad_input, part, [&] { parses_of(format, bytes); });
}

std::string row(std::string_view id, std::string_view form, std::string_view head) {
  return fmt::format("{}\t{}\t_\tT{}\t_\t_\t{}\t_\t_\t_\n", id, form, id, head);
}

TEST(Ull, GivesTokensAndOrderedLinks) {
  EXPECT_EQ(parses_of(ParseFormat::ull,
                      "\uFEFF\r\nThe cat sat\r\n3 sat 2 cat -1.5\r\n1 the 2 cat \r\n2 cat 3 sat\r\n"
                      " \r\n\r\nalone"),
            (Lines{"The|cat|sat 0-1 1-2", "alone"}));
}

TEST(Ull, TheWallIsThereWhereItIsLinkedOrAskedFor) {
  const Lines linked = {"###LEFT-WALL###|a|b 0-2 1-2"};
  const std::string links = "a b\n0 ###LEFT-WALL### 2 b\n1 a 2 b\n";
  EXPECT_EQ(parses_of(ParseFormat::ull, links), linked);
  EXPECT_EQ(parses_of(ParseFormat::ull, "###LEFT-WALL### " + links, true), linked);
  EXPECT_EQ(parses_of(ParseFormat::ull, "a b\n1 a 2 b", true), Lines{"###LEFT-WALL###|a|b 1-2"});
}

TEST(Ull, ABadLinkIsAnErrorWithItsLine) {
  EXPECT_TRUE(refuses(ParseFormat::ull, "x\n\na b\n1 a 3 c\n", "f:4: position 3 is outside"));
  EXPECT_TRUE(refuses(ParseFormat::ull, "a\u00A0b\n2 b 1 a\n", "no-break"));
  EXPECT_TRUE(refuses(ParseFormat::ull, "a b\n1 a 1 a\n", "f:2: position 1 links to itself"));
  EXPECT_TRUE(refuses(ParseFormat::ull, "a b\n0 a 1 b\n", "f:2: position 0 holds"));
  EXPECT_TRUE(refuses(ParseFormat::ull, "a b\nc d\n", "f:2: this is not a ULL link"));
  EXPECT_TRUE(refuses(ParseFormat::ull, "a b\n\n1 a 2 b\n", "f:3: this link has no sentence"));
  EXPECT_TRUE(
      refuses(ParseFormat::ull, repeated("a b\n1 a 2 b\n\n", 50'000) + "a\n?", "f:150002:"));
  EXPECT_TRUE(refuses(ParseFormat::ull, repeated("no blank lines\n", 1'200'000), "16 MiB"));
}

TEST(Conllu, GivesSyntacticWordsWithTagsAndHeads) {
  const std::string text = "# newdoc\n\n# text = New York's\n" + row("1-2", "New York's", "_") +
                           row("1", "New York", "2") + row("2", "'s", "0") +
                           row("2.1", "gap", "_") + row("3", "#", "2") + "\n" + row("1", "_", "0");
  EXPECT_EQ(parses_of(ParseFormat::conllu, text),
            (Lines{"New York|'s|# 0-1 1-2 T1:2 T2:0 T3:2", "_ T1:0"}));
}

TEST(Conllu, TheWallLinksToTheRoot) {
  EXPECT_EQ(parses_of(ParseFormat::conllu, row("1", "a", "2") + row("2", "b", "0"), true),
            Lines{"###LEFT-WALL###|a|b 0-2 1-2 T1:2 T2:0"});
}

TEST(Conllu, ABadRowIsAnErrorWithItsLine) {
  const std::string first = "# c\n" + row("1", "a", "0");
  EXPECT_TRUE(refuses(ParseFormat::conllu, first + "2 b _ X _ _ 1 _ _ _", "f:3: a CoNLL-U line"));
  EXPECT_TRUE(refuses(ParseFormat::conllu, first + row("1", "b", "0"), "f:3: the ID is `1`"));
  EXPECT_TRUE(refuses(ParseFormat::conllu, first + row("2", "b", "2"), "f:3: the HEAD is `2`"));
  EXPECT_TRUE(refuses(ParseFormat::conllu, first + row("2", "b", "_"), "f:3: the HEAD is `_`"));
  EXPECT_TRUE(refuses(ParseFormat::conllu, first + row("2", "", "1"), "f:3: the FORM is empty"));
  EXPECT_TRUE(refuses(ParseFormat::conllu, first + row("2", "b", "4") + row("3", "c", "1"),
                      "f:3: the HEAD 4 is outside"));
}

TEST(Conllu, ReadsAWholeTreebank) {
  const auto file = reference_data("gold/en_ewt-ud-dev.conllu");
  if (!file) GTEST_SKIP() << "the reference data is absent";
  std::size_t sentences = 0;
  std::size_t words = 0;
  text::read_treebank({*file}, ParseFormat::conllu, "", [&](const text::ParsedSentence& sentence) {
    ++sentences;
    words += sentence.tokens.size();
    EXPECT_EQ(sentence.links.size(), sentence.tokens.size() - 1);
  });
  EXPECT_EQ(sentences, 2001U);
  EXPECT_EQ(words, 25147U);
}

}  // namespace
}  // namespace sheaf::test
