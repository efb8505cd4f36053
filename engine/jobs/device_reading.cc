#include "engine/jobs/device_reading.h"

namespace sheaf::files {

bool device_reads(detail::Core& core, text::Syntax syntax) {
  return !text::holds_parses(syntax) && core.has_started() && core.device().wide() &&
         DeviceTokenizer::batch_bytes(core.device()) >= 4 * text::kBlockBytes;
}

DeviceReading::DeviceReading(gpu::Device& device, text::BlockReader& reader,
                             text::TokenMap<WordId>& ids, std::size_t batch_bytes)
    : device_(device),
      reader_(reader),
      batch_bytes_(batch_bytes),
      tokenizer_(device, reader.rules(), reader.lexicon(), reader.threads(),
                 ChunkTable::Limits::of(device)),
      inner_(device, ids) {
  reader.leave_as_text();
}

std::optional<TokenBatch> DeviceReading::next_batch() {
  if (!ahead_.valid()) start_batch();
  if (!ahead_.valid()) return std::nullopt;
  TokenBatch batch = [&] {
    const gpu::Profiler::Step step(device_.profiler(), "wait for tokens");
    return ahead_.get();
  }();
  if (!batch.failure) start_batch();
  return batch;
}

void DeviceReading::start_batch() {
  std::vector<text::TextBlock> blocks = reader_.next_texts(batch_bytes_);
  if (blocks.empty()) return;
  ahead_ = std::async([this, texts = std::move(blocks)] {
    const gpu::Profiler::Step step(device_.profiler(), "tokenize");
    return tokenizer_.tokenize(texts);
  });
}

void DeviceReading::visit_edges(const TokenBatch& batch, const BlockVisitor& visit) {
  batch_ = &batch;
  lengths_taken_ = 0;
  inner_.begin(batch);
  visit_block_edges(device_, batch, visit);
}

void DeviceReading::take_to_host(text::InnerSize size, std::vector<WordId>& tokens,
                                 std::vector<std::uint32_t>& lengths) {
  if (lengths_taken_ == 0) lengths_ = inner_lengths(device_, *batch_);
  const auto theirs = std::span(lengths_).subspan(lengths_taken_, size.sentences);
  lengths.insert(lengths.end(), theirs.begin(), theirs.end());
  lengths_taken_ += size.sentences;
  inner_.take(size.tokens);
  rooms_.push_back({tokens.size(), size.tokens});
  tokens.resize(tokens.size() + size.tokens);
}

void DeviceReading::drain_to_host(std::span<WordId> tokens) {
  const auto ids = inner_.drain(/*with_starts=*/false).as<WordId>();
  std::size_t done = 0;
  for (const Room& room : rooms_) {
    device_.read(ids, done, tokens.subspan(room.first, room.size));
    done += room.size;
  }
  rooms_.clear();
}

}  // namespace sheaf::files
