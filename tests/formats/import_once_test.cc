// Without `again`, no import adds counts that the store already has.

#include <sys/stat.h>

#include <fstream>
#include <thread>

#include "tests/formats/content.h"
#include "tests/text/pack.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using formats::import_files;

// Each row has a count of 1.
std::string table_of(int first, int last, const char* line_end = "\n") {
  std::string text;
  for (int i = first; i < last; ++i) text += fmt::format("word\tother{}\t1{}", i, line_end);
  return text;
}

class ImportOnce : public ::testing::Test {
 protected:
  double total_after(const fs::path& path, const formats::ImportOptions& options = {}) {
    import_files(engine_, {path}, options);
    return engine_.info().observations;
  }

  ::testing::AssertionResult refuses(const fs::path& path, std::string_view message,
                                     const formats::ImportOptions& options = {}) {
    const double before = engine_.info().observations;
    const auto result = throws(ErrorCode::conflict, message, [&] { total_after(path, options); });
    EXPECT_EQ(engine_.info().observations, before);
    return result;
  }

  TempDir dir_;
  Engine engine_ = Engine::open(dir_ / "store");
};

TEST_F(ImportOnce, ATableIsSkippedHoweverItIsSaved) {
  const fs::path table = dir_.write("t.tsv", table_of(0, 9));
  EXPECT_EQ(describe(import_files(engine_, {table, dir_.write("copy", table_of(0, 9))})),
            "9 pairs; skipped inputs that the store has (1)");
  engine_.close();
  engine_ = Engine::open(dir_ / "store");
  EXPECT_EQ(total_after(table), 9);
  EXPECT_EQ(total_after(dir_.write("t.gz", pack("raw", "gzip", {{"", table_of(0, 9, "\r\n")}}))),
            9);

  const std::vector<Input> inputs = engine_.inputs();
  ASSERT_EQ(inputs.size(), 1);
  EXPECT_EQ(std::tuple(inputs[0].name, inputs[0].use, inputs[0].bytes),
            std::tuple(table.string(), InputUse::imported, table_of(0, 9).size()));
  EXPECT_EQ(total_after(table, {.again = true}), 18);
}

TEST_F(ImportOnce, AVersionOfATableIsRefusedAndANewOneUnderItsNameIsNot) {
  total_after(dir_.write("t.tsv", table_of(0, 500)));
  EXPECT_TRUE(refuses(dir_ / "t.tsv", "again", {.columns = "right,left,count"}));
  EXPECT_TRUE(refuses(dir_.write("t.tsv", table_of(0, 501)), "has grown"));
  EXPECT_TRUE(refuses(dir_.write("other.tsv", table_of(0, 501)), "again"));
  EXPECT_TRUE(refuses(dir_.write("t.tsv", table_of(1, 500)), "has been edited"));
  EXPECT_EQ(total_after(dir_.write("t.tsv", table_of(500, 600))), 600);
}

TEST_F(ImportOnce, AFailedImportIsNotRecorded) {
  const fs::path good = dir_.write("good.tsv", table_of(0, 3));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "bad.tsv", [&] {
    import_files(engine_, {good, dir_.write("bad.tsv", "a\tb\t-1\n")});
  }));
  EXPECT_EQ(total_after(good), 3);
}

TEST_F(ImportOnce, APipeThatComesAgainIsRefused) {
  const fs::path pipe = dir_ / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const auto feed = [&](int rows_from) {
    return std::jthread([=] { std::ofstream(pipe) << table_of(rows_from, rows_from + 4); });
  };
  for (const int first : {0, 4}) {
    const std::jthread writer = feed(first);
    EXPECT_EQ(total_after(pipe), first + 4);
  }
  const std::jthread writer = feed(0);
  EXPECT_TRUE(refuses(pipe, "was already imported"));
}

TEST_F(ImportOnce, AMatrixIsKnownWithItsVocabulary) {
  const std::string matrix = "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n";
  dir_.write("a.vocab.tsv", "of\nthe\n");
  dir_.write("b.vocab.tsv", "in\na\n");
  EXPECT_EQ(total_after(dir_.write("a.mtx", matrix)), 5);
  EXPECT_EQ(total_after(dir_.write("b.mtx", matrix)), 10);
  EXPECT_EQ(total_after(dir_ / "a.mtx"), 10);
  dir_.write("a.vocab.tsv", "off\nthe\n");
  EXPECT_TRUE(refuses(dir_ / "a.mtx", "has been edited"));
}

TEST_F(ImportOnce, SoAreDumpsAndDatabases) {
  const auto store = make_store(dir_ / "other", {.pairs = {{{"c", "d"}, 2}}});
  double total = 0;
  for (const char* name : {"x.dump", "x.rdb", "x.scm"}) {
    formats::export_store(store, {.output = dir_ / name});
    EXPECT_EQ(total_after(dir_ / name), total += 2) << name;
    EXPECT_EQ(total_after(dir_ / name), total) << name;
  }
  fs::remove_all(dir_ / "x.rdb");
  formats::export_store(make_store(dir_ / "later", {.pairs = {{{"c", "d"}, 3}}}),
                        {.output = dir_ / "x.rdb"});
  EXPECT_TRUE(refuses(dir_ / "x.rdb", "has been edited"));
}

TEST_F(ImportOnce, ADumpBringsWhatItsStoreHadImported) {
  const fs::path table = dir_.write("t.tsv", table_of(0, 3));
  total_after(table);
  engine_.checkpoint();
  formats::export_store(dir_ / "store", {.output = dir_ / "x.dump"});
  EXPECT_EQ(imported({dir_ / "x.dump", table}).pairs, content_of(engine_).pairs);
  EXPECT_TRUE(throws(ErrorCode::conflict, "both stores have imported", [&] {
    imported({table, dir_ / "x.dump"});
  }));
}

TEST_F(ImportOnce, SectionsThatWereClearedCanComeAgain) {
  const fs::path table = dir_.write("s.csv", "word,disjunct,count\na,b+,2\n");
  import_files(engine_, {table});
  engine_.clear_sections();
  import_files(engine_, {table});
  EXPECT_EQ(engine_.info().section_total, 2);
}

TEST_F(ImportOnce, ANewTableIsReadWholeHoweverLongItRunsLikeAKnownOne) {
  std::string alike = "left,right,count,note\n";
  for (int i = 0; i < 66; ++i) alike += "a,b,1," + std::string(1 << 20, 'x') + '\n';
  total_after(dir_.write("one.csv", alike + "a,b,1000,x\n"));
  EXPECT_EQ(total_after(dir_.write("two.csv", alike + "a,b,2000,x\n")), 3132);
}

}  // namespace
}  // namespace sheaf::test
