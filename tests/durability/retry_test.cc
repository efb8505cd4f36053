// Calls that fail at an awkward moment, and what the same engine does next.
#include "engine/state/core.h"
#include "sheaf/maintenance.h"
#include "tests/durability/trials.h"

namespace sheaf::test {
namespace {

TEST(Retry, OfARepeatWhoseLastCheckpointFailedDoesNotAddTwice) {
  const TempDir dir;
  std::atomic<bool> full = false;
  const auto fill_the_disk_at_the_end = [&, once = true](const Progress& progress) mutable {
    if (progress.stage == "saving" && std::exchange(once, false)) full = true;
    return true;
  };
  const auto disk = watched_file_system([&](const FileOperation& operation) {
    return full && operation.kind == FileOperation::append ? Outcome::no_space : Outcome::works;
  });
  Engine engine(std::make_unique<detail::Core>(
      dir / "store", OpenOptions{.observer = {.progress = fill_the_disk_at_the_end}},
      detail::Seams{disk}));
  const auto repeat = [&] { engine.count_files({dir.write("text", "a b")}, {.again = true}); };

  EXPECT_TRUE(throws(ErrorCode::disk_full, "added and saved", repeat));
  EXPECT_EQ(Reader::open(dir / "store").info().observations, 1);
  full = false;
  repeat();
  EXPECT_EQ(engine.info().observations, 1);
  repeat();
  EXPECT_EQ(engine.info().observations, 2);
}

// Sentences that were gathered earlier reach the pools while the text's words are in the
// vocabulary, and the failure then takes those words back.
TEST(Retry, AfterATextFailedKeepsTheSentencesBeforeIt) {
  std::string new_words;
  for (int i = 0; i < 1000; ++i) new_words += fmt::format("new{} ", i);
  std::vector<std::string> texts(200);
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = std::to_string(i);

  std::size_t launches = 0;
  std::size_t failing = 0;
  const detail::Seams seams{.device_fault = [&](gpu::Operation operation) {
    return operation == gpu::Operation::launch && ++launches == failing;
  }};
  for (const bool fails : {false, true}) {
    Engine engine(std::make_unique<detail::Core>("", OpenOptions{.device_memory = 1 << 20}, seams));
    const auto words = engine.intern_words(texts);
    std::vector<WordId> sentence(20000);
    std::ranges::generate(sentence, [&, random = std::mt19937(1)]() mutable {
      return words[random() % words.size()];
    });
    engine.count({sentence, std::array{std::uint32_t{20000}}}, {.window = 1});
    failing = std::exchange(launches, 0);  // The last launch of the run before.
    EXPECT_EQ(failure_of([&] { engine.count_text(new_words); }).has_value(), fails);
    if (!fails) continue;
    EXPECT_EQ(engine.info().words, texts.size());
    EXPECT_EQ(engine.info().observations, sentence.size() - 1);
  }
}

TEST(Engine, SpillsBesideItsStoreAfterTheProcessChangesItsFolder) {
  const TempDir dir;
  const auto home = std::filesystem::current_path();
  std::filesystem::current_path(dir.path());
  Engine engine(std::make_unique<detail::Core>(
      "store", OpenOptions{.device_memory = 1 << 20, .profile = true},
      detail::Seams{.host_budget = 0}));
  std::filesystem::current_path(home);
  engine.count_text(random_text(3000, 1));
  EXPECT_NO_THROW(engine.close());
  EXPECT_EQ(std::ranges::count(engine.profile(), "spill to disk", &ProfileStep::name), 1);
}

}  // namespace
}  // namespace sheaf::test
