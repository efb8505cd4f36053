// count, mi, trim, pairs, info, tokenize and devices, with their bad inputs and interrupts.

#include <fmt/format.h>

#include <csignal>

#include "tests/cli/process.h"

namespace sheaf::test {
namespace {

using Counting = CommandTest;
using BadInput = CommandTest;
using Interrupts = CommandTest;

TEST_F(Counting, CountsPairsAndShowsThem) {
  auto counted = json("echo 'I saw a saw' | sheaf count s - --tokenized");
  EXPECT_EQ(counted["/tokens"], "4");
  EXPECT_EQ(out("sheaf export s | cut -f 1-3"),
            "left\tright\tcount\nI\tsaw\t2\nI\ta\t1\nsaw\tsaw\t1\nsaw\ta\t1\na\tsaw\t1\n");
  EXPECT_EQ(out("sheaf pairs s a --top 1"),
            "left  right  count     mi   score\n"
            "saw   a          1  0.585  13.000\n");
  EXPECT_EQ(out("sheaf pairs s a --top 2 --by mi"),
            "left  right  count     mi\n"
            "saw   a          1  0.585\n"
            "a     saw        1  0.585\n");
  auto pairs = json("sheaf pairs s --by t");
  EXPECT_EQ(pairs, (decltype(pairs){{"/0/left", "I"},
                                    {"/0/right", "saw"},
                                    {"/0/count", "2"},
                                    {"/0/mi", "0"},
                                    {"/0/score", "0"}}));
  using ::testing::Pair;
  EXPECT_THAT(json("sheaf info s"),
              ::testing::IsSupersetOf(
                  {Pair("/words", "3"), Pair("/pairs", "5"), Pair("/observations", "6"),
                   Pair("/sections", "0"), Pair("/classes", "0"), Pair("/generation", "1"),
                   Pair("/mi_stale", "false"), Pair("/sections_stale", "false"),
                   Pair("/classes_stale", "false"), Pair("/format_version", "2")}));
}

TEST_F(Counting, RulesAreFixedByTheFirstCount) {
  dir_.write("a.txt", "B a.");
  out("sheaf count s a.txt --case keep --wall --window 2 --weight distance --unordered");
  EXPECT_THAT(out("sheaf info s"),
              HasSubstr("--case keep --wall --window 2 --weight distance --unordered"));
  EXPECT_EQ(json("sheaf count s a.txt --again")["/store/observations"], "16");
  EXPECT_TRUE(fails(1, "sheaf count s a.txt --window 3", "counted with --window 2"));
}

TEST_F(Counting, AFinishedInputIsSkippedAndOwedMiIsMade) {
  given("sheaf count s corpus.txt --mi none");
  EXPECT_THAT(run("sheaf pairs s").err, HasSubstr("MI is stale"));
  const std::string ranked = out("sheaf pairs s");
  const Outcome again = run("sheaf count s corpus.txt --json");
  EXPECT_THAT(again.err, HasSubstr("corpus.txt"));
  EXPECT_EQ(leaves_of(again.out)["/skipped"], "1");
  EXPECT_EQ(leaves_of(again.out)["/store/mi_stale"], "false");
  EXPECT_EQ(out("sheaf pairs s"), ranked);
}

TEST_F(Counting, MoreTextLeavesTheSectionsBehindAndCommandsSaySo) {
  given_grammar();
  EXPECT_THAT(out("sheaf info s"), Not(HasSubstr("behind")));
  out("echo 'the unicorn' | sheaf count s - --mi none");
  EXPECT_THAT(out("sheaf info s"), AllOf(HasSubstr("stale"), HasSubstr("sections are behind")));
  EXPECT_THAT(run("echo 'the dog' | sheaf parse s -").err, HasSubstr("stale MI"));
  EXPECT_THAT(run("sheaf similar s dog --over connectors").err, HasSubstr("behind the counts"));
  EXPECT_TRUE(fails(1, "sheaf similar s unicorn --over connectors", "behind the counts"));
}

TEST_F(Counting, MiAndTrimChangeTheStore) {
  given_counts();
  out("echo 'the dog' | sheaf count s - --mi none");
  EXPECT_EQ(json("sheaf mi s --dirty")["/computed"], "1");
  const std::string common = out("sheaf export s --min-count 50 | cut -f 1-3");
  auto trimmed = json("sheaf trim s --min-count 50");
  EXPECT_NE(trimmed["/removed"], "0");
  EXPECT_EQ(trimmed["/kept"], trimmed["/store/pairs"]);
  EXPECT_EQ(out("sheaf export s | cut -f 1-3"), common);
}

TEST_F(Counting, TokenizePrintsSentences) {
  dir_.write("a.txt", "Mr. Caf\xe9 left.\r\nHe ran!");
  EXPECT_EQ(out("sheaf tokenize a.txt --encoding latin1"), "mr . café left .\nhe ran !\n");
  EXPECT_EQ(out("echo 'A  b.' | gzip | sheaf tokenize - --tokenized --wall --json"),
            "[\n[\"###LEFT-WALL###\",\"A\",\"b.\"]\n]\n");
  EXPECT_EQ(out("sheaf tokenize - --json"), "[]\n");
}

TEST_F(Counting, OddButValidInputsWork) {
  out(": >empty.txt; (set +o pipefail; yes word | head -n 2000000 | tr '\\n' ' ' >line.txt)");
  EXPECT_EQ(json("sheaf count e empty.txt")["/store/words"], "0");
  EXPECT_EQ(out("sheaf pairs e --json"), "[]\n");
  auto counted = json("sheaf count s line.txt --tokenized --window 1");
  EXPECT_EQ(counted["/store/pairs"], "1");
  EXPECT_EQ(counted["/store/observations"], "1999999");
}

TEST_F(Counting, AStoreAmongTheInputsIsNotReadAsText) {
  dir_.write("a.txt", "A dog ran.");
  EXPECT_EQ(json("sheaf count s .")["/inputs"], "1");
}

TEST_F(Counting, ADeviceIsChosenByPartsOfItsNames) {
  auto devices = json("sheaf devices");
  const std::string name = devices["/0/name"];
  EXPECT_THAT(out("sheaf devices"), HasSubstr(name));
  EXPECT_THAT(run(fmt::format("SHEAF_DEVICE=nothing sheaf count s - --device '{}:'",
                              devices["/0/platform"].substr(1, 5)))
                  .err,
              HasSubstr("Device: " + name));
}

TEST_F(BadInput, LeavesNoNewStoreAndAnOldOneAsItWas) {
  given_counts();
  dir_.write("good.txt", "A new sentence.");
  dir_.write("latin1.txt", "fine\ncaf\xe9 au lait\n");
  dir_.write("binary", std::string("\177ELF\2\1\0\0\0\0", 10));
  dir_.write("token.txt", std::string(100000, 'a'));
  out("ln -s loop loop");
  const std::string before = out("sheaf info s");
  for (const auto& [file, part] : {std::pair("missing.txt", "missing.txt: No such file"),
                                   {"loop", "cannot read loop"},
                                   {"latin1.txt", "--encoding"},
                                   {"binary", "binary"},
                                   {"token.txt", "65535"}}) {
    EXPECT_TRUE(fails(1, fmt::format("sheaf count new/deep/s good.txt {}", file), part)) << file;
    EXPECT_FALSE(exists("new")) << file;
    EXPECT_TRUE(fails(1, fmt::format("sheaf count s good.txt {}", file), part)) << file;
  }
  EXPECT_EQ(out("sheaf info s"), before);
  EXPECT_TRUE(fails(2, "mkdir e; sheaf count e good.txt --encoding nonsense", "nonsense"));
  EXPECT_TRUE(std::filesystem::is_empty(dir_ / "e"));
}

TEST_F(BadInput, OnlyCommandsThatAddDataCreateAStore) {
  for (const char* command :
       {"mi s", "trim s", "pairs s", "info s", "parse s -", "similar s", "cluster s",
        "substitute s", "evaluate s --treebank t", "report s -o r", "export s", "snapshot s t",
        "salvage s t", "verify s", "merge t s"}) {
    EXPECT_TRUE(fails(1, fmt::format("sheaf {}", command), "no store at s")) << command;
  }
  EXPECT_TRUE(std::filesystem::is_empty(dir_.path()));
}

TEST_F(BadInput, AFolderThatHoldsSomethingElseIsLeftAlone) {
  out("mkdir other; echo precious >other/sheaf.txt; echo Text. >a.txt");
  EXPECT_TRUE(fails(1, "sheaf count other a.txt", "not a store"));
  EXPECT_TRUE(fails(1, "sheaf count a.txt other", "not a store"));
  EXPECT_EQ(out("ls other; cat a.txt"), "sheaf.txt\nText.\n");
}

TEST_F(BadInput, AnUnfitDeviceIsRefused) {
  dir_.write("a.txt", small_grammar(100));
  EXPECT_TRUE(fails(1, "sheaf count s a.txt --device :nothing", "`sheaf devices`"));
  EXPECT_TRUE(fails(1, "sheaf count s a.txt --device-memory 1K", "--device-memory"));
  EXPECT_FALSE(exists("s"));
}

TEST_F(Interrupts, CountCheckpointsAndTheSameCommandGoesOn) {
  dir_.write("long.txt", small_grammar(20000));
  for (const int number : {SIGINT, SIGTERM}) {
    const std::string before = run("sheaf info s | grep observations").out;
    Process counting(dir_, "exec sheaf count s long.txt --checkpoint-every 100");
    ASSERT_TRUE(eventually([&] {
      const std::string now = run("sheaf info s | grep observations").out;
      return now != before && !now.ends_with(" 0\n");
    }));
    EXPECT_TRUE(fails(1, "sheaf mi s", "another writer"));
    counting.signal(number);
    const Outcome outcome = counting.wait();
    EXPECT_EQ(outcome.code, 130);
    EXPECT_THAT(outcome.err, HasSubstr("same command again"));
  }
  out("sheaf count s long.txt && sheaf count whole long.txt");
  EXPECT_EQ(out("sheaf export s"), out("sheaf export whole"));
}

TEST_F(Interrupts, ASilentPipeDoesNotHoldACommandUp) {
  out("mkfifo pipe");
  for (const std::string command : {"count", "import"}) {
    Process waiting(dir_, fmt::format("exec sheaf {0} {0}ed - <>pipe", command));
    ASSERT_TRUE(eventually([&] { return waiting.err_so_far().starts_with("Device"); }));
    waiting.signal(SIGTERM);
    ASSERT_TRUE(
        eventually([&] { return waiting.err_so_far().find("sheaf: ") != std::string::npos; }));
    EXPECT_EQ(waiting.wait().code, 130);
  }
  EXPECT_FALSE(exists("imported"));
}

TEST_F(Interrupts, ASecondSignalExitsAtOnce) {
  out("seq -s ' ' 30000 | sheaf count s - --tokenized; mkfifo pipe");
  // It holds its own pipe open, so it sticks once that is full.
  Process stuck(dir_, "exec sheaf export s -o pipe 3<>pipe");
  out("head -c 1 pipe");
  stuck.signal(SIGINT);
  ASSERT_TRUE(eventually([&] { return stuck.err_so_far().starts_with("Stopping"); }));
  stuck.signal(SIGTERM);
  const Outcome outcome = stuck.wait();
  EXPECT_EQ(outcome.code, 130);
  EXPECT_THAT(outcome.err, Not(HasSubstr("sheaf: ")));
}

}  // namespace
}  // namespace sheaf::test
