// Stores that released formats wrote. Each folder format-N holds a store with every kind of record,
// its dump, and a listing of its content. Never change one: a new format adds a folder, with
//
//   released_test --gtest_also_run_disabled_tests --gtest_filter='*WriteFixture'

#include <fmt/format.h>

#include <cmath>
#include <fstream>

#include "sheaf/engine.h"
#include "sheaf/formats.h"
#include "sheaf/maintenance.h"
#include "tests/support/support.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kText =
    "The cat sat on the mat. A dog saw the cat! 猫 isn't a dog.\n\nThe dog sat on a log.\n";

// The pairs of the filler words, which start with an underscore, are given as one hash.
std::string list_pairs(const View& store) {
  const std::vector<Word> words = store.words();
  std::string text;
  std::uint64_t filler = 0;
  store.scan_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      const std::string line =
          fmt::format("pair {} {} {} {}\n", index_of(pair.left), index_of(pair.right), pair.count,
                      std::isnan(pair.mi) ? "none" : fmt::format("{}", pair.mi));
      if (!words[index_of(pair.left)].text.starts_with('_')) {
        text += line;
        continue;
      }
      for (const char c : line) filler = filler * 1'000'003 + c;
    }
  });
  return text + fmt::format("filler {}\n", filler);
}

std::string list_words(const View& store) {
  std::string text;
  const std::vector<WordId> map = store.substitution_map();
  std::size_t id = 0;
  for (const Word& word : store.words()) {
    text += fmt::format("word {} {} {} {} {} {}\n", id, label_of(word), word.count, word.left_sum,
                        word.right_sum, index_of(map[id]));
    ++id;
  }
  for (const Membership& member : store.memberships()) {
    text += fmt::format("member {} {} {}\n", index_of(member.word), index_of(member.word_class),
                        member.weight);
  }
  return text;
}

std::string list_sections(const View& store) {
  std::string text;
  store.scan_sections([&](std::span<const Section> sections) {
    for (const Section& section : sections) {
      const Disjunct disjunct = store.disjuncts({{section.disjunct}})[0];
      text += fmt::format("section {} {} {} #{}", index_of(section.word),
                          index_of(section.disjunct), section.count, disjunct.hash);
      for (const Connector& connector : disjunct.connectors) {
        text += fmt::format(" {}{}", index_of(connector.word),
                            connector.side == Side::left ? '-' : '+');
      }
      text += '\n';
    }
  });
  return text;
}

// What format 2 added.
std::string list_additions(const View& store) {
  const Info info = store.info();
  std::string text = fmt::format("stale {} {}\n", info.sections_stale, info.classes_stale);
  store.scan_adjacent_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      text +=
          fmt::format("adjacent {} {} {}\n", index_of(pair.left), index_of(pair.right), pair.count);
    }
  });
  for (const Membership& member : store.memberships()) {
    if (!member.sense) continue;
    text += fmt::format("sense {} {}\n", index_of(member.word), index_of(member.word_class));
  }
  for (const Input& input : store.inputs()) {
    text += fmt::format("input {} {} {} {} {} {} {}\n", input.name, int(input.use), input.reading,
                        input.encoding, input.field, input.bytes, input.finished);
  }
  return text;
}

std::string listing_of(const View& store) {
  const Info info = store.info();
  const Rules& rules = info.rules;
  std::string text =
      fmt::format("totals {} {} {} {} {} {} {} {} {}\nrules {} {} {} {} {}\nlearner {}\n",
                  info.words, info.pairs, info.observations, info.sections, info.disjuncts,
                  info.section_total, info.classes, info.substitutions, info.mi_stale,
                  int(rules.letter_case.value()), rules.wall.value(), rules.window.value(),
                  int(rules.weight.value()), rules.unordered.value(), store.learner_state());
  text += list_pairs(store) + list_words(store) + list_sections(store);
  return rules.adjacent.value_or(false) ? text + list_additions(store) : text;
}

class Released : public ::testing::TestWithParam<const char*> {
 protected:
  Released() { fs::copy(fixture / "store", store, fs::copy_options::recursive); }

  const fs::path fixture = fs::path(SHEAF_FIXTURES) / GetParam();
  const std::string content = read_file(fixture / "content.txt");
  const TempDir folder;
  const fs::path store = folder / "store";
};

TEST_P(Released, StoreReadsWhole) {
  EXPECT_EQ(fmt::format("format-{}", verify(store).info.format_version), GetParam());
  EXPECT_EQ(listing_of(Reader::open(store)), content);
}

TEST_P(Released, DumpRestoresWhole) {
  std::ifstream dumped(fixture / "store.dump", std::ios::binary);
  restore(dumped, folder / "restored");
  EXPECT_EQ(listing_of(Reader::open(folder / "restored")), content);
}

TEST_P(Released, StoreCarriesOnWhereItStopped) {
  Engine engine = Engine::open(store, {.create = false});
  EXPECT_EQ(listing_of(engine), content);
  const Paths text{folder.write("text.txt", kText)};
  EXPECT_EQ(engine.count_files(text, {}, MiPass::none).skipped, 1);
  EXPECT_EQ(engine.count_sections_in_files(text).skipped, 1);
  EXPECT_EQ(engine.compute_mi(MiPass::dirty), 3);
  const std::string changed = listing_of(engine);
  engine.close();
  EXPECT_EQ(verify(store).info.format_version, Engine::in_memory().info().format_version);
  EXPECT_EQ(listing_of(Reader::open(store)), changed);
}

INSTANTIATE_TEST_SUITE_P(Formats, Released, ::testing::Values("format-1", "format-2"));

// Enough pairs that their MI is a run of many pages, in a table file of its own.
void add_filler(Engine& engine) {
  std::vector<std::string> texts(205);
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = fmt::format("_{}", i);
  const std::vector<WordId> words = engine.intern_words(texts);
  for (const WordId left : words) {
    for (const WordId right : words) {
      engine.add_pairs({{{left, right, 1.0 + index_of(left) * index_of(right) % 7}}});
    }
  }
}

// Records, a file that grew, one that was taken out again, and a table.
void add_every_kind_of_input(Engine& engine, const TempDir& folder) {
  folder.write("records.jsonl", R"({"text": "A bird sat."})"
                                "\n");
  folder.write("log.txt", "The first line of a log.\n\n");
  folder.write("gone.txt", "This file is removed again.\n");
  engine.count_files({"records.jsonl", "log.txt", "gone.txt"});
  folder.write("log.txt", "The first line of a log.\n\nAnd the second.\n");
  engine.count_files({"log.txt"});
  engine.remove_files({"gone.txt"});
  folder.write("words.tsv", "word\tcount\nzebra\t4\n");
  formats::import_files(engine, {"words.tsv"});
}

// The last checkpoint lies over the others, with changed, new, dirty and erased records.
void fill_with_every_record(Engine& engine, const TempDir& folder) {
  const Paths text{"text.txt"};
  folder.write("text.txt", kText);
  engine.set_rules({.wall = true, .window = 3, .weight = Weight::distance, .adjacent = true});
  engine.count_files(text);
  add_every_kind_of_input(engine, folder);
  const auto words = engine.intern_words({{"cat", "dog", "the", "sat", "class:x", "New York"}});
  const auto classes = engine.intern_classes({{"animal", "place"}});
  add_filler(engine);
  engine.set_memberships({{{words[0], classes[0]}, {words[1], classes[0]}}});
  engine.substitute();
  engine.count_sections_in_files(text);

  engine.set_memberships({{{words[4], classes[0], 0.25},
                           {words[4], classes[1], 0.75},
                           {words[3], classes[1], 0.5, /*sense=*/true}}});
  engine.add_pairs(
      {{{words[4], words[5], 2.5}, {words[5], words[2], 16'777'217}, {words[2], classes[0], 0.1}}});
  engine.erase_pairs({{{classes[0], words[3]}}});
  const auto opaque = engine.intern_disjuncts({{{.hash = 0xFEDCBA9876543210}}});
  engine.add_sections({{{words[5], opaque[0], 1.5}}});
  engine.erase_sections({{{WordId{0}, DisjunctId{0}}}});
  engine.set_learner_state("step 7");
}

TEST(Release, DISABLED_WriteFixture) {
  const TempDir folder;
  const fs::path fixture = fs::path(SHEAF_FIXTURES) /
                           fmt::format("format-{}", Engine::in_memory().info().format_version);
  ASSERT_TRUE(fs::create_directory(fixture)) << "this format has its fixture";
  fs::current_path(folder.path());  // The store records the names of its inputs.
  Engine engine = Engine::open("store");
  fill_with_every_record(engine, folder);
  std::ofstream(fixture / "content.txt") << listing_of(engine);
  engine.close();
  fs::copy("store", fixture / "store", fs::copy_options::recursive);
  std::ofstream dumped(fixture / "store.dump", std::ios::binary);
  dump("store", dumped);
}

}  // namespace
}  // namespace sheaf::test
