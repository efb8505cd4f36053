// OpenCog's databases, and the samples that the real programs wrote.
#include "formats/opencog/opencog.h"

#include <rocksdb/db.h>

#include <set>

#include "formats/opencog/database.h"
#include "formats/opencog/sexpr.h"
#include "storage/rocks/opening.h"
#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using Keys = std::map<std::string, std::string>;

Keys keys_of(const fs::path& folder) {
  storage::OpenHandle opened{};
  if (!rocksdb::DB::OpenForReadOnly({}, folder, &opened).ok()) throw std::runtime_error(folder);
  const auto db = storage::owner_of(opened);
  const std::unique_ptr<rocksdb::Iterator> key(db->NewIterator({}));
  Keys keys;
  for (key->SeekToFirst(); key->Valid(); key->Next()) {
    keys[key->key().ToString()] = key->value().ToString();
  }
  return keys;
}

fs::path make_database(const fs::path& folder, const Keys& keys) {
  rocksdb::Options options;
  options.create_if_missing = true;
  storage::OpenHandle opened{};
  if (!rocksdb::DB::Open(options, folder, &opened).ok()) throw std::runtime_error(folder);
  const auto db = storage::owner_of(opened);
  for (const auto& [key, value] : keys) EXPECT_TRUE(db->Put({}, key, value).ok());
  return folder;
}

// OpenCog prints 16 digits, and adds in its own order.
std::string rounded(const std::string& value) {
  formats::ExprParser parser;
  std::string text(parser.parse_whole(value).text);
  for (const formats::Expr& number : parser.root()) {
    text += fmt::format(" {:.9f}", std::stod(std::string(number.text)));
  }
  return text;
}

// Each key and value with every id replaced by its atom, but for what OpenCog's queries left.
std::set<std::string> without_ids(const Keys& keys) {
  const auto atom = [&](const std::string& id) { return keys.at("a@" + id + ':'); };
  std::set<std::string> lines;
  for (const auto& [key, value] : keys) {
    const std::size_t colon = key.find(':');
    const std::size_t dash = key.find('-');
    std::string line = key.substr(0, 2);
    if (line == "a@") line += value;
    if (line == "n@" || line == "l@") line = key + atom(value);
    if (line == "i@" || line == "k@") line += atom(key.substr(2, colon - 2));
    if (key[0] == 'i') line += key.substr(colon, dash - colon) + atom(key.substr(dash + 1));
    if (key[0] == 'k') line += atom(key.substr(colon + 1)) + rounded(value);
    if (line.find("Variable") == line.npos && line.find("IsKey") == line.npos) lines.insert(line);
  }
  return lines;
}

// The small samples have no marginals of sections.
std::set<std::string> without_section_marginals(std::set<std::string> lines) {
  std::erase_if(lines, [](const std::string& line) {
    return line.find("cset-") != line.npos ||
           (line.starts_with("k@(Section") && line.find(formats::kCountKey) == line.npos);
  });
  return lines;
}

// The numbers under `key` on the line that begins with `atom`.
std::vector<double> numbers_of(const std::string& text, const std::string& atom,
                               std::string_view key) {
  const std::size_t line = text.find('\n' + atom + " (alist");
  if (line == text.npos) return {};
  formats::ExprParser parser;
  std::vector<double> numbers;
  for (const formats::Expr& number :
       parser.parse_whole(std::string_view(text).substr(text.find('(', text.find(key, line))))) {
    numbers.push_back(std::stod(std::string(number.text)));
  }
  return numbers;
}

std::string edge(const std::string& left, const std::string& right) {
  return fmt::format("(EdgeLink (BondNode \"ANY\")(ListLink {}{})", left, right);
}

Keys files_in(const fs::path& folder) {
  Keys files;
  for (const auto& entry : fs::directory_iterator(folder)) files[entry.path()] = read_file(entry);
  return files;
}

class OpenCogSamples : public ::testing::Test {
 protected:
  void SetUp() override {
    const auto folder = reference_data("opencog");
    if (!folder) GTEST_SKIP() << "the OpenCog samples are absent";
    samples_ = *folder;
    const std::string untar = fmt::format("tar -xf '{}/databases.tar.xz' -C '{}'",
                                          samples_.string(), dir_.path().string());
    ASSERT_EQ(std::system(untar.c_str()), 0);
  }

  fs::path store_from(const fs::path& sample) {
    Engine engine = Engine::open(dir_ / "store");
    formats::import_files(engine, {sample});
    engine.close();
    return dir_ / "store";
  }

  fs::path samples_;
  TempDir dir_;
};

TEST_F(OpenCogSamples, EachSmallOneGivesTheKnownFigures) {
  const Content first = imported({samples_ / "small.scm"});
  EXPECT_EQ(first.pairs.at({"the", "cat"}), 9);
  EXPECT_EQ(first.mi.at({"the", "cat"}), 2.531381460516312);
  EXPECT_EQ(first.sections.at({"\"", "a\\b-", "say\"so+"}), 16777217);

  for (const fs::path& sample :
       {samples_ / "small.scm", samples_ / "small-2025feb.scm", dir_ / "small-rocks.rdb",
        dir_ / "small-mono.rdb", dir_ / "small-2025feb-rocks.rdb"}) {
    SCOPED_TRACE(sample);
    Engine engine = Engine::in_memory();
    const formats::Report report = formats::import_files(engine, {sample});
    EXPECT_EQ(report.pairs, 20);
    EXPECT_EQ(report.sections, 10);
    EXPECT_EQ(report.skipped.at("marginals"), 32);
    EXPECT_EQ(engine.info().observations, 92.5);
    expect_same(content_of(engine), first);
  }
}

TEST_F(OpenCogSamples, OlderSpellingsImport) {
  const Counts pair = {{{"naïve", "say\"so"}, 3}};
  EXPECT_EQ(imported({samples_ / "evaluation-2025feb.scm"}).pairs, pair);
  const Content printed = imported({samples_ / "guile-print-2025feb.scm"});
  EXPECT_EQ(printed.pairs, pair);
  EXPECT_EQ(printed.words, (Counts{{{"naïve"}, 7}}));
  EXPECT_EQ(printed.sections, (Counts{{{"a", "b+"}, 2}}));
}

TEST_F(OpenCogSamples, TheTopFrameDecidesAndNoByteChanges) {
  const fs::path database = dir_ / "frames-rocks.rdb";
  const Keys before = files_in(database);
  expect_same(imported({database}),
              {.sections = {{{"cat", "the-"}, 2}, {{"class:cat dog", "the-"}, 7}},
               .memberships = {{{"cat", "class:cat dog"}, 3}, {{"dog", "class:cat dog"}, 4}},
               .senses = {{"cat", "class:cat dog"}, {"dog", "class:cat dog"}}});
  EXPECT_TRUE(files_in(database) == before);
}

TEST_F(OpenCogSamples, OurDatabasesHaveTheSameKeysAtomsAndValueTypes) {
  const fs::path store = store_from(dir_ / "small-rocks.rdb");
  for (const auto& [year, sample] :
       {std::pair(2025U, "small-2025feb-rocks.rdb"), {2026U, "small-rocks.rdb"}}) {
    SCOPED_TRACE(year);
    const fs::path output = dir_ / fmt::format("{}.rdb", year);
    formats::export_store(store, {.output = output, .opencog = year});
    const Keys ours = keys_of(output);
    EXPECT_THAT(without_section_marginals(without_ids(ours)),
                ::testing::ContainerEq(without_ids(keys_of(dir_ / sample))));
    EXPECT_EQ(ours.size(), without_ids(ours).size() + 1) << "an atom has two ids";
    EXPECT_EQ(ours.at("*-Version-*"), "1");
    EXPECT_EQ(std::distance(ours.lower_bound("a@"), ours.lower_bound("b")),
              formats::id_value(ours.at("*-NextUnusedAID-*")));
    expect_same(imported({output}), content_of(Reader::open(store)));
  }
}

TEST_F(OpenCogSamples, OurTextSpellsAtomsAndCountsAsTheirsDoes) {
  const fs::path store = store_from(samples_ / "small.scm");
  for (const auto& [year, name] : {std::pair(2025U, "small-2025feb.scm"), {2026U, "small.scm"}}) {
    const std::string ours = exported(store, {.format = "atomese", .opencog = year});
    EXPECT_THAT(ours.substr(0, ours.find('\n')), ::testing::EndsWith(std::to_string(year)));
    const std::string sample = read_file(samples_ / name);
    for (std::string_view rest = sample; !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (line.find("VariableNode") != line.npos) continue;
      const std::size_t own = ours.find(line.substr(0, line.find("(cons")));
      ASSERT_NE(own, ours.npos) << line;
      const std::size_t count = line.find(formats::kCountKey);
      if (count == line.npos) continue;
      EXPECT_THAT(ours.substr(own, ours.find('\n', own) - own),
                  ::testing::HasSubstr(line.substr(count, line.find("))", count) - count)));
    }
    expect_same(imported({dir_.write("ours.scm", ours)}), content_of(Reader::open(store)));
  }
}

TEST_F(OpenCogSamples, SectionsGetTheValuesThatOpenCogGivesThem) {
  const fs::path store = store_from(samples_ / "merge-before.2026jan.scm");
  const std::string ours = exported(store, {.format = "atomese"});
  // The sections that the merge left alone still have the values from before it.
  const std::string theirs = '\n' + read_file(samples_ / "merge-after.2026jan.scm");
  for (const std::string word : {"hot", "saw", "dog"}) {
    const std::size_t line = theirs.find("(Section (WordNode \"" + word);
    const std::string atom = theirs.substr(line, theirs.find(" (alist", line) - line);
    for (const std::string_view key : {formats::kCountKey, formats::kMiKey, {"FrequencyKey"}}) {
      EXPECT_THAT(numbers_of(ours, atom, key), ::testing::Pointwise(::testing::DoubleNear(1e-12),
                                                                    numbers_of(theirs, atom, key)));
    }
  }
  EXPECT_THAT(numbers_of(ours, R"((ListLink (AnyNode "cset-word")(AnyNode "cset-disjunct"))",
                         "*-Dimension Key-*"),
              ElementsAre(5, 8, 12));
}

TEST_F(OpenCogSamples, AMergedClassIsASenseOfItsWordsInEitherSpelling) {
  const fs::path store = store_from(samples_ / "merge-after.2025feb.scm");
  const Content merged = content_of(Reader::open(store));
  EXPECT_EQ(merged.senses.size(), 3);
  expect_same(imported({samples_ / "merge-after.2026jan.scm"}), merged);
  for (const unsigned year : {2025, 2026}) {
    for (const char* extension : {".scm", ".rdb"}) {
      const fs::path output = dir_ / (std::to_string(year) + extension);
      formats::export_store(store, {.output = output, .opencog = year});
      expect_same(imported({output}), merged);
    }
  }
  Engine engine = Engine::open(store);
  engine.substitute();
  EXPECT_EQ(content_of(engine).sections, merged.sections);
}

TEST_F(OpenCogSamples, ADamagedLogIsAnError) {
  std::string log = read_file(dir_ / "small-rocks.rdb/000004.log");
  log[log.size() / 2] ^= 1;
  dir_.write("small-rocks.rdb/000004.log", log);
  EXPECT_TRUE(throws(ErrorCode::bad_input, "is not a whole database",
                     [&] { imported({dir_ / "small-rocks.rdb"}); }));
}

TEST(OpenCogExport, MiAgreesWithThePairsThatAreWritten) {
  const TempDir dir;
  const Content content = {.pairs = {{{"a", "b"}, 2}, {{"a", "c"}, 1}, {{"c", "d"}, 6}}};
  const std::string text =
      exported(make_store(dir / "store", content), {.format = "atomese", .min_count = 2});
  EXPECT_THAT(numbers_of(text, edge("(WordNode \"a\")", "(WordNode \"b\")"), formats::kMiKey),
              ElementsAre(0.5, 2));
}

TEST(OpenCogExport, AnUnorderedStoreHasBothDirectionsAndReadsBack) {
  const TempDir dir;
  const Content content = {.pairs = {{{"a", "b"}, 1}, {{"c", "d"}, 3}}};
  const auto store = make_store(dir / "store", content, true, {.unordered = true});
  for (const char* name : {"u.scm", "u.rdb"}) {
    formats::export_store(store, {.output = dir / name});
    expect_same(imported({dir / name}), content_of(Reader::open(store)));
  }
  const std::string text = read_file(dir / "u.scm");
  const std::string a = "(WordNode \"a\")";
  const std::string b = "(WordNode \"b\")";
  for (const std::string& atom : {edge(a, b), edge(b, a), edge(b, "(AnyNode \"right-word\")")}) {
    EXPECT_THAT(numbers_of(text, atom, formats::kMiKey), ElementsAre(3.0 / 8, 3)) << atom;
  }
}

TEST(OpenCogExport, AClassTakesOverItsWordsSections) {
  const TempDir dir;
  const Content content = {.sections = {{{"cat", "the-"}, 1},
                                        {{"dog", "the-"}, 2},
                                        {{"the", "cat+"}, 1},
                                        {{"the", "dog+"}, 2},
                                        {{"a", "b+"}, 2}},
                           .memberships = {{{"cat", "class:pet"}, 1}, {{"dog", "class:pet"}, 0.5}}};
  const auto store = make_store(dir / "store", content);
  for (const char* name : {"c.scm", "c.rdb"}) {
    const auto report = formats::export_store(store, {.min_count = 3, .output = dir / name});
    EXPECT_EQ(describe(report),
              "2 sections, 2 memberships; skipped sections under the minimum count (1)");
    expect_same(imported({dir / name}),
                {.sections = {{{"class:pet", "the-"}, 3}, {{"the", "class:pet+"}, 3}},
                 .memberships = content.memberships,
                 .senses = {{"cat", "class:pet"}, {"dog", "class:pet"}}});
  }
  EXPECT_THAT(
      numbers_of(read_file(dir / "c.scm"),
                 R"((ListLink (WordClassNode "pet")(AnyNode "cset-disjunct"))", "*-FrequencyKey-*"),
      ElementsAre(0.5, 1, 0.5));
}

TEST(OpenCogDatabase, ItsAddressIsAPathToImportAndNoStore) {
  const TempDir dir;
  const Content content = {.words = {{{"a"}, 2}}};
  const std::string address = "rocks://" + (dir / "db").string();
  formats::export_store(make_store(dir / "store", content), {.output = address});
  expect_same(imported({address}), content);
  EXPECT_TRUE(throws(ErrorCode::not_a_store, "import", [&] { Engine::open(address); }));
  EXPECT_TRUE(throws(ErrorCode::not_a_store, "import", [&] { Reader::open(address); }));
  EXPECT_FALSE(fs::exists("rocks:"));
}

TEST(OpenCogDatabase, OneOfANewerRocksDbIsRefusedWithItsRelease) {
  const TempDir dir;
  formats::export_store(make_store(dir / "store", {.words = {{{"a"}, 2}}}),
                        {.output = dir / "x.rdb"});
  for (auto [file, bytes] : files_in(dir / "x.rdb")) {
    if (!file.ends_with(".sst")) continue;
    char& table_format = bytes[bytes.size() - 12];
    EXPECT_EQ(table_format, 5);
    table_format = 99;
    dir.write(file, bytes);
  }
  dir.write("x.rdb/OPTIONS-000099", "[Version]\n  rocksdb_version=99.1.0\n");
  EXPECT_TRUE(
      throws(ErrorCode::bad_input, "written by RocksDB 99.1", [&] { imported({dir / "x.rdb"}); }));
}

TEST(OpenCogDatabase, FramesRankByHeightAlongTheHighestBranch) {
  const TempDir dir;
  const Keys keys = {
      {"*-Version-*", "2"},
      {"n@(PredicateNode \"*-TruthValueKey-*\")", "9"},
      {"f@(AtomSpace \"base\")", "z"},
      {"f@(AtomSpace \"middle\" z)", "01"},
      {"f@(AtomSpace \"top\" 01)", "3"},
      {"f@(AtomSpace \"aside\" z)", "11"},
      {"a@4:", "(WordNode \"kept\")"},
      {"k@4:z:9", "(FloatValue 0 0 1)"},
      {"k@4:01:-1", ""},
      {"k@4:3:9", "(FloatValue 0 0 3)"},
      {"a@41:", "(WordNode \"deleted\")"},
      {"k@41:z:9", "(FloatValue 0 0 1)"},
      {"k@41:01:-1", ""},
      {"a@5:", "(WordNode \"under\")"},
      {"k@5:z:9", "(FloatValue 0 0 1)"},
      {"k@5:11:9", "(FloatValue 0 0 8)"},
  };
  Recorder recorder;
  formats::format_named("atomspace-rocks")
      .read_folder(make_database(dir / "db", keys), {{}, recorder});
  EXPECT_EQ(recorder.content.words, (Counts{{{"kept"}, 3}, {{"under"}, 1}}));
  EXPECT_EQ(recorder.skipped.at("deleted atoms"), 1);
  EXPECT_EQ(recorder.skipped.at("frames of other branches"), 1);
}

TEST(OpenCogDatabase, OthersAreRefusedWithTheCause) {
  for (const auto& [message, keys] : std::map<std::string, Keys>{
           {"is not OpenCog's", {{"key", "value"}}},
           {"format '3' is newer", {{"*-Version-*", "3"}}},
           {"a@1: '(MemberLink (' is never", {{"*-Version-*", "1"}, {"a@1:", "(MemberLink ("}}},
           {"stands on itself", {{"*-Version-*", "2"}, {"f@(AtomSpace \"loop\" 1)", "1"}}},
       }) {
    const TempDir dir;
    const fs::path database = make_database(dir / "db", keys);
    Recorder recorder;
    EXPECT_TRUE(throws(ErrorCode::bad_input, message, [&] {
      formats::format_named("atomspace-rocks").read_folder(database, {{}, recorder});
    }));
  }
}

}  // namespace
}  // namespace sheaf::test
