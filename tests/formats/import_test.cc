#include "tests/formats/content.h"
#include "tests/text/pack.h"

namespace sheaf::test {
namespace {

using formats::import_files;

constexpr const char* kWithMi = "left,right,count,mi\na,b,3,7\nc,d,1,8\n";

class Import : public ::testing::Test {
 protected:
  formats::Report add(std::string_view name, std::string_view text, bool again = false) {
    return import_files(engine_, {dir_.write(name, text)}, {.again = again});
  }
  Content content() const { return content_of(engine_); }
  double mi_of_cd() const { return content().mi.at({"c", "d"}); }

  TempDir dir_;
  Engine engine_ = Engine::in_memory();
};

TEST_F(Import, KeepsTheFilesMiOnlyInAnEmptyStore) {
  EXPECT_EQ(describe(add("t.csv", kWithMi)), "2 pairs");
  EXPECT_EQ(mi_of_cd(), 8);
  add("t.csv", kWithMi, true);
  EXPECT_EQ(content().pairs, (Counts{{{"a", "b"}, 6}, {{"c", "d"}, 2}}));
  EXPECT_DOUBLE_EQ(mi_of_cd(), 2);
  EXPECT_FALSE(engine_.info().mi_stale);
}

TEST_F(Import, ComputesMiThatTheFileLacks) {
  EXPECT_EQ(describe(add("t", "a b 3\nc d 1\ne f 0\n")),
            "2 pairs; skipped pairs without a count (1)");
  EXPECT_DOUBLE_EQ(mi_of_cd(), 2);
}

TEST_F(Import, RepeatedRowsAddUpAndLoseTheirMi) {
  add("t.csv", std::string(kWithMi) + "a,b,4,7\n");
  EXPECT_EQ(content().pairs.at({"a", "b"}), 7);
  EXPECT_DOUBLE_EQ(mi_of_cd(), 3);
}

TEST_F(Import, ARepeatedAtomReplacesItsValuesButAddsToTheStore) {
  const std::string atoms = R"(
      (Edge (ctv 1 0 1) (Bond "ANY") (List (Word "c" (ctv 1 0 1)) (Word "d")))
      (Edge (ctv 1 0 5) (Bond "ANY") (List (Word "c" (ctv 1 0 6)) (Word "d")))
      (cog-set-value! (Edge (Bond "ANY") (List (Word "c") (Word "d")))
                      (Predicate "*-FMI Key-*") (FloatValue 4))
      (Section (ctv 1 0 9) (Word "c") (ConnectorSeq (Connector (Word "d") (Sex "+"))))
      (Section (ctv 1 0 2) (Word "c") (ConnectorSeq (Connector (Word "d") (Sex "+"))))
      (Member (Word "c") (WordClass "x")))";
  add("t", atoms);
  expect_same(content(), {.words = {{{"c"}, 6}},
                          .pairs = {{{"c", "d"}, 5}},
                          .mi = {{{"c", "d"}, 4}},
                          .sections = {{{"c", "d+"}, 2}},
                          .memberships = {{{"c", "class:x"}, 1}}});
  add("t", atoms, true);
  expect_same(content(), {.words = {{{"c"}, 12}},
                          .pairs = {{{"c", "d"}, 10}},
                          .mi = {{{"c", "d"}, 0}},
                          .sections = {{{"c", "d+"}, 4}},
                          .memberships = {{{"c", "class:x"}, 2}}});
}

TEST(Reports, GroupTheDigitsOfLargeNumbers) {
  EXPECT_EQ(formats::describe({.pairs = 9643254, .skipped = {{"marginals", 1000}}}),
            "9,643,254 pairs; skipped marginals (1,000)");
}

TEST_F(Import, IsAllOrNothing) {
  add("first.csv", kWithMi);
  const Content before = content();
  const Paths files = {dir_.write("pairs.tsv", "a\tb\t1\nnew\tword\t1\n"),
                       dir_.write("sections.csv", "word,disjunct,count\na,b+,1\n"),
                       dir_.write("classes.csv", "word,class\na,x\n"),
                       dir_.write("bad.tsv", "a\tb\t1\na\tb\t-1\n")};
  EXPECT_TRUE(throws(ErrorCode::bad_input, "bad.tsv:2: ", [&] { import_files(engine_, files); }));
  int reports = 0;
  const Observer stop_late = {.progress = [&](const Progress&) { return ++reports < 4; }};
  EXPECT_TRUE(throws(ErrorCode::cancelled, "import",
                     [&] { import_files(engine_, files, {.observer = stop_late}); }));
  expect_same(content(), before);
  EXPECT_EQ(engine_.info().vocabulary, 4);
}

TEST_F(Import, TakesAByteOrderMarkOrANamedEncoding) {
  using namespace std::string_view_literals;
  add("utf8.csv", "\xEF\xBB\xBFword,count\né,1\n");
  add("utf16.tsv", "\xFF\xFEw\0o\0r\0d\0\t\0c\0o\0u\0n\0t\0\n\0\xE9\0\t\0002\0"sv);
  import_files(engine_, {dir_.write("latin.csv", "word,count\n\xE9,4\n")}, {.encoding = "latin1"});
  EXPECT_EQ(content().words, (Counts{{{"é"}, 7}}));
}

TEST_F(Import, AWordTooLongIsAnErrorWithItsLine) {
  const std::string text = "word,count\n" + std::string(kMaxWordBytes + 1, 'x') + ",1\n";
  EXPECT_TRUE(throws(ErrorCode::bad_input, "t.csv:2: a word has", [&] { add("t.csv", text); }));
}

TEST_F(Import, AnUnorderedStoreJoinsBothOrders) {
  engine_.set_rules({.unordered = true});
  EXPECT_EQ(add("t", "a b 1\nb a 2\na a 4\n").skipped.at("pairs of a word with itself"), 1);
  EXPECT_EQ(content().pairs, (Counts{{{"a", "b"}, 3}}));
}

TEST_F(Import, ReadsMatricesThatOtherProgramsWrote) {
  dir_.write("m.vocab.tsv", "a\r\nb\r\n");
  add("m.mtx",
      "%%MatrixMarket matrix coordinate integer symmetric\r\n%\r\n2 2 2\r\n1 1 4\r\n"
      "\r\n  2\t1 1.5E0");
  add("m.mtx", "%%MatrixMarket MATRIX Coordinate pattern general\n2 2 1\n2 2\n");
  EXPECT_EQ(content().pairs,
            (Counts{{{"a", "a"}, 4}, {{"a", "b"}, 1.5}, {{"b", "a"}, 1.5}, {{"b", "b"}, 1}}));
}

TEST_F(Import, AMalformedMatrixIsAnError) {
  const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
  EXPECT_TRUE(throws(ErrorCode::not_found, "m.vocab.tsv", [&] { add("m.mtx", banner + "2 2 0"); }));
  dir_.write("m.vocab.tsv", "word\na\nb\n");
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {banner + "2 2 2\n1 1 1\n", "has 1 entries, but declares 2"},
           {banner + "2 2 1\n0 1 1\n", "m.mtx:3: '0' stands where a whole number from 1 to 2"},
           {banner + "2 2 1\n1 3 1\n", "m.mtx:3: '3' stands"},
           {banner + "2 2 1\n1 1\n", "m.mtx:3: '1 1' is no entry"},
           {banner + "2 2 1\n1 1 -2\n", "m.mtx:3: -2 cannot be a count"},
           {banner + "3 3 0\n", "has 2 words, but its matrix needs 3"},
           {"%%MatrixMarket matrix array real general\n", "m.mtx:1: save a sparse matrix"},
       }) {
    const std::string& file = text;
    EXPECT_TRUE(throws(ErrorCode::bad_input, message, [&] { add("m.mtx", file); }));
  }
}

TEST_F(Import, ADumpAddsToAStoreUnlessItIsCut) {
  add("t.csv", kWithMi);
  const auto store = make_store(dir_ / "store", {.pairs = {{{"c", "d"}, 2}}});
  const std::string dump = exported(store, {.format = "dump"});
  EXPECT_TRUE(throws(ErrorCode::bad_input,
                     "cut.bin: ", [&] { add("cut.bin", dump.substr(0, dump.size() - 1)); }));
  EXPECT_EQ(add("whole.bin", dump).pairs, 1);
  EXPECT_EQ(content().pairs, (Counts{{{"a", "b"}, 3}, {{"c", "d"}, 3}}));
  EXPECT_DOUBLE_EQ(mi_of_cd(), 1);
  EXPECT_TRUE(
      throws(ErrorCode::invalid_argument, "merge", [&] { import_files(engine_, {store}); }));
}

TEST_F(Import, ReadsACompressedDump) {
  const auto store = make_store(dir_ / "store", {.pairs = {{{"c", "d"}, 2}}});
  add("x.dump.gz", pack("raw", "gzip", {{"", exported(store, {.format = "dump"})}}));
  expect_same(content(), content_of(Reader::open(store)));
}

TEST_F(Import, RefusesATableWhoseChecksumFails) {
  std::string bytes = pack("raw", "gzip", {{"", "a\tb\t1000\n"}}, "compression-level=0");
  bytes[bytes.find("1000")] = '9';
  EXPECT_TRUE(throws(ErrorCode::bad_input, "cannot unpack", [&] { add("t.tsv.gz", bytes); }));
  EXPECT_EQ(engine_.info().vocabulary, 0);
}

TEST_F(Import, ManySmallTablesTakeNoMoreDeviceStepsThanOne) {
  std::string rows;
  for (int i = 0; i < 100; ++i) {
    const std::string row = fmt::format("a\tb{}\t{}\n", i % 7, i + 1);
    dir_.write(fmt::format("many/{:03}.tsv", i), row);
    rows += row;
  }
  const auto import_from = [](const std::filesystem::path& path) {
    Engine engine = Engine::in_memory({.profile = true});
    import_files(engine, {path});
    std::uint64_t calls = 0;
    for (const ProfileStep& step : engine.profile()) calls += step.calls;
    return std::pair(content_of(engine), calls);
  };
  const auto [one, calls_for_one] = import_from(dir_.write("one.tsv", rows));
  const auto [many, calls_for_many] = import_from(dir_ / "many");
  expect_same(many, one);
  EXPECT_THAT(calls_for_many, ::testing::AllOf(::testing::Gt(0), ::testing::Le(calls_for_one)));
}

TEST_F(Import, AMatrixMayBeIndented) {
  dir_.write("m.vocab.tsv", "word\tcount\nof\t9\nthe\t8\n");
  add("m.mtx", "\n %%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n");
  EXPECT_EQ(content().pairs, (Counts{{{"of", "the"}, 5}}));
}

TEST_F(Import, AVocabularyWithIdsOrBareNumbersIsRefused) {
  for (const char* vocabulary :
       {"word\tid\nold\t1\nthe\t0\n", "the 120\nold 70\n", "0\tthe\n1\told\n"}) {
    dir_.write("m.vocab.tsv", vocabulary);
    EXPECT_TRUE(throws(ErrorCode::bad_input, "holds more than words", [&] {
      add("m.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n");
    })) << vocabulary;
  }
}

}  // namespace
}  // namespace sheaf::test
