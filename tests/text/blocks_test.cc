// Remembering chunks, cutting blocks and using threads change no result.

#include <unicode/uchar.h>

#include <random>

#include "engine/text/block_reader.h"
#include "engine/text/fold.h"
#include "engine/text/sentence_joiner.h"
#include "tests/text/sentences.h"

namespace sheaf::test {
namespace {

// The model: the whole text is split at once.
std::vector<std::string> plain_icu_words(std::string_view utf8) {
  icu::UnicodeString spaced = icu::UnicodeString::fromUTF8(plain_spelling(utf8));
  for (std::int32_t i = 0; i < spaced.length(); ++i) {
    const char16_t unit = spaced[i];
    if (u_isUWhiteSpace(unit) || unit == 0x200B || unit == 0xFEFF) spaced.setCharAt(i, '\n');
  }
  std::string all;
  spaced.toUTF8String(all);
  text::WordBoundaries boundaries;
  boundaries.set_text(all);
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 0; start < all.size(); start = end) {
    end = boundaries.next();
    std::string_view word = std::string_view(all).substr(start, end - start);
    for (; word.starts_with('_'); word.remove_prefix(1)) words.emplace_back("_");
    const std::size_t size = word.find_last_not_of('_') + 1;
    if (size != 0 && word != "\n") words.push_back(fold_query(word.substr(0, size), Case::lower));
    words.insert(words.end(), word.size() - size, "_");
  }
  return words;
}

std::string varied_text(unsigned seed, std::size_t pieces) {
  constexpr std::string_view kPieces[] = {
      " ",      " ",      " ",      " ",        " ",      " ",
      " ",      " ",      "\n",     "\n",       "\r\n",   "\t",
      "\u00A0", "\u202F", "\u3000", "the",      "The",    "a",
      "I",      "Mr",     "e",      "No.",      "\u2029", "ﬁ",
      "ΟΔΟΣ",   "İ",      "ß",      "шинель",   "שלום",   "é",
      "\u0301", "\u00AD", "\u200D", "\u200B",   "한",     "\u1112\u1161",
      "中国",   "喜欢",   "東京",   "カタカナ", "です",   "ภาษาไทย",
      "हिन्दी",  "👩",      "🇫",      "1",        "20",     ".",
      ".",      ",",      "!",      "?",        "。",     "'",
      "’",      "\"",     "”",      "“",        "»",      ")",
      "-",      "_",      ":",      "@",        "\x01",   "sixteen_bytes_long"};
  std::mt19937 random(seed);
  std::string text;
  while (pieces-- > 0) text += kPieces[random() % std::size(kPieces)];
  return text;
}

void expect_plain_icu_words(std::string_view text) {
  const std::vector<std::string> expected = plain_icu_words(text);
  std::vector<std::string> words;
  tokenize_text(text, {},
                [&](auto tokens) { words.insert(words.end(), tokens.begin(), tokens.end()); });
  const auto [ours, theirs] = std::ranges::mismatch(words, expected);
  ASSERT_EQ(ours == words.end() ? "" : *ours, theirs == expected.end() ? "" : *theirs)
      << "at word " << ours - words.begin();
  EXPECT_GT(words.size(), 1000U);
}

TEST(Chunks, GiveTheWordsOfPlainIcuOnVariedText) {
  for (unsigned seed = 0; seed < (long_mode() ? 50 : 2); ++seed) {
    SCOPED_TRACE(seed);
    expect_plain_icu_words(varied_text(seed, 200'000));
  }
}

TEST(Chunks, GiveTheWordsOfPlainIcuOnRealBooks) {
  const auto folder = reference_data("texts");
  if (!folder) GTEST_SKIP() << "the reference data is absent";
  for (const auto& file : std::filesystem::directory_iterator(*folder)) {
    SCOPED_TRACE(file.path());
    TextReader reader({file}, file.path().string().ends_with(".latin1.txt") ? "latin1" : "");
    ASSERT_TRUE(reader.next_file());
    std::string text;
    for (std::string_view piece; !(piece = reader.read()).empty();) text += piece;
    expect_plain_icu_words(text);
  }
}

TEST(Chunks, StayRightWhenThereAreTooManyToRemember) {
  std::string line;
  for (int i = 0; i < 600'000; ++i) line += fmt::format("{} the_same_long_beginning_{} ", i, i % 7);
  line.pop_back();
  EXPECT_TRUE(sentences_of(line, {.tokenized = true, .threads = 1}) == Lines{line});
}

struct Reading {
  std::vector<WordId> ids;
  std::vector<std::size_t> ends;
  std::size_t longest_stretch = 0;
};

Reading read_ids(std::string_view text, const text::ReadOptions& options, std::size_t part_tokens) {
  text::BlockReader reader(text, options);
  text::SentenceJoiner joiner(options.rules, part_tokens);
  Vocabulary vocabulary;
  text::TokenMap<WordId> ids(reader.lexicon(),
                             [&](const std::string& word) { return vocabulary.intern(word); });
  Reading reading;
  while (const auto block = reader.next()) {
    joiner.join(*block, [&](const text::Stretch& stretch) {
      EXPECT_EQ(stretch.begins,
                reading.ids.size() == (reading.ends.empty() ? 0 : reading.ends.back()));
      EXPECT_TRUE(stretch.ends || stretch.tokens.size() % part_tokens == 0);
      ids.append(stretch.tokens, reading.ids);
      if (stretch.ends) reading.ends.push_back(reading.ids.size());
      reading.longest_stretch = std::max(reading.longest_stretch, stretch.tokens.size());
    });
  }
  return reading;
}

TEST(Blocks, TheirSizeAndTheThreadsChangeNeitherIdsNorSentences) {
  const std::string text = varied_text(7, 20'000);
  for (const text::Syntax syntax : {text::Syntax::raw, text::Syntax::tokenized}) {
    for (const bool wall : {false, true}) {
      const text::TokenRules rules{syntax, Case::lower, wall};
      const Reading whole = read_ids(text, {rules}, 1 << 20);
      ASSERT_GT(whole.ends.size(), 300U);
      for (const auto& [bytes, threads] : {std::pair(1U, 1U), {13, 2}, {500, 7}}) {
        const Reading cut = read_ids(text, {rules, {}, threads, nullptr, bytes, 4096}, 3);
        EXPECT_TRUE(cut.ids == whole.ids && cut.ends == whole.ends) << bytes << " bytes";
      }
    }
  }
}

TEST(Blocks, OneEnormousSentenceComesInBoundedParts) {
  const Reading reading = read_ids(repeated("word ", 2'000'000), {}, 1000);
  EXPECT_EQ(reading.ends, std::vector<std::size_t>{2'000'000});
  EXPECT_LT(reading.longest_stretch, 60'000U);
}

// Counts the inputs that reading has reached.
struct CountingPlanner : text::Planner {
  text::InputPlan plan(const text::InputHead&, const text::TextSource&) override {
    ++inputs;
    return {};
  }
  void has_read(const text::InputPlan&, const storage::Fingerprint&) override {}

  std::atomic<int> inputs = 0;
};

TEST(Blocks, ReadingRunsAheadOfTheCallerButOnlySoFar) {
  const TempDir dir;
  const Paths paths(200, dir.write("a.txt", repeated("a ", 25'000)));  // 100 kB of tokens.
  CountingPlanner planner;
  text::BlockReader reader(text::list_files(paths).files,
                           {.threads = 2, .planner = &planner, .bytes_ahead = 1'000'000});
  while (planner.inputs < 10) std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  int taken = 0;
  do {
    ASSERT_LE(planner.inputs, taken + 12);
  } while (reader.next() && ++taken);
  EXPECT_EQ(taken, 200);
}

}  // namespace
}  // namespace sheaf::test
