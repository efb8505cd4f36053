#include <fmt/format.h>

#include "formats/numbers.h"
#include "formats/registry.h"
#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

using formats::Table;
using ::testing::ElementsAre;

Recorder read(const std::string& text, std::optional<Table> what = {}, const char* name = "t",
              const char* columns = "") {
  Recorder recorder;
  TextWindow input = input_of(name, text, text.size() > 1000 ? 50000 : 3);
  with_place(
      [&] {
        formats::format_named("tsv").read_file(input,
                                               {{.what = what, .columns = columns}, recorder});
      },
      [&] { return input.place(); });
  return recorder;
}

auto is_refused(const std::string& text, std::string_view message, std::optional<Table> what = {}) {
  return throws(ErrorCode::bad_input, message, [&] { read(text, what); });
}

TEST(TableReader, ReadsFilesAsPeopleSaveThem) {
  const Counts expected = {{{"the", "cat"}, 9}, {{"New York", "\""}, 2.5}};
  for (const char* text : {
           "left\tright\tcount\nthe\tcat\t9\nNew York\t\"\"\"\"\t2.5\n",
           "left,right,count\r\nthe,cat,9\r\nNew York,\"\"\"\",2.5",
           "left,right,count\rthe,cat,9\rNew York,\"\"\"\",2.5\r",
           "sep=;\nleft;right;count\nthe;cat;9\nNew York;\"\"\"\";2,5\n",
           "left|right|count\nthe|cat|9.0\nNew York|\"\"\"\"|25e-1\n",
           "Count, LEFT , Right\n9, the, cat\n+2.5, New York , \"\"\"\"\n",
           "\"left\",\"right\",\"count\"\n\"the\",\"cat\",\"9\"\n\"New York\",\"\"\"\",\"2,5\"\n",
           ("\n,,\n5\" of word count data\n\nleft,right,count,,\n,,\nthe,cat,9,,\n \n"
            "New York,\"\"\"\",2.5\n\n"),
           ",left,right,count,note\n0,the,cat,9,x\n1,New York,\"\"\"\",2.5,\n",
           "# left\tright\tcount\nthe\tcat\t9\n# left\tright\tcount\nNew York\t\"\"\"\"\t2.5\n",
           "left,right,count\nthe,cat,9\n\uFEFF\"Left\",RIGHT,Count\nNew York,\"\"\"\",2.5\n",
           "the,cat,9\n\uFEFFNew York,\"\"\"\",2.5\n",
           "left    right count mi\nthe     cat   9     NA\n\"New York\" \"\"\"\" 2.5  \n",
           "the\tcat\t9\nNew York\t\"\"\"\"\t2.5\n",
           "the  cat 9 \n\"New York\" \"\"\"\"   2.5\n",
       }) {
    EXPECT_EQ(read(text).content.pairs, expected) << text;
  }
}

const Counts kBigrams = {{{"of", "the"}, 120}, {{"in", "1990"}, 70}};

TEST(TableReader, KnowsTheUsualHeadings) {
  for (const char* text : {
           "word1,word2,n\nof,the,120\nin,1990,70\n",
           "Word 1;Word 2;Frequency\nof;the;120\nin;1990;70\n",
           "ngram,freq\nof the,120\nin 1990,70\n",
           "bigram\tn\tcount\nof the\t2\t120\nin 1990\t2\t70\n",
           "\"word1\" \"word2\" \"n\"\n\"1\" \"of\" \"the\" 120\n\"2\" \"in\" \"1990\" 70\n",  // R
           "0,1,2\nof,the,120\nin,1990,70\n",  // pandas
           ",0,1,2\n0,of,the,120\n1,in,1990,70\n",
           "first,second,0\nof,the,120\nin,1990,70\n",
           "in 1990\t70\nof the\t120\n",
       }) {
    EXPECT_EQ(read(text).content.pairs, kBigrams) << text;
  }
}

TEST(TableReader, TakesTheColumnsThatItIsGiven) {
  for (const auto& [text, columns] : std::map<std::string, const char*>{
           {"    120 of the\n     70 in\t1990\n", "count,left,right"},
           {"of the\t1990\t120\t40\nin 1990\t1991\t70\t41\n", "pair,-,count,-"},
           {"Bigrams\n\nx,y,z\nof,the,120\nin,1990,70\n", "left,right,count"},
           {"left,right,count\nthe,of,120\n1990,in,70\n", "right, left, count"},
           {"\"V1\" \"V2\" \"V3\"\n\"1\" \"of\" \"the\" 120\n\"2\" \"in\" \"1990\" 70\n",
            "-,left,right,count"},
           {"0,1,2\n120,of,the\n70,in,1990\n", "count,left,right"},
           {",0\nof the,120\nin 1990,70\n", "pair,count"},  // A series of pandas.
           {",,0\nof,the,120\nin,1990,70\n", "left,right,count"},
           {"word1,word2,0\nof,the,120\nin,1990,70\n", "left,right,count"},
       }) {
    EXPECT_EQ(read(text, {}, "t", columns).content.pairs, kBigrams) << text;
  }
  EXPECT_EQ(read("0,1,2\n3,4,5\n", {}, "t", "left,right,count").content.pairs,
            (Counts{{{"0", "1"}, 2}, {{"3", "4"}, 5}}));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "'a,7,x' is neither",
                     [] { read("a,7,x\nb,c,1\n", {}, "t", "left,right,count"); }));
  for (const char* columns : {"left,count", "left,right,count,year", "left,left,right,count"}) {
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, "makes no table",
                       [&] { read("a b 1", {}, "t", columns); }));
  }
}

TEST(TableReader, WhatOtherProgramsWriteWithoutHeadingsIsNeverGuessed) {
  for (const char* text : {
           "\"V1\" \"V2\" \"V3\"\n\"1\" \"of\" \"the\" 120\n",         // R
           "    120 of the\n", "    120 the\n",                        // uniq -c
           ",0\nof the,120\n", ",,0\nof,the,120\n", "0,of,the,120\n",  // pandas
           "2\n0\tof\t120\n1\tthe\t70\n",                              // A dictionary of gensim,
           "2 2\nof 0.1 0.2\nthe 0.3 0.4\n",                           // and its vectors.
           "the 120\nof 70\n", "the 0.1 0.2 0.3\n",     // GloVe's vocabulary and vectors.
           "of\tthe\t1990\t120\nof\tthe\t1991\t130\n",  // Counts by year.
       }) {
    EXPECT_TRUE(is_refused(text, "name its columns")) << text;
  }
  EXPECT_EQ(read("the 120\nof 70\n", {}, "t", "word,count").content.words,
            (Counts{{{"the"}, 120}, {{"of"}, 70}}));
}

TEST(TableReader, ReadsTheQuotesOfProgramsThatDoNotFollowTheRfc) {
  const Counts pairs = {{{"\"", "yes"}, 3}, {{"\"no\"", "he"}, 2}};
  EXPECT_EQ(read("      3 \" yes\n      2 \"no\" he\n", {}, "t", "count,left,right").content.pairs,
            pairs);
  constexpr auto kFromR = R"("w1" "w2" "n"
"4" "\"" "yes" 3
"9" "\"no\"" "he" 2
)";
  EXPECT_EQ(read(kFromR).content.pairs, pairs);
  const Counts words = {{{"\""}, 9}, {{"of"}, 2}};
  EXPECT_EQ(read("\" 9\nof 2\n", {}, "t", "word,count").content.words, words);  // GloVe
  EXPECT_EQ(read("5\n1\t\"\t9\n0\tof\t2\n", {}, "t", "-,word,count").content.words,
            words);  // gensim
}

TEST(TableReader, ThreeDecimalsNeedAnotherNumberToShowThatTheyAreNoThousands) {
  EXPECT_TRUE(is_refused("a\tb\t1.200\nb\tc\t70\n", "the '.' in '1.200' may be"));
  EXPECT_EQ(read("a\tb\t1.200\nb\tc\t0.5\n").content.pairs,
            (Counts{{{"a", "b"}, 1.2}, {{"b", "c"}, 0.5}}));
  const std::string written(formats::Decimal::of_count(1.125));
  EXPECT_EQ(read("a,b," + written).content.pairs, (Counts{{{"a", "b"}, 1.125}}));
}

TEST(TableReader, TellsTheTableFromTheHeader) {
  EXPECT_EQ(read("Word,Count,Left Sum\nthe,3,7\n").content.words, (Counts{{{"the"}, 3}}));
  EXPECT_EQ(read("count,disjunct,word\n2,the- New\\ York+,cat\n1,#12,cat\n").content.sections,
            (Counts{{{"cat", "the-", "New York+"}, 2}, {{"cat", "12"}, 1}}));
  EXPECT_EQ(read("word,class\ncat,noun\ndog,class:noun\n").content.memberships,
            (Counts{{{"cat", "class:noun"}, 1}, {{"dog", "class:noun"}, 1}}));
}

TEST(TableReader, APairOfColumnNamesIsNoHeader) {
  EXPECT_EQ(read("word class 3\nword count 2\n").content.pairs,
            (Counts{{{"word", "class"}, 3}, {{"word", "count"}, 2}}));
}

TEST(TableReader, ReportsWhatItPassesOver) {
  EXPECT_THAT(
      read("Title\nleft,right,count,note\na,b,1,x\nleft,right,count,note\n").skipped,
      ElementsAre(::testing::Pair("lines above a header", 1),
                  ::testing::Pair("repeated headers", 1), ::testing::Pair("unknown columns", 1)));
  EXPECT_THAT(read("\n\n").skipped, ElementsAre(::testing::Pair("empty files", 1)));
}

TEST(TableReader, AnEmptyOrMissingMiIsNone) {
  EXPECT_EQ(read("left,right,count,mi\na,b,1,\nb,c,1,NA\nc,d,1,-inf\nd,e,1,-1.5\n").content.mi,
            (Counts{{{"d", "e"}, -1.5}}));
}

TEST(TableReader, ReadsThousandsSeparatorsThatCanMeanNothingElse) {
  for (const auto& [cells, count] : std::map<std::string, double>{{"16,777,217;", 16777217},
                                                                  {"16.777.217;", 16777217},
                                                                  {"1,234.5;", 1234.5},
                                                                  {"1.234,5;", 1234.5},
                                                                  {"1\u00A0234,5;", 1234.5},
                                                                  {"1'234;", 1234},
                                                                  {"1,234;0.5", 1234},
                                                                  {"1.234;0,5", 1234},
                                                                  {"1,234;0,5", 1.234},
                                                                  {"0,234;", 0.234}}) {
    EXPECT_EQ(read("a;b;" + cells).content.pairs, (Counts{{{"a", "b"}, count}})) << cells;
  }
  EXPECT_TRUE(is_refused("left;right;count\na;b;1,23,456", "is not a number"));
  EXPECT_TRUE(is_refused("left;right;count\na;b;1,234,56", "use one decimal mark"));
}

TEST(TableReader, RemovesFormulaGuardsFromCsvAlone) {
  EXPECT_EQ(read("'=1,''-,1\n", Table::pairs).content.pairs, (Counts{{{"=1", "'-"}, 1}}));
  EXPECT_EQ(read("'=1\t'tis\t1\n", {}, "t.csv").content.pairs, (Counts{{{"=1", "'tis"}, 1}}));
  EXPECT_EQ(read("'=1\tb\t1\n").content.pairs, (Counts{{{"'=1", "b"}, 1}}));
}

TEST(TableReader, NamesWhatIsAmbiguous) {
  EXPECT_TRUE(is_refused("left\tright\tcount\na\tb\t1,234\n", "t:2: the ',' in '1,234' may be"));
  EXPECT_TRUE(is_refused("left;right;count\na;b;1.234\n", "t:2: the '.' in '1.234' may be"));
  EXPECT_TRUE(
      is_refused("left\tright\tcount\na\tb\t1.234\nb\tc\t2,5\n", "the '.' in '1.234' may be"));
  EXPECT_TRUE(is_refused("word1,word2,2019\na,b,1\n", "could be a header or a pair"));
  EXPECT_TRUE(is_refused("cat\tthe- sat+\t3\n", "could be a word or a disjunct"));
  EXPECT_TRUE(is_refused("left,right,count,Count\n", "two columns could be the count"));
  EXPECT_TRUE(is_refused("word,class,disjunct,count\n", "fits both sections and classes"));
  EXPECT_TRUE(is_refused("a,b,1\nleft,right,count\n", "stands above the header"));
  EXPECT_TRUE(is_refused("zebra,3\nword,count\ncat,1\n", "stands above the header"));
  EXPECT_TRUE(is_refused("cat,animal\nword,class\n", "stands above the header"));
  for (const std::string row : {"the  3 1.5", " the 3 1.5", "a b  1.5"}) {
    EXPECT_TRUE(is_refused("left right count mi\n" + row, "t:2: the row is short"));
  }
  EXPECT_TRUE(is_refused("a b 1\n\"a\" \"\" 3 1.5\n", "t:2: the row has nothing under 'right'"));
  EXPECT_TRUE(is_refused("x,y,z\na,b,1\n", "'x,y,z' is neither a known header"));
  EXPECT_TRUE(is_refused("left right count\nx a b 3\n", "name all the columns"));
  EXPECT_TRUE(is_refused("ngram,n,freq\na b,2,9\n", "two columns could be the count"));
  EXPECT_TRUE(
      is_refused("of the\t1990\t120\t40\nof the\t1991\t130\t41\n", "column 2 holds numbers"));
  EXPECT_TRUE(is_refused("      3 in 1990\n    120 of the\n", "column 1 holds numbers"));
  for (const std::string cell : {"of_the", "a b c", "\"('of', 'the')\""}) {
    EXPECT_TRUE(is_refused("ngram,n\n" + cell + ",1\n", "is not two words")) << cell;
  }
  EXPECT_TRUE(is_refused("word,count\n", "a table of words, not of pairs", Table::pairs));
  EXPECT_TRUE(is_refused("left right count\n\" a 1\nb \" 2\n", "t:2: "));
  EXPECT_TRUE(is_refused("a\tb\t1\n\"\ta\t1\n\"\tb\t2\n", "t:2: a \" in this row may be a word"));
  EXPECT_TRUE(
      is_refused("left\tright\tcount\n.\t\"\t40\nin\ta\t9\n,\t\"\t5\n", "t:2: a \" in this row"));
  EXPECT_TRUE(is_refused("left,right,count,mi\n\",\",5,1.5\n", "t:2: a \" in this row"));
}

TEST(TableReader, AMalformedRowIsAnErrorWithItsLine) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string good = fmt::format("Title{0}left,right,count{0}\"a{0}b\",c,1{0}{0}", end);
    for (const auto& [row, message] : std::map<std::string, std::string>{
             {"a,b,-1", "-1 cannot be a count"},
             {"a,b,inf", "inf cannot be a count"},
             {"a,b,nan", "nan cannot be a count"},
             {"a,b,1e99", "1e+99 cannot be a count"},
             {"a,b,many", "'many' is not a number"},
             {"a,b", "the row has nothing under 'count'"},
             {"Total,,92", "the row has nothing under 'right'"},
             {"a,b,c,1", "the row has 4 cells"},
             {"say\"so,b,1", "a quote is out of place"},
             {"\"a,b,1", "a quote is out of place or never closed"},
         }) {
      EXPECT_TRUE(is_refused(fmt::format("{}{}{}", good, row, end), "t:6: " + message));
    }
  }
  EXPECT_TRUE(
      is_refused("word,disjunct,count\ncat,the sat+,1\n", "t:2: 'the sat+' is no disjunct"));
}

TEST(TableReader, RowsSpanSlicesButNotWithoutLimit) {
  std::string text = "left,right,count\r\n";
  for (int i = 0; i < 30000; ++i) text += fmt::format("\"a\r\n{}\",b,1\r\n", i);
  EXPECT_EQ(read(text).content.pairs.size(), 30000);
  EXPECT_TRUE(is_refused(text + "a,b,x", "t:60002: "));
  EXPECT_TRUE(
      is_refused(text + '"' + std::string(17 << 20, 'x'), "t:60002: a record is longer than"));
}

}  // namespace
}  // namespace sheaf::test
