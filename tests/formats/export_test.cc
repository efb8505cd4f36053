#include <set>

#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using formats::export_store;
using formats::Format;
using formats::Table;
using ::testing::HasSubstr;

class Export : public ::testing::Test {
 protected:
  std::set<fs::path> files() const { return {fs::recursive_directory_iterator(dir_.path()), {}}; }

  TempDir dir_;
  fs::path store_ =
      make_store(dir_ / "store",
                 {.words = {{{"\""}, 1}, {{"=1+1"}, 100000}, {{"New York"}, 2.5}},
                  .pairs = {{{"\"", "=1+1"}, 1}, {{"New York", "New York"}, 3}},
                  .sections = {{{"=1+1", "=1+1-", "New York+"}, 16777217}, {{"New York", "12"}, 1}},
                  .memberships = {{{"New York", "class:a,b"}, 0.1}}});
};

TEST_F(Export, TablesHaveAHeaderAndQuoteOnlyWhatNeedsIt) {
  EXPECT_EQ(exported(store_, {.what = Table::words}),
            "word\tcount\tleft_sum\tright_sum\n"
            "\"\"\"\"\t1\t1\t0\n=1+1\t100000\t0\t1\nNew York\t2.5\t3\t3\n");
  EXPECT_THAT(exported(store_),
              ::testing::StartsWith("left\tright\tcount\tmi\n\"\"\"\"\t=1+1\t1\t2\n"
                                    "New York\tNew York\t3\t0.41503749927884"));
  EXPECT_EQ(exported(store_, {.what = Table::sections}),
            "word\tdisjunct\tcount\n=1+1\t=1+1- New\\ York+\t16777217\nNew York\t#12\t1\n");
  EXPECT_EQ(exported(store_, {.what = Table::classes, .format = Format::csv}),
            "word,class,weight\nNew York,\"class:a,b\",0.1\n");
}

TEST_F(Export, CsvKeepsFormulasAsText) {
  EXPECT_THAT(exported(store_, {.what = Table::sections, .format = Format::csv}),
              HasSubstr("\n'=1+1,'=1+1- New\\ York+,16777217\n"));
}

TEST_F(Export, ReportsWhatItLeavesOut) {
  EXPECT_EQ(describe(export_store(store_, {.min_count = 2, .output = dir_ / "m.mtx"})),
            "1 pair; skipped pairs under the minimum count (1)");
  EXPECT_THAT(read_file(dir_ / "m.mtx"), ::testing::EndsWith("\n4 4 1\n3 3 3\n"));
  EXPECT_EQ(describe(export_store(store_, {.output = dir_ / "a.scm"})),
            "3 words, 2 pairs, 1 section, 1 membership; "
            "skipped sections with an opaque disjunct (1)");
}

TEST_F(Export, MarginalsSumThePairsThatAreWritten) {
  EXPECT_THAT(exported(store_, {.format = Format::atomese, .min_count = 2}),
              HasSubstr("(AnyNode \"right-word\")) (alist (cons (PredicateNode "
                        "\"*-TruthValueKey-*\")(FloatValue 0 0 3))"));
}

TEST_F(Export, AFailureLeavesTheFolderAsItWas) {
  const fs::path old = dir_.write("old", "kept");
  const auto before = files();
  const Observer stop = {.progress = [](const Progress&) { return false; }};
  for (const std::string_view name : formats::kFormatNames) {
    for (const fs::path& output : {old, dir_ / "new"}) {
      const formats::ExportOptions options = {
          .format = formats::format_named(name), .output = output, .observer = stop};
      EXPECT_TRUE(throws(ErrorCode::cancelled, "", [&] { export_store(store_, options); })) << name;
    }
  }
  EXPECT_EQ(files(), before);
  EXPECT_EQ(read_file(old), "kept");
}

TEST_F(Export, AFailedWriteNamesItsCause) {
  EXPECT_TRUE(throws(ErrorCode::disk_full, "free some space",
                     [&] { export_store(store_, {.output = "/dev/full"}); }));
  EXPECT_TRUE(throws(ErrorCode::io, "No such file",
                     [&] { export_store(store_, {.output = dir_ / "missing/t.tsv"}); }));
}

TEST_F(Export, NeverGoesOverAStoreOrAnotherFolder) {
  fs::create_directory_symlink(store_, dir_ / "link");
  dir_.write("notes/mine.txt", "kept");
  export_store(store_, {.output = dir_ / "db.rdb"});
  const auto before = files();
  for (const char* name : {"store", "store/", "store/t.tsv", "link/t.tsv", "notes", "db.rdb"}) {
    for (const Format format : {Format::tsv, Format::atomspace_rocks, Format::link_grammar}) {
      const formats::ExportOptions options = {.format = format, .output = dir_ / name};
      EXPECT_TRUE(throws(ErrorCode::conflict, "", [&] { export_store(store_, options); })) << name;
    }
  }
  EXPECT_EQ(files(), before);
}

TEST_F(Export, ReplacesAnEarlierDictionary) {
  const fs::path old = dir_.write("grammar/4.0.dict", "old");
  export_store(store_, {.format = Format::link_grammar, .output = dir_ / "grammar/"});
  EXPECT_THAT(read_file(old), HasSubstr("\"=1+1\":"));
}

TEST_F(Export, TheExtensionIsTrueToTheContent) {
  export_store(store_, {.output = dir_ / "PAIRS.CSV"});
  EXPECT_EQ(read_file(dir_ / "PAIRS.CSV"), exported(store_, {.format = Format::csv}));
  for (const char* name : {"t.csv.gz", "t.json", "t.XLSX"}) {
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, "an export writes no .",
                       [&] { export_store(store_, {.output = dir_ / name}); }));
  }
}

TEST_F(Export, RefusesOptionsThatDoNotGoTogether) {
  for (const auto& [message, options] : std::map<std::string, formats::ExportOptions>{
           {"leave out --what", {.what = Table::pairs, .format = Format::atomese}},
           {"leave out --min-count", {.format = Format::dump, .min_count = 2}},
           {"0 or more", {.min_count = -1}},
           {"pass -o", {.format = Format::mtx}},
           {"writes a folder", {.format = Format::link_grammar}},
       }) {
    const formats::ExportOptions& wrong = options;
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, message, [&] { export_store(store_, wrong); }));
  }
}

}  // namespace
}  // namespace sheaf::test
