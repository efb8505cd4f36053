#include "tests/cli/process.h"

namespace sheaf::test {
namespace {

using Inputs = CommandTest;

TEST_F(Inputs, AnEditedFileIsReplacedByTheWayThatTheRefusalNames) {
  dir_.write("a.txt", small_grammar(300));
  out("sheaf count s a.txt && cp a.txt old && sed -i '5s/^/Typo /' a.txt");
  EXPECT_TRUE(fails(1, "sheaf count s a.txt -q", "`sheaf count --remove`, or pass --again"));
  EXPECT_THAT(out("cat old | sheaf count s - --remove"), StartsWith("Removed"));
  EXPECT_EQ(out("sheaf inputs s"), "No inputs.\n");
  out("sheaf count s a.txt && sheaf count fresh a.txt");
  EXPECT_EQ(out("sheaf export s | sort"), out("sheaf export fresh | sort"));
  EXPECT_TRUE(fails(1, "sheaf count s old --remove -q", "`sheaf inputs`"));
  EXPECT_TRUE(fails(2, "sheaf count s a.txt --remove --again", "--again"));
}

TEST_F(Inputs, AreListedWithTheWayThatTheyWereRead) {
  dir_.write("a.csv", "id,body\n1,The dog ran.\n2,\n");
  EXPECT_TRUE(fails(1, "sheaf count s a.csv -q", "'id', 'body' with --field"));
  EXPECT_THAT(out("sheaf count s a.csv --field body"), HasSubstr("skipped 1 empty record"));
  EXPECT_THAT(out("sheaf inputs s"), HasSubstr("raw, field body  a.csv"));
  auto listed = json("sheaf inputs s");
  EXPECT_EQ(Words({listed["/0/name"], listed["/0/use"], listed["/0/bytes"], listed["/0/finished"]}),
            Words({"a.csv", "counted", "12", "true"}));
}

}  // namespace
}  // namespace sheaf::test
