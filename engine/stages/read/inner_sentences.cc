#include "engine/stages/read/inner_sentences.h"

#include <algorithm>
#include <cassert>

#include "gpu/primitives.h"
#include "kernels/read.cl.h"

namespace sheaf {

static_assert(kMaxVocabulary <= SHEAF_SENTENCE_START);

void InnerSentences::begin(const TokenBatch& batch) {
  assert(drained_ == tokens_.size());
  if (batch.token_limit > ids_.size()) {
    const auto more = device_.allocate<std::uint32_t>(batch.token_limit * 3UL / 2, kReadingText);
    device_.fill_bytes(more, 0xFF);
    device_.copy(ids_, 0, more, 0, ids_.size());
    ids_ = more;
  }
  tokens_ = {};
  tokens_ = inner_tokens(device_, batch);
  taken_ = drained_ = entered_ = 0;
  new_ids_.clear();

  const auto flags = device_.allocate<std::uint8_t>(tokens_.size(), kReadingText);
  kernels::read::find_first_rows(device_, tokens_.size(), tokens_, ids_);
  kernels::read::flag_first_rows(device_, tokens_.size(), tokens_, ids_, flags);
  const auto rows = gpu::select(device_, flags);
  new_tokens_ = device_.download(gpu::gather(device_, tokens_, rows, kReadingText));
  for (text::Token& token : new_tokens_) token &= ~SHEAF_SENTENCE_START;
  first_rows_ = device_.download(rows);
}

void InnerSentences::take(std::size_t tokens) {
  taken_ += tokens;
  assert(taken_ <= tokens_.size());
  const std::size_t met = std::ranges::lower_bound(first_rows_, taken_) - first_rows_.begin();
  map_.append(std::span(new_tokens_).first(met).subspan(new_ids_.size()), new_ids_);
}

gpu::Buffer<std::uint32_t> InnerSentences::drain(bool with_starts) {
  const auto ids = std::span<const WordId>(new_ids_).subspan(entered_);
  const auto tokens = std::span<const text::Token>(new_tokens_).subspan(entered_, ids.size());
  kernels::read::enter_ids(device_, ids.size(), device_.upload(tokens, kReadingText),
                           device_.upload(ids, kReadingText), ids_);
  entered_ = new_ids_.size();

  auto drained = device_.allocate<std::uint32_t>(taken_ - drained_, kReadingText);
  kernels::read::tokens_to_ids(device_, drained.size(), tokens_, drained_, ids_, with_starts,
                               drained);
  drained_ = taken_;
  return drained;
}

}  // namespace sheaf
