#include <cmath>
#include <random>

#include "formats/opencog/opencog.h"
#include "formats/reading/last_values.h"
#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;

constexpr const char* kEdge = R"((Edge (Bond "ANY") (List (Word "a") (Word "b"))))";

Recorder read_atoms(const std::string& text) {
  Recorder recorder;
  TextWindow input = input_of("t.scm", text, text.size() > 1000 ? 50000 : 1);
  formats::format_named("atomese").read_file(input, {{}, recorder});
  return recorder;
}

std::string set_value(std::string_view key, std::string_view value) {
  return fmt::format("(cog-set-value! {} (Predicate \"{}\") {})\n", kEdge, key, value);
}

std::string set_count(std::string_view count) {
  return set_value("*-TruthValueKey-*", fmt::format("(FloatValue 0 0 {})", count));
}

TEST(AtomeseReader, KnowsEverySpellingOfAPair) {
  for (const char* link : {"EdgeLink", "Edge", "EvaluationLink", "Evaluation"}) {
    for (const char* label : {R"((BondNode "ANY"))", R"((LgLinkNode "ANY"))", R"((LgLink "ANY"))",
                              R"((LinkGrammarRelationshipNode "ANY"))",
                              R"((PredicateNode "*-Sentence Word Pair-*"))"}) {
      for (const char* count :
           {"(ctv 1 0 3)", R"((alist (cons (Predicate "*-TruthValueKey-*") (FloatValue 0 0 3))))",
            R"((alist (cons (PredicateNode "*-TruthValueKey-*")(CountTruthValue 1 0 3))))"}) {
        const std::string text = fmt::format(
            "; (\r({} {} ; \"\n {}(ListLink (WordNode \"a\\\\\")(WordClass \"\\\";\")));", link,
            count, label);
        EXPECT_EQ(read_atoms(text).content.pairs, (Counts{{{"a\\", "class:\";"}, 3}})) << text;
      }
    }
  }
}

TEST(AtomeseReader, ReadsValuesThatAreSetLater) {
  const Labels pair = {"a", "b"};
  EXPECT_EQ(read_atoms(set_count("5/2")).content.pairs, (Counts{{pair, 2.5}}));
  EXPECT_EQ(read_atoms(fmt::format("(cog-set-tv! {} (ctv 1 0 4))", kEdge)).content.pairs,
            (Counts{{pair, 4}}));
  EXPECT_EQ(read_atoms(set_value("*-Mutual Info Key-*", "(FloatValue 9 -2)")).content.mi,
            (Counts{{pair, -2}}));
  EXPECT_EQ(read_atoms(set_value("*-FMI Key-*", "(FloatValue 7)")).content.mi, (Counts{{pair, 7}}));
  EXPECT_EQ(read_atoms(set_value("*-FMI Key-*", "(FloatValue -inf.0)")).content.mi, Counts{});
}

TEST(AtomeseReader, ReadsWordsSectionsAndMemberships) {
  const Content content = read_atoms(R"(
      (Section (ctv 1 0 2) (Word "cat" (ctv 1 0 7))
        (ConnectorSeq (Connector (Word "the") (ConnectorDir "-"))
                      (Connector (WordClass "verb") (Sex "+"))))
      (Member (Word "cat") (WordClass "noun") (ctv 1 0 0.5)))")
                              .content;
  expect_same(content, {.words = {{{"cat"}, 7}},
                        .sections = {{{"cat", "the-", "class:verb+"}, 2}},
                        .memberships = {{{"cat", "class:noun"}, 0.5}}});
}

TEST(AtomeseReader, CountsWhatItSkipsAndEvaluatesNothing) {
  const Recorder recorder = read_atoms(R"(
      (use-modules (opencog)) (display "hello")
      (Edge (ctv 1 0 92) (Bond "ANY") (List (Any "left-word") (Any "right-word")))
      (Edge (ctv 1 0 1) (Bond "ANY") (List (Word "a") (Variable "$x")))
      (Edge (ctv 1 0 1) (Bond "subject") (List (Word "a") (Word "b"))))");
  expect_same(recorder.content, {});
  EXPECT_THAT(recorder.skipped,
              ElementsAre(::testing::Pair("atoms with variables", 1),
                          ::testing::Pair("marginals", 1), ::testing::Pair("other atoms", 3)));
}

TEST(AtomeseReader, AMalformedFormIsAnErrorWithItsLine) {
  for (const auto& [form, message] : std::map<std::string, std::string>{
           {set_count("-1"), "-1 cannot be a count"},
           {set_count("+nan.0"), "nan cannot be a count"},
           {set_count("1/0"), "inf cannot be a count"},
           {set_count("x"), "'x' stands where a number belongs"},
           {set_value("*-Mutual Info Key-*", "(FloatValue 1)"), "a value lacks"},
           {"(Word)", "a Word has no name"},
           {"(Word \"a\" (alist 1))", "an alist holds"},
           {"(cog-set-value!)", "cog-set-value! takes"},
           {"(Word \"a\"", "this form is never closed"},
           {"(Word \"a)", "this form is never closed"},
           {")", "')' is not Atomese"},
           {std::string(65, '('), "lists nest more than 64 deep"},
           {"(Word \"" + std::string(17 << 20, 'x'), "a record is longer than 16 MiB"},
       }) {
    const std::string text = "; one\r\n(Word \"two\nthree\")\n" + form;
    EXPECT_TRUE(throws(ErrorCode::bad_input, "t.scm:4: " + message, [&] { read_atoms(text); }));
  }
}

TEST(AtomeseReader, PassesOverTheMarksOfJoinedFiles) {
  EXPECT_EQ(read_atoms("(Word \"a\" (ctv 1 0 2))\n\uFEFF; b\n\uFEFF(Word \"b\" (ctv 1 0 3))")
                .content.words,
            (Counts{{{"a"}, 2}, {{"b"}, 3}}));
}

TEST(AtomeseReader, IsToldFromATableOfBrackets) {
  EXPECT_TRUE(formats::is_atomese("; pairs\n(EdgeLink (BondNode"));
  EXPECT_TRUE(formats::is_atomese("(Word \"a\")"));
  EXPECT_FALSE(formats::is_atomese("(\t(\t3\n"));
  EXPECT_FALSE(formats::is_atomese("(Draft) pairs\nleft,right,count\n"));
}

TEST(LastValues, LaterValuesWinAcrossRunsOnDisk) {
  using Values = std::map<std::uint64_t, std::pair<double, double>>;
  for (const std::size_t run_size : {7, 5000, 100000}) {
    formats::LastValues last(run_size);
    Values expected;
    std::mt19937 random(1);
    for (int i = 1; i <= 12000; ++i) {
      const std::uint64_t key = random() % 3000;
      const bool is_count = random() % 2 == 0;
      (is_count ? expected[key].first : expected[key].second) = i;
      last.set({key, is_count ? i : kNoMi, is_count ? kNoMi : i});
    }
    std::vector<Values::value_type> actual;
    last.drain([&](const formats::LastValues::Record& record) {
      actual.push_back({record.key, {std::fmax(record.count, 0), std::fmax(record.mi, 0)}});
    });
    EXPECT_EQ(actual, std::vector(expected.begin(), expected.end()));
    last.drain([](const auto&) { ADD_FAILURE() << "drained twice"; });
  }
}

}  // namespace
}  // namespace sheaf::test
