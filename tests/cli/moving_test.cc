// export, import, merge, snapshot, verify, salvage and kernel.

#include <fmt/format.h>

#include "tests/cli/process.h"

namespace sheaf::test {
namespace {

using Moving = CommandTest;
using Kernel = CommandTest;

TEST_F(Moving, AnExportImportsAsTheSamePairs) {
  given_counts();
  const std::string pairs = out("sheaf export s | sort");
  EXPECT_EQ(out("sheaf export s -o /dev/stdout | sort"), pairs);
  EXPECT_EQ(json("sheaf export s -o pairs.csv")["/pairs"], json("sheaf info s")["/pairs"]);
  EXPECT_THAT(read_file(dir_ / "pairs.csv"), HasSubstr("left,right,count,mi"));
  EXPECT_EQ(json("sheaf import t pairs.csv")["/pairs"], json("sheaf info s")["/pairs"]);
  EXPECT_EQ(out("sheaf export t | sort"), pairs);
  out("sheaf export s --format dump | sheaf import u -");
  EXPECT_EQ(out("sheaf export u | sort"), pairs);
}

TEST_F(Moving, EachTableComesAsJson) {
  dir_.write("pairs.tsv", "left\tright\tcount\na\tb\t2.5\nb\ta\t1\n");
  dir_.write("sections.tsv", "word\tdisjunct\tcount\na\tb- b+\t3\nb\t#255\t1\n");
  dir_.write("classes.tsv", "word\tclass\tweight\na\tclass:x\t1\n");
  out("sheaf import s pairs.tsv sections.tsv classes.tsv");
  EXPECT_EQ(json("sheaf export s --min-count 2").size(), 4);
  EXPECT_EQ(json("sheaf export s --what words")["/0/left_sum"], "2.5");
  EXPECT_EQ(out("sheaf export s --what sections --min-count 2 --json"),
            "[\n{\"word\":\"a\",\"disjunct\":[\"b-\",\"b+\"],\"count\":3}\n]\n");
  EXPECT_EQ(json("sheaf export s --what sections")["/1/disjunct"], "#255");
  EXPECT_EQ(json("sheaf export s --what classes")["/0/class"], "class:x");
}

TEST_F(Moving, AnImportIsAllOrNothing) {
  dir_.write("good.tsv", "left\tright\tcount\na\tb\t1\n");
  dir_.write("bad.tsv", "left\tright\tcount\na\tb\tnan\n");
  EXPECT_TRUE(fails(1, "sheaf import s good.tsv bad.tsv", "bad.tsv:2"));
  EXPECT_FALSE(exists("s"));
}

TEST_F(Moving, MergeAddsAllStoresOrNone) {
  out("echo a b | sheaf count one - --mi none && echo b c >f && sheaf count two f && "
      "echo a b | sheaf count wide - --window 9");
  auto merged = json("sheaf merge all one");
  EXPECT_EQ(merged["/store/mi_stale"], "false");
  EXPECT_TRUE(fails(1, "sheaf merge all two wide", "cannot merge wide"));
  EXPECT_TRUE(fails(1, "sheaf merge all ./all/", "--again"));
  EXPECT_TRUE(fails(1, "sheaf merge all two two", "--again"));
  EXPECT_EQ(json("sheaf info all")["/observations"], "1");
  EXPECT_EQ(json("sheaf merge all two all --again")["/store/observations"], "3");
}

TEST_F(Moving, MergeRefusesToMixParsers) {
  given_grammar();
  out("echo a b >f && sheaf count t f && sheaf sections t f --method mst");
  EXPECT_TRUE(fails(1, "sheaf merge t s -q", "parsed with --method mst"));
}

TEST_F(Moving, ACopySurvivesDamageThatVerifyFinds) {
  given_counts();
  const std::string pairs = out("sheaf export s");
  EXPECT_EQ(json("sheaf verify s")["/ok"], "true");
  EXPECT_EQ(json("sheaf snapshot s copy --copy")["/store/generation"], "1");
  EXPECT_EQ(out("find copy -type f -links +1"), "");
  EXPECT_TRUE(fails(1, "sheaf snapshot s copy", "copy"));
  EXPECT_TRUE(fails(1, "echo >>s/sheaf.stamp; sheaf verify s", "damaged"));
  EXPECT_EQ(json("sheaf salvage s rescued")["/store/generation"], "1");
  EXPECT_EQ(out("sheaf export copy"), pairs);
  EXPECT_EQ(out("sheaf export rescued"), pairs);
}

constexpr const char* kProgram = R"(
kernel void add(global double* sum, global const double* a, global const double* b, int n) {
  const int i = get_global_id(0);
  if (i < n) sum[i] = a[i] + b[i];
}
kernel void scale(global int* values, int factor, uint n) {
  if (get_global_id(0) < n) values[get_global_id(0)] *= factor;
}
)";

TEST_F(Kernel, IsDescribedAndRun) {
  dir_.write("k.cl", kProgram);
  EXPECT_THAT(out("sheaf kernel opencl://:$PWD/k.cl"),
              HasSubstr("add\n  sum  double*  output\n  a    double*  input\n"));
  EXPECT_EQ(json("sheaf kernel k.cl")["/0/parameters/1/role"], "input");
  EXPECT_EQ(out("sheaf kernel k.cl add 1,2,3 -4,5.5,6,7"), "-3,7.5,9\n");
  EXPECT_EQ(out("sheaf kernel k.cl add _ 1 2 --json"), "{\"sum\":[3]}\n");
  EXPECT_EQ(out("sheaf kernel k.cl scale 1,2 -3"), "-3,-6\n");
}

TEST_F(Kernel, AWrongCallIsExplained) {
  dir_.write("k.cl", kProgram);
  dir_.write("broken.cl", "kernel void f(global int* a) { a[0] = undeclared; }");
  EXPECT_TRUE(fails(1, "sheaf kernel broken.cl", "undeclared"));
  EXPECT_TRUE(fails(1, "sheaf kernel k.cl mul 1 2", "it has add, scale"));
  EXPECT_TRUE(fails(2, "sheaf kernel k.cl add 1,2", "do not fit add(double* sum (output), "));
  EXPECT_TRUE(fails(2, "sheaf kernel k.cl scale 1,2.5 3", "'2.5' is not a number that fits int*"));
}

}  // namespace
}  // namespace sheaf::test
