#include <fcntl.h>

#include <cstdio>
#include <set>

#include "tests/formats/content.h"

// Lets this many renames pass, and fails the next one. Negative: fails none.
static int renames_to_pass = -1;

// Takes the place of the C library's, so that a test can make it fail.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): its own names are reserved.
extern "C" [[gnu::visibility("default")]] int rename(const char* from, const char* to) noexcept {
  if (renames_to_pass < 0 || renames_to_pass-- != 0) return renameat(AT_FDCWD, from, AT_FDCWD, to);
  errno = EIO;
  return -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using formats::export_store;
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
  EXPECT_EQ(exported(store_, {.what = Table::classes, .format = "csv"}),
            "word,class,weight\nNew York,\"class:a,b\",0.1\n");
}

TEST_F(Export, CsvKeepsFormulasAsText) {
  EXPECT_THAT(exported(store_, {.what = Table::sections, .format = "csv"}),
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
  EXPECT_THAT(exported(store_, {.format = "atomese", .min_count = 2}),
              HasSubstr("(AnyNode \"right-word\")) (alist (cons (PredicateNode "
                        "\"*-TruthValueKey-*\")(FloatValue 0 0 3))"));
}

TEST_F(Export, AFailureLeavesTheFolderAsItWas) {
  const fs::path old = dir_.write("old", "kept");
  const auto before = files();
  const Observer stop = {.progress = [](const Progress&) { return false; }};
  for (const std::string_view name : formats::export_formats()) {
    for (const fs::path& output : {old, dir_ / "new"}) {
      const formats::ExportOptions options = {
          .format = std::string(name), .output = output, .observer = stop};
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
    for (const std::string format : {"tsv", "atomspace-rocks", "link-grammar"}) {
      const formats::ExportOptions options = {.format = format, .output = dir_ / name};
      EXPECT_TRUE(throws(ErrorCode::conflict, "", [&] { export_store(store_, options); })) << name;
    }
  }
  EXPECT_EQ(files(), before);
}

TEST_F(Export, ReplacesAnEarlierDictionary) {
  const fs::path old = dir_.write("grammar/4.0.dict", "old");
  export_store(store_, {.format = "link-grammar", .output = dir_ / "grammar/"});
  EXPECT_THAT(read_file(old), HasSubstr("\"=1+1\":"));
}

TEST_F(Export, TheExtensionIsTrueToTheContent) {
  export_store(store_, {.output = dir_ / "PAIRS.CSV"});
  EXPECT_EQ(read_file(dir_ / "PAIRS.CSV"), exported(store_, {.format = "csv"}));
  for (const char* name : {"t.csv.gz", "t.XLSX"}) {
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, "an export writes no .",
                       [&] { export_store(store_, {.output = dir_ / name}); }));
  }
  for (const char* name : {"t.tsv", "t.tab", "t.TXT", "t"}) {
    export_store(store_, {.output = dir_ / name});
    EXPECT_EQ(read_file(dir_ / name), exported(store_)) << name;
  }
  for (const char* name : {"t.gexf", "t.npz", "t.arrow"}) {
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, "no format has the extension",
                       [&] { export_store(store_, {.output = dir_ / name}); }));
    export_store(store_, {.format = "tsv", .output = dir_ / name});
    EXPECT_EQ(read_file(dir_ / name), exported(store_)) << name;
  }
}

TEST_F(Export, KeepsTheModeOfWhatItReplaces) {
  for (const auto mode : {fs::perms(0600), fs::perms(0664)}) {
    fs::permissions(dir_.write("t.tsv", "old"), mode);
    export_store(store_, {.output = dir_ / "t.tsv"});
    EXPECT_EQ(fs::status(dir_ / "t.tsv").permissions(), mode);
  }
  fs::permissions(dir_.write("grammar/4.0.dict", "old"), fs::perms(0640));
  fs::permissions(dir_ / "grammar", fs::perms(0700));
  export_store(store_, {.format = "link-grammar", .output = dir_ / "grammar"});
  EXPECT_EQ(fs::status(dir_ / "grammar").permissions(), fs::perms(0700));
  EXPECT_EQ(fs::status(dir_ / "grammar/4.0.dict").permissions(), fs::perms(0640));
}

TEST_F(Export, AFailedRenameLeavesAllTheOldFiles) {
  const Paths old = {dir_.write("grammar/4.0.dict", "old"), dir_.write("m.mtx", "old"),
                     dir_.write("m.vocab.tsv", "old")};
  const auto before = files();
  const auto fail_each = [&](int renames, const formats::ExportOptions& options) {
    for (int passed = 0; passed < renames; ++passed) {
      renames_to_pass = passed;
      EXPECT_TRUE(throws(ErrorCode::io, "cannot write", [&] { export_store(store_, options); }));
      renames_to_pass = -1;
      EXPECT_EQ(files(), before);
      for (const fs::path& file : old) EXPECT_EQ(read_file(file), "old") << file << passed;
    }
  };
  fail_each(2, {.format = "link-grammar", .output = dir_ / "grammar"});
  fail_each(4, {.output = dir_ / "m.mtx"});
}

TEST_F(Export, JsonHasTheRowsOfTsv) {
  EXPECT_EQ(exported(store_, {.what = Table::words, .format = "json"}), R"([
{"word":"\"","count":1,"left_sum":1,"right_sum":0},
{"word":"=1+1","count":100000,"left_sum":0,"right_sum":1},
{"word":"New York","count":2.5,"left_sum":3,"right_sum":3}
]
)");
  EXPECT_EQ(exported(store_, {.format = "json", .min_count = 9}), "[]\n");
  export_store(store_, {.what = Table::words, .min_count = 2, .output = dir_ / "w.jsonl"});
  EXPECT_EQ(read_file(dir_ / "w.jsonl"),
            R"({"word":"=1+1","count":100000,"left_sum":0,"right_sum":1}
{"word":"New York","count":2.5,"left_sum":3,"right_sum":3}
)");
  EXPECT_EQ(exported(store_, {.format = "jsonl", .min_count = 9}), "");
  const auto odd = make_store(dir_ / "odd", {.pairs = {{{"\x1B\n", "é\u2028"}, 1}}}, false);
  EXPECT_EQ(exported(odd, {.format = "json"}),
            "[\n{\"left\":\"\\u001b\\u000a\",\"right\":\"é\\u2028\",\"count\":1,\"mi\":null}\n]\n");
}

TEST_F(Export, ALoneSignIsNoFormula) {
  const auto store = make_store(dir_ / "signs", {.pairs = {{{"-", "-x"}, 1}}}, false);
  EXPECT_EQ(exported(store, {.format = "csv"}), "left,right,count,mi\n-,'-x,1,\n");
}

TEST_F(Export, ClassesFollowTheSubstitutions) {
  const auto store = make_store(
      dir_ / "rounds", {.pairs = {{{"cat", "ran"}, 1}, {{"dog", "sat"}, 1}},
                        .memberships = {{{"cat", "class:pet"}, 1}, {{"ran", "class:verb"}, 1}}});
  Engine engine = Engine::open(store);
  engine.substitute();
  const WordId noun = engine.intern_classes(std::array{std::string("noun")})[0];
  engine.set_memberships(std::array{Membership{engine.lookup("class:pet"), noun, 0.5},
                                    Membership{engine.lookup("dog"), noun}});
  engine.close();
  EXPECT_EQ(exported(store, {.what = Table::classes}),
            "word\tclass\tweight\ncat\tclass:noun\t0.5\nran\tclass:verb\t1\ndog\tclass:noun\t1\n"
            "class:pet\tclass:noun\t0.5\n");
}

TEST_F(Export, RefusesOptionsThatDoNotGoTogether) {
  for (const auto& [message, options] : std::map<std::string, formats::ExportOptions>{
           {"covers the whole store", {.what = Table::pairs, .format = "dump"}},
           {"is not OpenCog's", {.opencog = 2025}},
           {"2025 or 2026", {.format = "atomese", .opencog = 2024}},
           {"drops nothing", {.format = "dump", .min_count = 2}},
           {"0 or more", {.min_count = -1}},
           {"mtx writes several files", {.format = "mtx"}},
           {"link-grammar writes several files", {.format = "link-grammar"}},
       }) {
    const formats::ExportOptions& wrong = options;
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, message, [&] { export_store(store_, wrong); }));
  }
}

}  // namespace
}  // namespace sheaf::test
