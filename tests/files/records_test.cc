#include <fmt/format.h>

#include <sstream>

#include "tests/files/fixture.h"
#include "tests/text/pack.h"

namespace sheaf::test {
namespace {

class CountingRecords : public StoreTest {
 protected:
  static std::string as_records(const std::string& lines) {
    std::string records;
    std::istringstream in(lines);
    for (std::string line; getline(in, line);) {
      records += fmt::format(R"({{"text": "{0}", "copy": "{0}", "title": null}})", line) + '\n';
    }
    return records;
  }

  const std::string book = random_lines(1, 2000);
  const std::string more = random_lines(2, 100);
};

TEST_F(CountingRecords, ResumeAndGrowAsTextDoes) {
  const Paths paths = {dir.write("a.jsonl", as_records(book))};
  {
    Engine killed = open();
    ASSERT_TRUE(is_stopped(3, [&] { killed.count_files(paths, {.checkpoint_tokens = 1000}); }));
  }
  Engine engine = open();
  EXPECT_LT(engine.count_files(paths).sentences, 2000U);
  EXPECT_EQ(engine.count_files({dir.write("a.jsonl", as_records(book + more))}).sentences, 100U);
  Engine expected = in_memory();
  expected.count_files({dir.write("plain", book + more)});
  EXPECT_EQ(Contents(engine), Contents(expected));
}

TEST_F(CountingRecords, AnotherFieldIsAnotherText) {
  const Paths paths = {dir.write("a.jsonl", as_records(more))};
  Engine engine = in_memory();
  engine.count_files(paths);
  const Contents first(engine);
  for (const std::uint64_t sentences : {100, 0}) {
    EXPECT_EQ(engine.count_files(paths, {{.field = "copy"}}).sentences, sentences);
  }
  const FileReport titles = engine.count_files(paths, {{.field = "title"}});
  EXPECT_EQ(std::pair(titles.empty_records, titles.tokens), std::pair(100UL, 0UL));
  engine.remove_files(paths, {.field = "copy"});
  EXPECT_EQ(Contents(engine), first);
  EXPECT_EQ(engine.inputs().at(0).field, "text");
  engine.remove_files(paths);
  EXPECT_EQ(engine.info().pairs, 0U);
}

TEST_F(CountingRecords, ATableThatEndedInMidRowHasGrown) {
  Engine engine = in_memory();
  engine.count_files({dir.write("a.csv", "text\n" + book + "half a")});
  EXPECT_EQ(engine.count_files({dir.write("b.csv", "text\n" + book + "half a row\n")}).tokens, 1U);
}

TEST_F(CountingRecords, RemovingReadsAsCountingDoes) {
  Engine engine = in_memory();
  const Paths table = {dir.write("a.csv", "title,text\na b,c d\n")};
  const Paths mixed = {dir.write(
      "a.tar", pack("ustar", nullptr, {{"README", "e f"}, {"a.jsonl", R"({ "text" : "g h" })"}}))};
  engine.count_files(table, {{.field = "title"}});
  for (const Paths& paths : {table, mixed}) engine.count_files(paths);
  for (const Paths& paths : {table, mixed}) engine.remove_files(paths);
  EXPECT_EQ(std::pair(engine.info().observations, count_of(engine, "a", "b")), std::pair(1.0, 1.0));
}

TEST_F(CountingRecords, ABadLineLeavesTheStoreAtItsLastCheckpoint) {
  Engine engine = open();
  engine.count_files({dir.write("a", more)});
  const Contents before(engine);
  EXPECT_TRUE(throws(ErrorCode::bad_input, "b.jsonl:2001", [&] {
    engine.count_files({dir.write("b.jsonl", as_records(book) + "oops\n")});
  }));
  EXPECT_EQ(Contents(engine), before);
}

TEST_F(CountingRecords, AFileIsNotCountedBothWholeAndByAField) {
  const Paths paths = {dir.write("a.tsv", "id\ttext\n1\tthe cat\n")};
  const TextOptions whole{.lines = true};
  const TextOptions by_field{.field = "text"};
  for (const auto& order : {std::pair(whole, by_field), {by_field, whole}}) {
    Engine engine = in_memory();
    engine.count_files(paths, {order.first});
    EXPECT_TRUE(is_refused(engine, "whole", [&] { engine.count_files(paths, {order.second}); }));
    engine.remove_files(paths, order.first);
    engine.count_files(paths, {order.second});
    EXPECT_EQ(count_of(engine, "the", "cat"), 1);
  }
}

TEST_F(CountingRecords, LinesAreAnotherWayToReadTheSameText) {
  Engine engine = in_memory();
  engine.count_files({dir.write("a", "a b\nc d\n")}, {{.lines = true}});
  EXPECT_EQ(count_of(engine, "b", "c"), 0);
  EXPECT_TRUE(is_refused(engine, "lines", [&] { engine.count_files({dir / "a"}); }));
  EXPECT_EQ(engine.remove_files({dir / "a"}).sentences, 2U);
}

TEST_F(CountingRecords, TheHiddenMembersOfAnArchiveGetANotice) {
  in_memory().count_files({dir.write("a.tar", pack("ustar", nullptr, {{"a", "a"}, {".b", "b"}}))});
  EXPECT_THAT(notices, ::testing::HasSubstr("leaving out hidden " + (dir / "a.tar/.b").string()));
}

}  // namespace
}  // namespace sheaf::test
