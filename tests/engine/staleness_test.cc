// Results that are behind the counts say so.

#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Stale : public ::testing::Test {
 protected:
  Stale() {
    count("a b");
    engine.compute_mi();
    count_sections("a", "b");
    engine.cluster({.vectors = {.min_count = 1}});
  }

  Engine open() {
    return Engine::open(
        folder / "store",
        {.observer = {.notice = [this](std::string_view line) { notices.emplace_back(line); }}});
  }
  void count(std::string_view text) { engine.count_text(text); }
  Text sentence(const char* a, const char* b) {
    return {{engine.lookup(a), engine.lookup(b)}, {2}};
  }
  void count_sections(const char* a, const char* b) { engine.count_sections(sentence(a, b)); }
  std::vector<std::string> told() { return std::exchange(notices, {}); }

  // Of MI, sections and classes.
  static std::array<bool, 3> flags_of(const View& view) {
    const Info info = view.info();
    return {info.mi_stale, info.sections_stale, info.classes_stale};
  }

  TempDir folder;
  std::vector<std::string> notices;
  Engine engine = open();
};

TEST_F(Stale, EachStageCatchesUpWithTheOneBeforeAndTheStoreRemembers) {
  const auto expect_saved = [&](bool mi, bool sections, bool classes) {
    engine.close();
    EXPECT_THAT(flags_of(Reader::open(folder / "store")), ElementsAre(mi, sections, classes));
    engine = open();
    EXPECT_THAT(flags_of(engine), ElementsAre(mi, sections, classes));
  };
  expect_saved(false, false, false);
  count("a c");
  expect_saved(true, true, false);
  engine.compute_mi();
  count_sections("a", "c");
  expect_saved(false, false, true);
  engine.cluster({.vectors = {.min_count = 1}});
  expect_saved(false, false, false);
  engine.substitute();
  expect_saved(false, false, false);
  EXPECT_THAT(told(), IsEmpty());
}

TEST_F(Stale, NothingIsBehindAfterAFailedCountOrWithoutSections) {
  EXPECT_THROW(engine.atomically([&] {
    count("a c");
    engine.lookup("missing");
  }),
               Error);
  EXPECT_THAT(flags_of(engine), ElementsAre(false, false, false));
  count("a c");
  engine.clear_sections();
  EXPECT_FALSE(engine.info().sections_stale);
}

TEST_F(Stale, ParsingSaysOnceThatMiIsStale) {
  count("a b");
  engine.parse(sentence("a", "b"));
  count_sections("a", "b");
  EXPECT_THAT(told(), ElementsAre(HasSubstr("stale MI")));
  engine.compute_mi();
  engine.parse(sentence("a", "b"));
  EXPECT_THAT(told(), IsEmpty());
  count("a b");
  count_sections("a", "b");
  EXPECT_THAT(told(), ElementsAre(HasSubstr("stale MI")));
}

TEST_F(Stale, SimilarAndClusterSayThatTheirSectionsAreBehind) {
  count("a c");
  engine.similar({.vectors = {.min_count = 1}});
  engine.cluster({.vectors = {.min_count = 1}});
  EXPECT_THAT(told(), ElementsAre(HasSubstr("behind the counts"), HasSubstr("behind the counts")));
  EXPECT_TRUE(throws(
      ErrorCode::not_ready, "'c' has no sections yet, since the sections are behind the counts",
      [&] { engine.similar({.vectors = {.min_count = 1}, .word = engine.lookup("c")}); }));
}

}  // namespace
}  // namespace sheaf::test
