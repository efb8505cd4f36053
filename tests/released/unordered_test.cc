// Format 1 gave unordered stores MI that was one bit too low. The fixture was made by its release:
//
//   echo 'a b c a b d e a c\nb c d a e f a b' | sheaf count store - --tokenized --unordered
//   --window 2 echo 'a b g' | sheaf count store - --tokenized --mi dirty

#include <cmath>
#include <fstream>
#include <sstream>

#include "sheaf/engine.h"
#include "sheaf/maintenance.h"
#include "tests/support/support.h"

namespace sheaf::test {
namespace {

class ReleasedUnordered : public ::testing::Test {
 protected:
  ReleasedUnordered() { copy(fixture / "store", store, std::filesystem::copy_options::recursive); }

  static void expect_corrected(const View& view, std::uint32_t format) {
    EXPECT_EQ(view.info().format_version, format);
    const auto id = view.find_words({{"a", "b", "c", "g"}});
    const std::vector<Pair> pairs = view.get_pairs({{{id[0], id[2]}, {id[3], id[1]}}});
    // (a, c) is from before the second count. (b, g) has the sums 13 and 2, among 31 observations.
    EXPECT_EQ(pairs[0].mi, -0.3625700793847082 + 1);
    EXPECT_EQ(pairs[1].mi, Engine::in_memory().mi_of({{1}}, {{13}}, {{2}}, 62)[0]);
    EXPECT_NEAR(pairs[1].mi, std::log2(62.0 / 26), 1e-15);
    EXPECT_EQ(view.strongest_pairs({.top = 1})[0].mi, pairs[1].mi);
  }

  const std::filesystem::path fixture = SHEAF_FIXTURES "/format-1-unordered";
  const TempDir folder;
  const std::filesystem::path store = folder / "store";
  const std::filesystem::path other = folder / "other";
};

TEST_F(ReleasedUnordered, ReadsCorrectedMiAndSoDoItsCopies) {
  expect_corrected(Reader::open(store), 1);
  snapshot(store, folder / "snapshot");
  salvage(store, folder / "salvaged");
  std::stringstream dumped;
  dump(store, dumped);
  // The last frame holds the summary, to which later formats have added fields.
  const std::string released = read_file(fixture / "store.dump");
  const std::size_t pages = released.size() - 200;
  EXPECT_EQ(dumped.str().substr(0, pages), released.substr(0, pages));
  restore(dumped, folder / "restored");
  for (const char* name : {"snapshot", "salvaged", "restored"}) {
    SCOPED_TRACE(name);
    expect_corrected(Reader::open(folder / name), 1);
  }
}

TEST_F(ReleasedUnordered, FirstCheckpointSavesTheCorrectionOnce) {
  for (const std::uint32_t format : {1, 2}) {
    Engine engine = Engine::open(store);
    expect_corrected(engine, format);
    engine.set_learner_state(std::to_string(format));
    engine.checkpoint();
    expect_corrected(engine, 2);
    expect_corrected(Reader::open(store), 2);
  }
  verify(store);
}

TEST_F(ReleasedUnordered, MergesIntoANewStoreWithCorrectedMi) {
  Engine engine = Engine::open(other);
  engine.merge(Reader::open(store));
  engine.close();
  expect_corrected(Reader::open(other), 2);
}

}  // namespace
}  // namespace sheaf::test
