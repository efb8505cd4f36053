// Format 1 split raw text by other rules, and has no sketch of its inputs. Its release made the
// fixture: it counted note.txt, and was then stopped within raw.txt and within tokenized.txt.

#include "sheaf/engine.h"
#include "tests/support/support.h"

namespace sheaf::test {
namespace {

class ReleasedStopped : public ::testing::Test {
 protected:
  static constexpr int kLines = 40'000;

  ReleasedStopped() {
    copy(SHEAF_FIXTURES "/format-1-stopped/store", dir / "store",
         std::filesystem::copy_options::recursive);
    current_path(dir.path());  // The store knows its inputs by their relative names.
  }
  ~ReleasedStopped() override { current_path(home); }

  Engine open() {
    const auto notice = [this](std::string_view line) {
      notices += line.find("token rules") != std::string_view::npos ? 1 : 0;
    };
    return Engine::open("store", {.observer = {.notice = notice}});
  }

  Paths write(const char* name, std::string_view line, int times = 1) const {
    std::string text;
    while (times-- > 0) text += line;
    dir.write(name, text);
    return {name};
  }

  static double count_of(const View& view, std::string_view word) {
    return view.words().at(index_of(view.lookup(word))).count;
  }

  const std::filesystem::path home = std::filesystem::current_path();
  const TempDir dir;
  int notices = 0;
};

TEST_F(ReleasedStopped, TokenizedTextResumesExactly) {
  Engine engine = open();
  ASSERT_GT(count_of(engine, "f"), 0);
  engine.count_files(write("tokenized.txt", "a b c d e f\n", kLines), {{.tokenized = true}});
  EXPECT_EQ(count_of(engine, "f"), kLines);
  EXPECT_EQ(notices, 0);
}

TEST_F(ReleasedStopped, UnfinishedRawTextIsRefusedWithTheWayOut) {
  Engine engine = open();
  const double before = count_of(engine, "cat");
  const Paths raw = write("raw.txt", "The cat sat.\n", kLines);
  EXPECT_TRUE(throws(ErrorCode::conflict, "again", [&] { engine.count_files(raw); }));
  EXPECT_TRUE(throws(ErrorCode::conflict, "token rules", [&] { engine.remove_files(raw); }));
  EXPECT_EQ(engine.info().format_version, 1U);
  engine.count_files(raw, {.again = true});
  EXPECT_EQ(engine.count_files(raw).skipped, 1U);
  EXPECT_EQ(count_of(engine, "cat"), before + kLines);
}

TEST_F(ReleasedStopped, FinishedRawTextGoesOnUnderTheNewRulesWithOneNotice) {
  EXPECT_EQ(open().count_files(write("note.txt", "A first note.\n")).skipped, 1U);
  EXPECT_TRUE(throws(ErrorCode::conflict, "edited",
                     [&] { open().count_files(write("note.txt", "Other words.\n")); }));
  EXPECT_EQ(notices, 0);
  EXPECT_EQ(open().count_files(write("note.txt", "A first note.\nThe ﬁrst.\n")).tokens, 3U);
  open().count_files(write("more.txt", "More.\n"));
  EXPECT_EQ(count_of(Reader::open("store"), "first"), 2);
  EXPECT_EQ(notices, 1);
}

}  // namespace
}  // namespace sheaf::test
