// A store ends up the same, at every checkpoint, whether the device or the host has read its files.

#include "engine/state/core.h"
#include "tests/files/fixture.h"

namespace sheaf::test {
namespace {

class ReadingOnDevice : public StoreTest {
 protected:
  // Lines of words that keep changing, and whose sentences run over lines and blocks.
  static std::string prose(unsigned seed, std::size_t bytes) {
    std::string text;
    for (unsigned part = 0; text.size() < bytes; ++part) {
      text += random_lines(seed + part, 100) + fmt::format("New{}_{} and\nend", seed, part);
      text += part % 3 == 0 ? "!” " : part % 3 == 1 ? "\n\n" : " ";
    }
    return text;
  }

  // A budget below about 150 MiB leaves the reading to the host.
  Engine open_to_read(bool on_device) {
    const Observer observer{[this](const Progress& at) { return !on_progress || on_progress(at); }};
    const OpenOptions options{
        .device_memory = (on_device ? 400U : 100U) << 20, .profile = true, .observer = observer};
    return Engine(std::make_unique<detail::Core>(dir / (on_device ? "device" : "host"), options,
                                                 detail::Seams{.wide = true}));
  }

  // Does the same to both engines.
  void expect_same(const std::function<FileReport(Engine&)>& job) {
    const auto outcome = [&](Engine& engine) {
      const FileReport report = job(engine);
      std::vector<std::tuple<WordId, WordId, double>> adjacent;
      if (engine.info().adjacent_pairs > 0) {
        engine.scan_adjacent_pairs([&](std::span<const Pair> pairs) {
          for (const Pair& pair : pairs) adjacent.emplace_back(pair.left, pair.right, pair.count);
        });
      }
      return std::tuple(report.inputs, report.skipped, report.sentences, report.tokens,
                        report.split_sentences, Contents(engine), adjacent);
    };
    EXPECT_EQ(outcome(device), outcome(host));
  }

  static std::uint64_t launches(const Engine& engine, std::string_view kernel) {
    const auto steps = engine.profile();
    const auto step =
        std::ranges::find(steps, fmt::format("kernel {}", kernel), &ProfileStep::name);
    return step == steps.end() ? 0 : step->calls;
  }

  void TearDown() override {
    EXPECT_GT(launches(device, "read.tokens_to_ids"), 0);
    EXPECT_EQ(launches(host, "read.flag_chunks"), 0);
  }

  Engine device = open_to_read(true);
  Engine host = open_to_read(false);
};

TEST_F(ReadingOnDevice, GivesTheSamePairsSectionsAndIds) {
  Paths paths{dir.write("large", prose(1, 600'000)), dir.write("empty", ""), dir / "large"};
  for (unsigned i = 0; i < 20; ++i) {
    paths.push_back(dir.write(fmt::format("small{}", i), random_lines(i, i) + "no stop"));
  }
  const FileOptions options{.text = {.rules = {.wall = true, .adjacent = true}}};
  expect_same([&](Engine& engine) { return engine.count_files(paths, options); });
  EXPECT_GT(device.info().adjacent_pairs, 0);
  const std::uint64_t while_counting = launches(device, "read.tokens_to_ids");
  paths.push_back(dir.write("unseen", prose(900, 3000)));
  expect_same([&](Engine& engine) { return engine.count_sections_in_files(paths); });
  EXPECT_GT(launches(device, "read.tokens_to_ids"), while_counting);
}

TEST_F(ReadingOnDevice, StopsAndGoesOnAtTheSameSentences) {
  const Paths paths{dir.write("a", prose(1, 900'000)), dir.write("b", prose(500, 3000))};
  for (const std::size_t nth : {1, 2}) {
    expect_same([&](Engine& engine) {
      EXPECT_TRUE(is_stopped(nth, [&] { engine.count_files(paths); }));
      return FileReport{};
    });
  }
  expect_same([&](Engine& engine) { return engine.count_files(paths); });
  expect_same([&](Engine& engine) { return engine.remove_files({paths[0]}); });
}

TEST_F(ReadingOnDevice, CheckpointsAndFailsAtTheSameSentences) {
  const std::string text = random_lines(1, 22'000);
  const Paths good{dir.write("good", prose(7, 3000))};
  expect_same([&](Engine& engine) { return engine.count_files(good, kTokenized); });
  const Paths bad{dir.write("bad", text + std::string(70'000, 'x'))};
  expect_same([&](Engine& engine) {
    const std::uint64_t before = engine.wait_for_checkpoint();
    EXPECT_TRUE(throws(ErrorCode::bad_input, "bad:22001: a token", [&] {
      engine.count_files(
          bad, {.text = kTokenized.text, .checkpoint_tokens = 50'000, .checkpoint_interval = {}});
    }));
    EXPECT_EQ(engine.wait_for_checkpoint(), before + 1);
    return FileReport{};
  });
  dir.write("bad", text + "mended");
  expect_same([&](Engine& engine) { return engine.count_files(bad, kTokenized); });
}

}  // namespace
}  // namespace sheaf::test
