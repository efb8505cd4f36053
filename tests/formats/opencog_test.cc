// OpenCog's databases, and the samples that the real programs wrote.
#include "formats/opencog/opencog.h"

#include <rocksdb/db.h>

#include <set>

#include "formats/opencog/sexpr.h"
#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using Keys = std::map<std::string, std::string>;

Keys keys_of(const fs::path& folder) {
  rocksdb::DB* opened = nullptr;
  if (!rocksdb::DB::OpenForReadOnly({}, folder, &opened).ok()) throw std::runtime_error(folder);
  const std::unique_ptr<rocksdb::DB> db(opened);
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
  rocksdb::DB* opened = nullptr;
  if (!rocksdb::DB::Open(options, folder, &opened).ok()) throw std::runtime_error(folder);
  const std::unique_ptr<rocksdb::DB> db(opened);
  for (const auto& [key, value] : keys) EXPECT_TRUE(db->Put({}, key, value).ok());
  return folder;
}

// OpenCog prints 16 digits, and adds in its own order.
std::string rounded(const std::string& value) {
  std::string text;
  formats::ExprParser parser;
  for (const formats::Expr& number : parser.parse_whole(value)) {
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
               .memberships = {{{"cat", "class:cat dog"}, 3}, {{"dog", "class:cat dog"}, 4}}});
  EXPECT_TRUE(files_in(database) == before);
}

TEST_F(OpenCogSamples, OurDatabaseHasTheSameKeysAndAtoms) {
  const fs::path theirs = dir_ / "small-rocks.rdb";
  formats::export_store(store_from(theirs), {.output = dir_ / "ours.rdb"});
  const Keys ours = keys_of(dir_ / "ours.rdb");
  EXPECT_THAT(without_ids(ours), ::testing::ContainerEq(without_ids(keys_of(theirs))));
  EXPECT_EQ(ours.size(), without_ids(ours).size() + 1) << "an atom has two ids";
  EXPECT_EQ(ours.at("*-Version-*"), "1");
  EXPECT_EQ(std::distance(ours.lower_bound("a@"), ours.lower_bound("b")), 50 + 2 * 62);
  EXPECT_EQ(ours.at("*-NextUnusedAID-*"), "o2");
}

TEST_F(OpenCogSamples, OurTextSpellsSectionsAsTheirsDoes) {
  const std::string ours = exported(store_from(samples_ / "small.scm"), {.format = "atomese"});
  const std::string sample = read_file(samples_ / "small.scm");
  for (std::string_view rest = sample; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.find("VariableNode") != line.npos) continue;
    const std::size_t end = line.starts_with("(Section") ? line.npos : line.find("(cons");
    EXPECT_THAT(ours, ::testing::HasSubstr(line.substr(0, end)));
  }
}

TEST_F(OpenCogSamples, ADamagedLogIsAnError) {
  std::string log = read_file(dir_ / "small-rocks.rdb/000004.log");
  log[log.size() / 2] ^= 1;
  dir_.write("small-rocks.rdb/000004.log", log);
  EXPECT_TRUE(throws(ErrorCode::bad_input, "is not a whole database",
                     [&] { imported({dir_ / "small-rocks.rdb"}); }));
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
  formats::read_database(make_database(dir / "db", keys), {{}, recorder});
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
      formats::read_database(database, {{}, recorder});
    }));
  }
}

}  // namespace
}  // namespace sheaf::test
