// parse, sections, similar, cluster, substitute, learn, evaluate and report.

#include <fmt/format.h>

#include "tests/cli/process.h"

namespace sheaf::test {
namespace {

using Learning = CommandTest;
using Report = CommandTest;

// The MI ranks the links of "a bb 猫猫 d": 1-3 and 2-4, which cross, then 1-2, then 3-4.
constexpr const char* kFourWords =
    R"(printf 'left,right,count,mi\na,猫猫,1,9\nbb,d,1,8\na,bb,1,7\n猫猫,d,1,6\n' | )"
    "sheaf import s - && echo 'a bb 猫猫 d' >four.txt";

TEST_F(Learning, ParsesComeInEachFormat) {
  given(kFourWords);
  const std::string before = out("sheaf info s");
  const std::string parse = "sheaf parse s four.txt --tokenized --penalty 0 --unseen -5 ";
  EXPECT_EQ(out(parse + "--method mst"),
            "  ╭───────╮\n"
            "╭─│───╮   │\n"
            "├─┤   │   │\n"
            "a bb 猫猫 d\n\n");
  EXPECT_EQ(out(parse + "--format ull"), "a bb 猫猫 d\n1 a 2 bb\n1 a 3 猫猫\n3 猫猫 4 d\n\n");
  EXPECT_EQ(out(parse + "--format conllu"),
            "# sent_id = 1\n# text = a bb 猫猫 d\n"
            "1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n2\tbb\t_\t_\t_\t_\t1\tdep\t_\t_\n"
            "3\t猫猫\t_\t_\t_\t_\t1\tdep\t_\t_\n4\td\t_\t_\t_\t_\t3\tdep\t_\t_\n\n");
  const Outcome pieces = run(parse + "--json --max-length 2");
  EXPECT_EQ(pieces.out,
            "[\n{\"tokens\":[\"a\",\"bb\",\"猫猫\",\"d\"],\"links\":[[0,1],[2,3]]}\n]\n");
  EXPECT_THAT(pieces.err, HasSubstr("1 sentence longer than --max-length"));
  EXPECT_EQ(out("sheaf info s"), before);
}

TEST_F(Learning, PrintedParsesGiveTheSameSectionsAsParsing) {
  given("sheaf count s corpus.txt --wall");
  EXPECT_THAT(out("echo Unheard. | sheaf parse s - --format ull"),
              StartsWith("unheard .\n0 ###LEFT-WALL### 1 unheard\n"));
  const std::string table = " >/dev/null && sheaf export s --what sections | sort";
  const std::string direct = out("sheaf sections s corpus.txt" + table);
  EXPECT_TRUE(fails(1, "sheaf sections s corpus.txt --method mst", "--replace"));
  for (const char* format : {"ull", "conllu"}) {
    // The parse reads the store while the other command has it open for writing.
    EXPECT_EQ(out(fmt::format("sheaf parse s corpus.txt --format {0} | "
                              "sheaf sections s - --parsed {0} --replace{1}",
                              format, table)),
              direct);
  }
}

TEST_F(Learning, ConlluHasOneRootInEachSentence) {
  given("sheaf count s corpus.txt --wall");
  const std::string parse = "sheaf parse s corpus.txt --format conllu ";
  // The sentences, their roots, and the words whose heads do not lead to a root.
  const std::string count = R"( | awk -F'\t' '
      NF == 10 { head[n = $1] = $7; roots += $7 == 0 }
      NF == 0 { ++sentences
                for (i = 1; i <= n; ++i) { j = i; for (k = 0; j && k <= n; ++k) j = head[j]; lost += j != 0 } }
      END { print sentences, roots, lost }')";
  for (const char* flags : {"--method mpg", "--method pmfg", "--method mst", "--max-length 3"}) {
    EXPECT_EQ(out(fmt::format("{}{}{}", parse, flags, count)), "400 400 0\n") << flags;
  }

  // A part that only hangs from the root gains no link when it is read back.
  const std::string table = " --replace >/dev/null && sheaf export s --what sections | sort";
  EXPECT_THAT(out(parse + "--max-length 3"), HasSubstr("\tLink=None\n"));
  EXPECT_EQ(out(parse + "--max-length 3 | sheaf sections s - --parsed conllu" + table),
            out("sheaf sections s corpus.txt --max-length 3" + table));
}

TEST_F(Learning, LearnEqualsItsStagesAndEndsWithASummary) {
  given("sheaf count s corpus.txt --adjacent");
  EXPECT_EQ(json("sheaf sections s corpus.txt")["/sentences"], "400");
  EXPECT_EQ(json("sheaf cluster s --classes 4 --seed 7")["/classes"], "4");
  EXPECT_THAT(out("sheaf learn t corpus.txt --classes 4 --seed 7"),
              AllOf(HasSubstr("goes with"), HasSubstr("╭"), HasSubstr("Clearest classes")));
  for (const std::string table : {"pairs", "sections", "classes"}) {
    EXPECT_EQ(out("sheaf export t --what " + table), out("sheaf export s --what " + table));
  }
  EXPECT_THAT(
      run("sheaf learn t corpus.txt --classes 4").err,
      AllOf(HasSubstr("corpus.txt: already counted"), HasSubstr("corpus.txt: already parsed")));
  EXPECT_EQ(json("sheaf learn u corpus.txt --classes 4 --rounds 2")["/store/substitutions"], "1");
}

TEST_F(Learning, TheSummaryShowsContentWordsAsTheOtherCommandsDo) {
  given_grammar();
  auto summary = json("sheaf learn s corpus.txt --classes 4");
  const std::string word = summary["/words/0/word"];
  EXPECT_THAT(word, Not(::testing::AnyOf("", "the", ".")));
  for (const auto& [list, command] : {std::pair("collocates", "pairs"), {"similar", "similar"}}) {
    const std::string first = summary[fmt::format("/words/0/{}/0", list)];
    EXPECT_THAT(first, Not(::testing::AnyOf("", "the", ".", word)));
    EXPECT_THAT(out(fmt::format("sheaf {} s {} --top 200 --json", command, word)),
                HasSubstr('"' + first + '"'));
  }
}

TEST_F(Learning, ProjectiveParsesShowTheirHeads) {
  given_grammar();
  const std::string parse = "echo 'The dog.' | sheaf parse s - ";
  EXPECT_EQ(out(parse), " ╭<──┬─>╮\nthe dog .\n\n");
  EXPECT_THAT(out(parse + "--format conllu"),
              HasSubstr("1\tthe\t_\t_\t_\t_\t2\tdep\t_\t_\n2\tdog\t_\t_\t_\t_\t0\troot\t_\t_\n"
                        "3\t.\t_\t_\t_\t_\t2\tdep\t_\t_\n"));
  EXPECT_THAT(out(parse + "--json"), HasSubstr(R"("heads":[1,null,1])"));
  EXPECT_THAT(out(parse + "--json --method planar"), Not(HasSubstr("heads")));

  // A wall or a cut leaves one root.
  out("sheaf count walled corpus.txt --adjacent --wall");
  EXPECT_EQ(out("echo 'The dog. The dog the dog' | sheaf parse walled - --max-length 3 "
                "--format conllu | cut -sf7 | xargs"),
            "2 0 2 2 0 4 2\n");
}

TEST_F(Learning, ClusteringFollowsTheStoreAndTheFlags) {
  given_grammar();
  const auto by_exchange = [&](const std::string& command) {
    return std::string::npos == out(command + " --classes 4 --json").find(R"("likelihood":null)");
  };
  EXPECT_TRUE(by_exchange("sheaf cluster s"));
  for (const std::string flags :
       {"--method kmeans", "--min-count 20", "--over connectors", "--weighting sqrt"}) {
    EXPECT_FALSE(by_exchange("sheaf cluster s " + flags)) << flags;
  }
  EXPECT_FALSE(by_exchange("sheaf learn s corpus.txt --cluster-method kmeans"));
  EXPECT_FALSE(by_exchange("sheaf count t corpus.txt >&2 && sheaf learn t corpus.txt"));
  for (const char* command :
       {"sheaf cluster t --method exchange", "sheaf count t /dev/null --adjacent",
        "sheaf parse t corpus.txt --method projective"}) {
    EXPECT_TRUE(fails(1, command, "--adjacent"));
  }
}

TEST_F(Learning, LearnGoesAsFarAsItsTextAllows) {
  const auto notices = [&](const std::string& script) { return out(script + " 2>&1 >/dev/null"); };
  EXPECT_THAT(notices(": >empty.txt && sheaf learn s empty.txt"), HasSubstr("nothing to parse"));
  EXPECT_THAT(notices("echo Hello. | sheaf learn s - --rounds 3 --min-count 20"),
              HasSubstr("after round 1 of 3"));
  EXPECT_EQ(json("sheaf info s")["/sections"], "2");
  EXPECT_THAT(notices("echo alone | sheaf learn s - --replace"), HasSubstr("nothing to parse"));
}

TEST_F(Learning, SimilarWordsPlayTheSamePart) {
  given_grammar();
  auto best = json("sheaf similar s Saw --top 1");
  EXPECT_EQ(best.size(), 3);
  EXPECT_EQ(best["/0/a"], "saw");
  EXPECT_THAT(best["/0/b"], ::testing::AnyOf("opened", "chased"));
  EXPECT_GT(std::stod(best["/0/score"]), 0.9);
  EXPECT_THAT(out("sheaf similar s --over disjuncts --weighting raw --measure ranked-mi"),
              ::testing::ContainsRegex("\n(big|old|red) +(big|old|red) +-?[0-9]"));
  EXPECT_EQ(out("sheaf similar s --threshold 2 --json"), "[]\n");
  EXPECT_TRUE(fails(1, "sheaf similar s unicorn", "no word 'unicorn'"));
}

TEST_F(Learning, PairsAloneGiveSimilarWordsAndVectors) {
  given_counts();
  EXPECT_THAT(json("sheaf similar s saw --top 1")["/0/b"], ::testing::AnyOf("opened", "chased"));
  auto wrote = json("sheaf vectors s -o words.vec --dimensions 3");
  EXPECT_EQ(wrote["/words"], json("sheaf info s")["/words"]);
  EXPECT_THAT(read_file(dir_ / "words.vec"), StartsWith(wrote["/words"] + " 3\n"));
  EXPECT_EQ(out("sheaf vectors s -o - --dimensions 3"), read_file(dir_ / "words.vec"));
  EXPECT_TRUE(fails(2, "sheaf vectors s -o more.vec", "lower --dimensions"));
  EXPECT_FALSE(exists("more.vec"));
}

TEST_F(Learning, SubstituteKeepsTheTotalsAndTrimRemovesSections) {
  given_grammar();
  auto before = json("sheaf info s");
  auto after = json("sheaf substitute s");
  EXPECT_EQ(after["/words"], before["/words"]);
  EXPECT_EQ(after["/store/observations"], before["/observations"]);
  EXPECT_EQ(after["/store/section_total"], before["/section_total"]);
  EXPECT_THAT(json("sheaf pairs s")["/0/left"], StartsWith("class:"));
  for (const char* question : {"sheaf pairs s Dog", "sheaf similar s Dog"}) {
    EXPECT_THAT(run(question).err, HasSubstr("'Dog' has been replaced by class:"));
  }
  EXPECT_EQ(json("sheaf trim s --what sections --min-word-count 1e9")["/store/sections"], "0");
}

TEST_F(Learning, EvaluateScoresBesideTheBaselines) {
  given_grammar();
  dir_.write("gold.conllu",
             "1\tThe\t_\tDET\t_\t_\t3\tdet\t_\t_\n2\tbig\t_\tADJ\t_\t_\t3\tamod\t_\t_\n"
             "3\tdog\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n");
  auto scores = json("sheaf evaluate s --treebank gold.conllu");
  EXPECT_EQ(scores["/attachment/chain"], "50");
  EXPECT_EQ(scores["/classes/tokens"], "3");
  EXPECT_THAT(
      out("sheaf evaluate s --treebank gold.conllu"),
      AllOf(HasSubstr("next-word chain"), HasSubstr("random tree"), HasSubstr("V-measure")));
  dir_.write("ratings.txt", "saw chased 9\nsaw old 1\ndog unicorn 5\n");
  EXPECT_EQ(out("sheaf evaluate s --similarity ratings.txt"),
            "Spearman  1.000\ncoverage  2 of 3 pairs\n");
}

TEST_F(Learning, AStageNamesTheOneThatMustRunFirst) {
  given("sheaf count s corpus.txt --mi none");
  const std::string before = out("sheaf info s");
  EXPECT_TRUE(fails(1, "sheaf parse s corpus.txt", "sheaf mi"));
  EXPECT_TRUE(fails(1, "sheaf sections new corpus.txt", "count"));
  EXPECT_TRUE(fails(1, "sheaf similar s --over connectors", "sections"));
  EXPECT_TRUE(fails(1, "sheaf cluster s", "sections"));
  EXPECT_TRUE(fails(1, "sheaf substitute s", "cluster"));
  EXPECT_EQ(out("sheaf info s"), before);
  EXPECT_FALSE(exists("new"));
}

TEST_F(Learning, ABadLinkIsRefusedWithItsPlace) {
  dir_.write("outside.ull", "a b\n1 a 3 c\n\n");
  dir_.write("itself.ull", "a b\n1 a 1 a\n\n");
  EXPECT_TRUE(fails(1, "sheaf sections s outside.ull --parsed ull", "outside.ull:2"));
  EXPECT_TRUE(fails(1, "sheaf sections s itself.ull --parsed ull", "itself.ull:2"));
  EXPECT_FALSE(exists("s"));
}

TEST_F(Report, ShowsEachPartAndLoadsNothing) {
  given_grammar();
  EXPECT_EQ(json("sheaf report s corpus.txt -o page.html")["/output"], "page.html");
  const std::string page = read_file(dir_ / "page.html");
  for (const char* part :
       {"<polyline", "<rect", "<table", "<div class=\"arcs\">", "Common sections",
        "<bdi>class:", "is like", "class=\"arrow\"", "<svg class=\"map\"",
        ">chased<title>class:", "<bdi>chased</bdi>", "Checkpoint"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
  for (const char* part : {"class=\"absent\"", "<script", "http:", "https:", "url(", "nan"}) {
    EXPECT_THAT(page, Not(HasSubstr(part)));
  }
  EXPECT_TRUE(fails(1, "sheaf report s -o s/sheaf.stamp", "is a store"));
  EXPECT_TRUE(fails(1, "sheaf report s -o no/page.html", "/no: No such file"));
}

TEST_F(Report, WordsStayText) {
  dir_.write("a.txt", "<script>x</script> \"><img/src=x> &amp; </svg>\n");
  out("sheaf learn '<i>' a.txt --tokenized --min-count 1");
  const std::string page = out("sheaf report '<i>' a.txt --tokenized -o -");
  EXPECT_THAT(
      page, AllOf(HasSubstr("&#60;script&#62;"), HasSubstr("&#38;amp;"), Not(HasSubstr("<script")),
                  Not(HasSubstr("<img")), Not(HasSubstr("<i>"))));
}

TEST_F(Report, SaysWhatAStoreLacks) {
  given_counts();
  EXPECT_THAT(out("sheaf report s -o -"),
              AllOf(HasSubstr(">opened</text>"), HasSubstr("<code>sheaf learn</code> makes")));
  out("sheaf count empty -");
  EXPECT_THAT(out("sheaf report empty -o -"),
              AllOf(HasSubstr("There are no pairs"), Not(HasSubstr("<svg"))));
}

}  // namespace
}  // namespace sheaf::test
