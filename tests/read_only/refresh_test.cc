// A read-only engine beside a writer.

#include <fmt/format.h>

#include <bit>

#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

// Everything that a view can tell, with MI as bits.
std::string whole_content(const View& view) {
  const Info info = view.info();
  std::string text =
      fmt::format("{} {} {} {} {} {} {}\n", info.generation, info.observations, info.section_total,
                  info.disjuncts, info.mi_stale, info.substitutions, view.learner_state());
  const auto line = [&](auto... fields) { ((text += fmt::format("{} ", fields)), ...) += '\n'; };
  const auto pair_line = [&](const Pair& pair) {
    line(index_of(pair.left), index_of(pair.right), pair.count,
         std::isnan(pair.mi) ? 0 : std::bit_cast<std::uint64_t>(pair.mi));
  };
  for (const Word& word : view.words()) line(word.text, word.count, word.left_sum, word.right_sum);
  view.scan_pairs([&](auto pairs) { std::ranges::for_each(pairs, pair_line); });
  std::ranges::for_each(view.strongest_pairs({.top = info.pairs + 1}), pair_line);  // Shows dirt.
  view.scan_sections([&](std::span<const Section> sections) {
    std::vector<DisjunctId> ids;
    for (const Section& section : sections) ids.push_back(section.disjunct);
    for (std::size_t i = 0; const Disjunct& disjunct : view.disjuncts(ids)) {
      line(index_of(sections[i].word), sections[i].count);
      for (const Connector& to : disjunct.connectors) line(index_of(to.word), int(to.side));
      ++i;
    }
  });
  for (const Membership& held : view.memberships()) {
    line(index_of(held.word), index_of(held.word_class));
  }
  return text;
}

class ReadOnly : public ::testing::Test {
 protected:
  ReadOnly() {
    numbered_words(writer, 60);
    const Text text = random_text(random, 1200, 60);
    writer.count(text);
    writer.compute_mi();
    writer.count_sections(text);
    writer.checkpoint();
  }

  Engine open_to_read(const detail::Seams& seams = {}) {
    return open_with(folder / "store", {.profile = true, .read_only = true}, seams);
  }
  Text sentence() { return random_text(random, 5, writer.info().words); }

  // Mostly small, and of every kind that a checkpoint can hold.
  void change_something() {
    const std::size_t words = writer.info().words;
    const PairKey key{random_word(random, words), random_word(random, words)};
    switch (random() % 12) {
      case 0:
        return void(writer.compute_mi());
      case 1:
      case 2:
        return void(writer.compute_mi(MiPass::dirty));
      case 3:
        return writer.erase_pairs({{key}});
      case 4:
        return writer.add_pairs_with_mi({{{key.left, key.right, 0.5, 7}}});
      case 5:
        return void(writer.count_text(fmt::format("new{} w1 w2", words)));
      case 6:
      case 7:
        return void(writer.count_sections(sentence()));
      case 8:
        return writer.set_learner_state(std::to_string(random()));
      default:
        return writer.count(sentence());
    }
  }

  TempDir folder;
  std::mt19937 random{1};
  Engine writer = Engine::open(folder / "store");
};

TEST_F(ReadOnly, ComputesBesideTheWriterAndRefusesToChange) {
  Engine reader = open_to_read();
  const Text text = sentence();
  const Parses parses = writer.parse(text);
  const std::string saved = whole_content(writer);
  writer.count(random_text(random, 500, 60));
  writer.compute_mi();
  writer.checkpoint();

  EXPECT_EQ(reader.parse(text).links, parses.links);
  EXPECT_FALSE(reader.similar({.vectors = {.min_count = 1}}).empty());
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "open for reading", [&] { reader.count(text); }));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "open for reading", [&] { reader.cluster(); }));
  EXPECT_TRUE(throws(ErrorCode::conflict, "within another call",
                     [&] { reader.atomically([&] { reader.refresh(); }); }));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "only an engine", [&] { writer.refresh(); }));
  EXPECT_EQ(whole_content(reader), saved);
  reader.close();
  EXPECT_EQ(Reader::open(folder / "store").info().generation, 2);
}

TEST_F(ReadOnly, MovesOnToWhatTheWriterSaved) {
  Engine reader = open_to_read();
  const auto expect_to_follow = [&] {
    const std::uint64_t generation = writer.checkpoint();
    EXPECT_EQ(reader.refresh(), generation);
    EXPECT_TRUE(whole_content(reader) == whole_content(writer)) << "in generation " << generation;
    const Text text = sentence();
    EXPECT_EQ(reader.parse(text).links, writer.parse(text).links);
  };
  for (int step = 0; step < (long_mode() ? 600 : 60) && !HasFailure(); ++step) {
    change_something();
    if (random() % 4 == 0) writer.checkpoint();  // One that the reader never sees.
    change_something();
    expect_to_follow();
  }
  writer.trim_pairs({.min_count = 2});
  expect_to_follow();
  writer.cluster({.vectors = {.min_count = 1}, .classes = 3});
  expect_to_follow();
  writer.substitute();
  expect_to_follow();
  writer.clear_sections();
  expect_to_follow();
  expect_to_follow();
}

TEST_F(ReadOnly, UploadsOnlyWhatHasChanged) {
  Engine reader = open_to_read();
  const auto uploaded = [&] {
    const auto steps = reader.profile();
    return std::ranges::find(steps, "upload", &ProfileStep::name)->bytes;
  };
  const std::uint64_t whole = uploaded();
  writer.count_text("w1 w2 fresh");
  writer.compute_mi();
  writer.checkpoint();
  reader.refresh();
  EXPECT_LT(uploaded() - whole, whole / 10);
}

TEST_F(ReadOnly, StaysWhereItWasIfMovingOnFails) {
  int launches_left = -1;
  Engine reader = open_to_read({.device_fault = [&](gpu::Operation operation) {
    return operation == gpu::Operation::launch && launches_left-- == 0;
  }});
  const std::string before = whole_content(reader);
  writer.count_text("w1 w2 fresh");
  writer.checkpoint();
  for (int allowed = 0; allowed < 12; allowed += 4) {
    launches_left = allowed;
    EXPECT_THROW(reader.refresh(), Error);
    EXPECT_TRUE(whole_content(reader) == before);
  }
  reader.refresh();
  EXPECT_TRUE(whole_content(reader) == whole_content(writer));
}

TEST_F(ReadOnly, FollowsAnotherStoreThatTakesThePath) {
  Engine reader = open_to_read();
  writer.close();
  std::filesystem::remove_all(folder / "store");
  EXPECT_THROW(reader.refresh(), Error);
  writer = Engine::open(folder / "store");
  writer.count_text("other words w1");
  writer.checkpoint();
  EXPECT_EQ(reader.refresh(), 1);
  EXPECT_EQ(whole_content(reader), whole_content(writer));
}

}  // namespace
}  // namespace sheaf::test
