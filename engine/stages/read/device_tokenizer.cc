#include "engine/stages/read/device_tokenizer.h"

#include <algorithm>
#include <cassert>

#include "gpu/primitives.h"
#include "kernels/read.cl.h"

namespace sheaf {
namespace {

// Rising ranges of a buffer, to be copied one after another.
class TokenRanges {
 public:
  void add(std::uint32_t first, std::uint32_t last) {
    ranges_.push_back(make_key(size_ + last - first, first - size_));
    size_ += last - first;
  }

  gpu::Buffer<text::Token> join(gpu::Device& device, const gpu::Buffer<text::Token>& from) const {
    auto joined = device.allocate<text::Token>(size_, kReadingText);
    kernels::read::join_ranges(device, size_, from, device.upload(ranges_, kReadingText),
                               ranges_.size(), joined);
    return joined;
  }

 private:
  std::vector<Key> ranges_;
  std::uint32_t size_ = 0;
};

void assign_without_starts(std::span<const text::Token> from, std::vector<text::Token>& to) {
  to.resize(from.size());
  std::ranges::transform(from, to.begin(),
                         [](text::Token token) { return token & ~SHEAF_SENTENCE_START; });
}

}  // namespace

std::size_t DeviceTokenizer::batch_bytes(const gpu::Device& device) {
  // If every byte is a sentence, with the batch before. Prose takes 8.
  constexpr std::size_t kMostScratchForByte = 64;
  return device.rows_that_fit(kMostScratchForByte, 48 << 20);
}

DeviceTokenizer::DeviceTokenizer(gpu::Device& device, const text::TokenRules& rules,
                                 text::Lexicon& lexicon, unsigned threads,
                                 const ChunkTable::Limits& limits)
    : device_(device),
      line_ends_sentence_(text::line_ends_sentence(rules.syntax)),
      wall_(rules.wall ? lexicon.intern(kWall) : SHEAF_NONE),
      chunks_(device, {rules, lexicon, threads}, limits) {
  assert(!text::holds_parses(rules.syntax));
}

TokenBatch DeviceTokenizer::tokenize(std::span<const text::TextBlock> blocks) {
  const BatchCodes coded = chunks_.encode(BatchText(blocks));
  const std::size_t codes = coded.codes.size();
  const auto events = device_.allocate<std::uint8_t>(codes, kReadingText);
  const auto token_places = device_.zeros<std::uint32_t>(codes + 1, kReadingText);
  const auto end_places = device_.zeros<std::uint32_t>(codes + 1, kReadingText);
  kernels::read::find_events(device_, codes, coded.codes, line_ends_sentence_, wall_, events,
                             token_places, end_places);
  gpu::exclusive_scan(device_, token_places);
  gpu::exclusive_scan(device_, end_places);

  TokenBatch batch{device_.allocate<text::Token>(device_.read(token_places, codes), kReadingText),
                   device_.allocate<std::uint32_t>(device_.read(end_places, codes), kReadingText),
                   std::max(chunks_.token_limit(), wall_ == SHEAF_NONE ? 0 : wall_ + 1)};
  kernels::read::write_tokens(device_, codes, coded.codes, events, wall_, token_places, end_places,
                              batch.tokens, batch.ends);
  const auto bounds = device_.allocate<kernels::BlockBounds>(coded.good_blocks, kReadingText);
  kernels::read::find_bounds(device_, bounds.size(), coded.block_ends, token_places, end_places,
                             batch.ends, bounds);
  for (const text::TextBlock& block : blocks.first(coded.good_blocks)) {
    batch.origins.push_back(block.origin);
  }
  batch.bounds = device_.download(bounds);
  batch.failure = coded.failure;
  return batch;
}

void visit_whole_blocks(gpu::Device& device, const TokenBatch& batch, const BlockVisitor& visit) {
  const std::vector<text::Token> tokens = device.download(batch.tokens);
  const std::vector<std::uint32_t> ends = device.download(batch.ends);
  text::TokenBlock block;
  for (std::size_t i = 0; i < batch.bounds.size(); ++i) {
    const kernels::BlockBounds& bounds = batch.bounds[i];
    block.origin = batch.origins[i];
    assign_without_starts({tokens.begin() + bounds.first_token, tokens.begin() + bounds.last_token},
                          block.tokens);
    block.ends.assign(ends.begin() + bounds.first_end, ends.begin() + bounds.last_end);
    for (std::uint32_t& end : block.ends) end -= bounds.first_token;
    visit(block);
  }
}

void visit_block_edges(gpu::Device& device, const TokenBatch& batch, const BlockVisitor& visit) {
  TokenRanges edges;
  for (const kernels::BlockBounds& bounds : batch.bounds) {
    edges.add(bounds.first_token, bounds.first_inner);
    edges.add(bounds.last_inner, bounds.last_token);
  }
  const std::vector<text::Token> tokens = device.download(edges.join(device, batch.tokens));
  std::span<const text::Token> rest = tokens;
  text::TokenBlock block;
  for (std::size_t i = 0; i < batch.bounds.size(); ++i) {
    const kernels::BlockBounds& bounds = batch.bounds[i];
    const std::uint32_t ends = std::min(bounds.last_end - bounds.first_end, 1U);
    block.origin = batch.origins[i];
    block.ends.assign(ends, bounds.first_inner - bounds.first_token);
    block.inner = {bounds.last_end - bounds.first_end - ends,
                   bounds.last_inner - bounds.first_inner};
    assign_without_starts(rest.first(bounds.last_token - bounds.first_token - block.inner.tokens),
                          block.tokens);
    rest = rest.subspan(block.tokens.size());
    visit(block);
  }
}

gpu::Buffer<text::Token> inner_tokens(gpu::Device& device, const TokenBatch& batch) {
  TokenRanges inner;
  for (const kernels::BlockBounds& bounds : batch.bounds) {
    inner.add(bounds.first_inner, bounds.last_inner);
  }
  return inner.join(device, batch.tokens);
}

std::vector<std::uint32_t> inner_lengths(gpu::Device& device, const TokenBatch& batch) {
  std::vector<std::uint32_t> ends = device.download(batch.ends);
  std::size_t size = 0;  // The lengths take the place of ends that are no longer needed.
  for (const kernels::BlockBounds& bounds : batch.bounds) {
    for (std::size_t end = bounds.first_end + 1; end < bounds.last_end; ++end) {
      ends[size++] = ends[end] - ends[end - 1];
    }
  }
  ends.resize(size);
  return ends;
}

}  // namespace sheaf
