// The command line, the help, the standard streams and the terminal.

#include <fmt/format.h>

#include "tests/cli/process.h"

namespace sheaf::test {
namespace {

using Usage = CommandTest;
using Streams = CommandTest;

const Words kCommands = {"count",    "mi",       "trim",    "pairs",   "info",    "tokenize",
                         "parse",    "sections", "similar", "vectors", "cluster", "substitute",
                         "learn",    "evaluate", "report",  "export",  "import",  "merge",
                         "snapshot", "verify",   "salvage", "devices", "kernel"};

TEST_F(Usage, EveryCommandHasHelpAndAPartOfTheManPage) {
  const std::string overview = out("sheaf --help");
  const std::string man_page = read_file(build_folder() / "share/sheaf.1");
  for (const std::string& name : kCommands) {
    EXPECT_THAT(overview, HasSubstr("\n  " + name + ' '));
    EXPECT_THAT(out("sheaf " + name + " --no-such-flag -h"), StartsWith("Usage: sheaf " + name));
    EXPECT_THAT(man_page, HasSubstr(".SS \\&sheaf " + name + ' '));
  }
  EXPECT_EQ(out("sheaf help count"), out("sheaf --help count"));
  EXPECT_EQ(out("sheaf --version"), "sheaf " + json("sheaf --version")["/version"] + '\n');
}

TEST_F(Usage, BashCompletesCommandsFlagsAndChoices) {
  const auto completed = [&](const std::string& words) {
    return out(". $BUILD/share/sheaf.bash; COMP_WORDS=(sheaf " + words +
               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _sheaf; echo -n ${COMPREPLY[@]}");
  };
  EXPECT_EQ(completed("--json s"), "sections similar substitute snapshot salvage");
  EXPECT_EQ(completed("count s --w"), "--wall --window --weight");
  EXPECT_EQ(completed("parse s --method m"), "mst mpg");
  EXPECT_EQ(completed("count s --weight = d"), "distance");
  EXPECT_EQ(completed("pairs count --t"), "--top");
}

TEST_F(Usage, WrongUsageExitsWith2AndMakesNoStore) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "name a command"},
      {"cuont s f", "did you mean count?"},
      {"--window 2 count s f", "name a command before --window"},
      {"count", "STORE is missing"},
      {"count s", "FILE is missing"},
      {"count '' f", "STORE is empty"},
      {"info s t", "'t' is one argument too many"},
      {"count s f --windw=3", "no flag --windw; did you mean --window?"},
      {"count s f --window", "--window needs a value"},
      {"count s f --window 0", "from 1 to 4096, not '0'"},
      {"count s f --window 2x", "not '2x'"},
      {"count s f --checkpoint-every -1", "0 or more, not '-1'"},
      {"count s f --weight heavy", "flat|distance, not 'heavy'"},
      {"count s f --wall=no", "wall"},
      {"count s f --device-memory lots", "such as 512M"},
      {"count s f --device-memory 0", "such as 512M"},
      {"trim s --min-count nan", "--min-count takes a number of 0 or more"},
      {"parse s f --penalty inf", "--penalty takes a number"},
      {"parse s f --json --format ull", "not both"},
      {"learn s f --classes 3 --threshold 0.5", "not both"},
      {"evaluate s", "either --treebank"},
      {"report s", "--output FILE.html is missing"},
      {"export s --format mtx", "--output"},
      {"export s --format csv --json", "add -o"},
      {"import s f --format link-grammar", "not 'link-grammar'"},
  };
  for (const auto& [words, part] : cases) EXPECT_TRUE(fails(2, "sheaf " + words, part)) << words;
  EXPECT_FALSE(exists("s"));
}

TEST_F(Usage, GlobalFlagsWorkBeforeAndAfterTheCommand) {
  given_counts();
  EXPECT_EQ(out("sheaf --json --device-memory 1.5GiB info s"),
            out("sheaf info --device-memory=512m s --json"));
  EXPECT_THAT(run("sheaf mi s").err, StartsWith("Device: "));
  EXPECT_EQ(run("sheaf --quiet mi s").err, "");
  EXPECT_THAT(run("sheaf -q mi s --profile").err,
              AllOf(HasSubstr("device start"), HasSubstr("kernel mi."), HasSubstr("total")));
}

TEST_F(Usage, AWordMayLookLikeACommandOrAFlag) {
  dir_.write("[a,b]", "count --top -1 -- [x,y]\n");
  out("sheaf count s '[a,b]' --tokenized --window 1");
  EXPECT_EQ(json("sheaf pairs s count --by mi")["/0/right"], "--top");
  EXPECT_EQ(json("sheaf pairs s -1 --by mi")["/0/right"], "-1");
  EXPECT_EQ(json("sheaf pairs s '[x,y]' --punctuation")["/0/left"], "--");
  EXPECT_EQ(leaves_of(out("sheaf pairs s --by mi --json -- --top"))["/0/left"], "count");
}

TEST_F(Streams, AReaderThatLeavesIsNoError) {
  dir_.write("long.txt", small_grammar(20000));
  const Outcome outcome = run("sheaf tokenize long.txt | head -c 3");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.out + outcome.err, "the");
}

TEST_F(Streams, AFullOrClosedOutputIsAnError) {
  given_counts();
  for (const char* command : {"info s", "export s", "export s --format dump", "--help"}) {
    EXPECT_TRUE(fails(1, fmt::format("sheaf {} >/dev/full", command), "No space left")) << command;
  }
  EXPECT_TRUE(fails(1, "sheaf info s >&-", "cannot write to standard output"));
  out("sheaf mi s 2>&- && sheaf verify s");
}

TEST_F(Streams, WordsCannotCommandTheTerminalOrBreakColumns) {
  dir_.write("odd.tsv", "left\tright\tcount\n猫猫\te\u0301\t2\n\"a\nb\"\t\x1b[2J\u009b\u202e\t1\n");
  out("sheaf import s odd.tsv");
  EXPECT_EQ(out("sheaf pairs s --by mi"),
            "left  right                count     mi\n"
            "a\\nb  \\x1b[2J\\u009b\\u202e      1  1.585\n"
            "猫猫  e\u0301                        2  0.585\n");
  EXPECT_THAT(out("sheaf pairs s --by mi --json"), HasSubstr("\\u001b[2J\\u009b\\u202e"));
  EXPECT_TRUE(fails(1, "sheaf pairs s $'\\e[H'", "no word '\\x1b[H'"));
  // Data keeps its bytes, unless it goes to a terminal.
  EXPECT_THAT(out("sheaf export s"), HasSubstr("\x1b[2J"));
  EXPECT_THAT(out("script -qec 'sheaf export s' /dev/null"),
              AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\x1b[2J"))));
}

TEST_F(Streams, AFirstRunSaysThatItCompiles) {
  dir_.write("a.txt", "a b");
  const std::string count = "TERM=xterm SHEAF_CACHE_DIR=$PWD/cache script -qec 'sheaf count ";
  EXPECT_THAT(out(count + "s a.txt' /dev/null"), HasSubstr("Compiling kernels"));
  out(count + "second a.txt' /dev/null");  // On PoCL, it compiles the rest.
  EXPECT_THAT(out(count + "t a.txt' /dev/null"), Not(HasSubstr("Compiling")));
}

TEST_F(Streams, ProgressShowsOnATerminalAlone) {
  dir_.write("long.txt", small_grammar(40000));
  const std::string slow = "(cat long.txt; sleep 0.3; cat long.txt) | sheaf tokenize - >/dev/null";
  EXPECT_THAT(out("TERM=xterm script -qec '" + slow + "' /dev/null"),
              AllOf(::testing::ContainsRegex("tokenize  [0-9,]+ sentences  [0-9,]+/s"),
                    ::testing::EndsWith("\r\x1b[K")));
  EXPECT_EQ(run(slow).err, "");
}

}  // namespace
}  // namespace sheaf::test
