// Reading a file in pieces on several threads changes neither its text nor its fingerprint.

#include "engine/text/plain_file.h"

#include <random>

#include "engine/text/block_cutter.h"
#include "tests/text/sentences.h"

namespace sheaf::test {
namespace {

std::string text_with_any_line_ends(std::mt19937& random, std::size_t pieces) {
  constexpr std::string_view kPieces[] = {"\r", "\n", "\r\n", " ",      "a",
                                          "é",  "猫", "🙂", "\uFEFF", "word"};
  std::string text;
  while (pieces-- > 0) text += kPieces[random() % std::size(kPieces)];
  return text;
}

std::string decoded(std::string_view bytes) {
  std::string text;
  for (const auto input = text::open_text(bytes); const auto piece = input->read();) {
    text += piece->text.view;
  }
  return text;
}

void expect_same(const text::Fingerprint& a, const text::Fingerprint& b) {
  EXPECT_EQ(storage::encode_input_mark({.position = {a}}),
            storage::encode_input_mark({.position = {b}}));
}

TEST(PlainFile, GivesTheDecodersTextWhereverItsPiecesEnd) {
  const TempDir dir;
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const std::string bytes = text_with_any_line_ends(random, seed * 2);
    text::PlainFile file({dir.write("a", bytes), bytes.size()}, 4 + seed % 7, seed % 3, {});
    std::string text;
    while (const auto piece = file.next()) text += piece->text.view;
    EXPECT_EQ(text, decoded(bytes)) << seed;
    EXPECT_FALSE(file.met_bad_bytes());
    EXPECT_EQ(file.bytes_done(), bytes.size());
  }
}

TEST(PlainFile, ReadsWhatWasAddedSinceItWasListed) {
  const TempDir dir;
  text::PlainFile file({dir.write("a", "one two three four"), 5}, 4, 2, {});
  std::string text;
  while (const auto piece = file.next()) text += piece->text.view;
  EXPECT_EQ(text, "one two three four");
}

TEST(PlainFile, StopsBeforeBadBytesAtAnyPlace) {
  const TempDir dir;
  for (const std::string& bad : {std::string(1, '\0'), std::string("\xA9"), std::string("\xE7\x8C"),
                                 std::string(5, '\x80')}) {
    for (std::size_t before = 0; before < 12; ++before) {
      const std::string good = std::string(before, 'a') + "猫";
      const std::string bytes = good + bad + std::string(before % 2 * 9, 'b');
      text::PlainFile file({dir.write("a", bytes), bytes.size()}, 5, 2, {});
      std::string text;
      while (const auto piece = file.next()) text += piece->text.view;
      EXPECT_EQ(text, good);
      EXPECT_TRUE(file.met_bad_bytes());
    }
  }
}

TEST(PlainFile, ALargeOneIsCutAndRefusedAsAnyOther) {
  const TempDir dir;
  constexpr std::size_t kLines = 220'000;
  std::string bytes = "\uFEFF";
  for (std::size_t line = 0; line < kLines; ++line)
    bytes += fmt::format("é line {} of it\r\n", line);
  ASSERT_GT(bytes.size(), 4 << 20);
  const auto cutter_of = [&] {
    return text::BlockCutter(
        text::open_files(text::list_files({dir.write("a", bytes)}).files, {}, 2),
        text::Syntax::raw);
  };

  text::BlockCutter from_memory(text::open_text(bytes), text::Syntax::raw);
  text::BlockCutter from_file = cutter_of();
  text::Fingerprinter whole;
  while (const auto expected = from_memory.next()) {
    const auto block = from_file.next();
    ASSERT_TRUE(block && block->text() == expected->text());
    EXPECT_EQ(block->origin.line, whole.line_ends() + 1);
    whole.add(block->text());
    expect_same(block->origin.seen, whole.fingerprint());
    EXPECT_TRUE(!block->origin.last || block->origin.progress.done == bytes.size());
  }
  EXPECT_FALSE(from_file.next());

  bytes += "\xFF";
  EXPECT_TRUE(throws(ErrorCode::bad_input, fmt::format("a:{}: the bytes", kLines + 1), [&] {
    for (text::BlockCutter cutter = cutter_of(); cutter.next();) continue;
  }));
}

TEST(Fingerprint, IsTheSameFromLinesThatWereHashedAhead) {
  std::mt19937 random(1);
  const std::string text = decoded(text_with_any_line_ends(random, 9000));
  text::Fingerprinter whole, ahead;
  whole.add(text);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view piece = rest.substr(0, random() % 200);
    const std::size_t cut = random() % (piece.size() + 1);
    ahead.add(piece, text::hash_lines(piece), 0, cut);
    ahead.add(piece, text::hash_lines(piece), cut, piece.size());
    rest.remove_prefix(piece.size());
  }
  expect_same(ahead.fingerprint(), whole.fingerprint());
  EXPECT_EQ(ahead.line_ends(), whole.line_ends());
}

}  // namespace
}  // namespace sheaf::test
