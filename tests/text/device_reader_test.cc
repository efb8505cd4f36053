// The device's reader gives the very tokens and sentence ends that the host's does.

#include <random>

#include "engine/stages/read/inner_sentences.h"
#include "tests/text/sentences.h"

namespace sheaf::test {
namespace {

using text::Syntax;
using text::TokenBlock;

// Any script, with all that bears on where a sentence ends, and chunks that are nearly the same.
std::string hard_text(std::mt19937& random, std::size_t pieces) {
  const std::string longest(kernels::kLongestKnownChunk, 'x');
  const std::vector<std::string> words{"the",
                                       "The",
                                       "then",
                                       "th",
                                       "a",
                                       "I",
                                       "Mr",
                                       "No",
                                       "No.",
                                       "5",
                                       "20",
                                       "ΟΔΟΣ",
                                       "İ",
                                       "шинель",
                                       "שלום",
                                       "é",
                                       "e\u0301",
                                       "한",
                                       "中国",
                                       "東京",
                                       "です",
                                       "ภาษาไทย",
                                       "हिन्दी",
                                       "👩",
                                       "\x01",
                                       "\x7F",
                                       "\uFEFF",
                                       "\u200B",
                                       "\u200E",
                                       "\u00A0",
                                       "\u2028",
                                       ".",
                                       ".",
                                       ",",
                                       "!",
                                       "?",
                                       "。",
                                       "\"",
                                       "”",
                                       "“",
                                       "»",
                                       ")",
                                       "'",
                                       longest,
                                       longest.substr(1),
                                       std::string(kWall)};
  const std::vector<std::string> spaces{"",   "",   " ",  " ",  " ",    " ",     "  ",
                                        "\t", "\f", "\n", "\n", "\n\n", " \n \n"};
  std::string text;
  while (pieces-- > 0) {
    text += random() % 8 == 0 ? fmt::format("w{}", random() % 300) : words[random() % words.size()];
    text += spaces[random() % spaces.size()];
  }
  return text;
}

std::vector<text::TextBlock> blocks_of(std::string_view text, Syntax syntax, std::size_t bytes) {
  text::BlockCutter cutter(text::open_text(text), syntax, nullptr, bytes);
  std::vector<text::TextBlock> blocks;
  while (auto block = cutter.next()) blocks.push_back(std::move(*block));
  return blocks;
}

class DeviceReader : public ::testing::TestWithParam<bool> {
 protected:
  // Gives batches of random sizes to `visit`, each with what the host makes of its blocks.
  void read(unsigned seed, const ChunkTable::Limits& limits,
            const std::function<void(const TokenBatch&, std::span<const TokenBlock>)>& visit) {
    std::mt19937 random(seed);
    constexpr std::array kSyntaxes{Syntax::raw, Syntax::tokenized, Syntax::lines};
    const text::TokenRules rules{kSyntaxes[seed % 3], seed / 3 % 2 == 0 ? Case::lower : Case::keep,
                                 seed % 2 == 1};
    const std::string text = hard_text(random, simulated_device() ? 150 : 3000);
    constexpr std::array kBlockSizes{150U, 1U, 17U, 3000U, 60U};
    const auto blocks = blocks_of(text, rules.syntax, kBlockSizes[seed % kBlockSizes.size()]);

    text::Tokenizer on_host(rules, lexicon);
    DeviceTokenizer on_device(device, rules, lexicon, 3, limits);
    for (std::span rest = blocks; !rest.empty() && !HasFailure();) {
      const auto some = rest.first(std::min(rest.size(), 1 + random() % (blocks.size() / 2 + 1)));
      rest = rest.subspan(some.size());
      const TokenBatch batch = on_device.tokenize(some);
      std::vector<TokenBlock> expected;
      for (const text::TextBlock& block : some) expected.push_back(on_host.tokenize(block));
      ASSERT_EQ(batch.bounds.size(), expected.size());
      visit(batch, expected);
    }
  }

  void expect_the_hosts_blocks(const ChunkTable::Limits& limits) {
    for (unsigned seed = 0; seed < seeds(); ++seed) {
      SCOPED_TRACE(seed);
      read(seed, limits, [&](const TokenBatch& batch, std::span<const TokenBlock> expected) {
        auto host = expected.begin();
        visit_whole_blocks(device, batch, [&](const TokenBlock& block) {
          EXPECT_EQ(block.origin.start, host->origin.start);
          EXPECT_EQ(block.tokens, host->tokens) << "at byte " << block.origin.start;
          EXPECT_EQ(block.ends, host++->ends) << "at byte " << block.origin.start;
        });
        EXPECT_TRUE(host == expected.end());
      });
    }
  }

  static unsigned seeds() { return simulated_device() ? 2 : long_mode() ? 300 : 12; }

  gpu::Device device{{.wide = GetParam()}};
  text::Lexicon lexicon;
};

TEST_P(DeviceReader, EqualsTheHostsInAnyScript) { expect_the_hosts_blocks({16, 1 << 20}); }

TEST_P(DeviceReader, EqualsTheHostsWhenHashesCollide) {
  expect_the_hosts_blocks({.slot_bits = 16, .cells = 1 << 20, .hash_mask = 0});
  if (!simulated_device()) expect_the_hosts_blocks({16, 1 << 20, 0xF});
}

TEST_P(DeviceReader, EqualsTheHostsWithAFullTable) {
  expect_the_hosts_blocks({.slot_bits = 3, .cells = 1 << 20});
  if (!simulated_device()) expect_the_hosts_blocks({.slot_bits = 16, .cells = 40});
}

// Its blocks' edges and inner sentences, taken in turn, give the ids that whole blocks give.
TEST_P(DeviceReader, GivesIdsInTheOrderOfTheText) {
  for (unsigned seed = 0; seed < seeds(); ++seed) {
    SCOPED_TRACE(seed);
    Vocabulary host_words, words;
    text::TokenMap<WordId> host_ids(lexicon, [&](auto word) { return host_words.intern(word); });
    text::TokenMap<WordId> ids(lexicon, [&](auto word) { return words.intern(word); });
    InnerSentences inner(device, ids);
    read(seed, {16, 1 << 20}, [&](const TokenBatch& batch, std::span<const TokenBlock> expected) {
      inner.begin(batch);
      auto host = expected.begin();
      std::vector<std::uint32_t> undrained;
      visit_block_edges(device, batch, [&](const TokenBlock& block) {
        std::vector<WordId> all, edges;
        host_ids.append(host->tokens, all);
        const std::size_t head = block.ends.empty() ? block.tokens.size() : block.ends[0];
        ids.append(std::span(block.tokens).first(head), edges);
        inner.take(block.inner.tokens);
        ids.append(std::span(block.tokens).subspan(head), edges);
        EXPECT_EQ(words.size(), host_words.size());
        EXPECT_EQ(block.ends.size() + block.inner.sentences, host->ends.size());

        for (std::uint32_t at = head; at < head + block.inner.tokens; ++at) {
          const bool starts = std::ranges::binary_search(host->ends, at);
          undrained.push_back(index_of(all.at(at)) | (starts ? SHEAF_SENTENCE_START : 0));
        }
        all.erase(all.begin() + head, all.begin() + head + block.inner.tokens);
        EXPECT_EQ(edges, all);
        if (++host == expected.end() || block.origin.start % 29 == 0) {
          EXPECT_EQ(device.download(inner.drain(true)), std::exchange(undrained, {}));
        }
      });
    });
  }
}

TEST_P(DeviceReader, GivesTheHostOneOfEachNewChunk) {
  const auto blocks = blocks_of(repeated("a b. a c\n", 30), Syntax::raw, 50);
  gpu::Device profiled{{.profiler = std::make_shared<gpu::Profiler>(true), .wide = GetParam()}};
  DeviceTokenizer tokenizer(profiled, {}, lexicon, 1, {8, 1000});
  tokenizer.tokenize(blocks);
  tokenizer.tokenize(blocks);
  const auto steps = profiled.profiler().steps();
  const auto step = std::ranges::find(steps, "new chunks", &ProfileStep::name);
  ASSERT_NE(step, steps.end());
  EXPECT_EQ(step->bytes, std::string_view("ab.c").size());
}

TEST_P(DeviceReader, RefusesALongTokenAtItsLineAfterTheBlocksBefore) {
  if (simulated_device()) GTEST_SKIP() << "too large to simulate";
  const std::string token(kMaxWordBytes + 1, 'x');
  const std::string text = repeated("a b\n", 99) + token + "\nc\n" + token + "y\n";
  const auto blocks = blocks_of(text, Syntax::tokenized, 150);
  DeviceTokenizer tokenizer(device, {Syntax::tokenized}, lexicon, 2, {8, 1000});
  const TokenBatch batch = tokenizer.tokenize(blocks);
  EXPECT_EQ(batch.bounds.size(), 2);
  ASSERT_TRUE(batch.failure);
  EXPECT_TRUE(throws(ErrorCode::bad_input, "text:100: a token is longer",
                     [&] { std::rethrow_exception(batch.failure); }));
}

// The copy that the device picks may lie after the failure, and other copies before it.
TEST_P(DeviceReader, CodesAShortChunkThatFollowsALongToken) {
  const std::string text = std::string(kMaxWordBytes + 1, 'x') + " b";
  const auto blocks = blocks_of(text, Syntax::tokenized, text::kBlockBytes);
  const std::vector<std::uint32_t> positions{0, kMaxWordBytes + 2};
  const ChunkRecords records =
      ChunkCoder({Syntax::tokenized}, lexicon, 1).records_of(BatchText(blocks), positions);
  EXPECT_TRUE(records.failure);
  EXPECT_EQ(records.cells.at(records.starts.at(1) + kernels::kChunkCodesCell), 1);
}

TEST_P(DeviceReader, TakesBlocksWithoutTokens) {
  for (const std::string_view text : {"", " \t "}) {
    DeviceTokenizer tokenizer(device, {}, lexicon, 1, {8, 1000});
    const TokenBatch batch = tokenizer.tokenize(blocks_of(text, Syntax::raw, 100));
    EXPECT_EQ(batch.bounds.size(), 1);
    EXPECT_TRUE(batch.tokens.empty() && batch.ends.empty());
  }
}

INSTANTIATE_TEST_SUITE_P(Shapes, DeviceReader, ::testing::Bool(),
                         [](const auto& shape) { return shape.param ? "Wide" : "Narrow"; });

}  // namespace
}  // namespace sheaf::test
