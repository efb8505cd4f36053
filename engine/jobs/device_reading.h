#pragma once

#include <future>

#include "engine/stages/read/inner_sentences.h"
#include "engine/state/core.h"
#include "engine/text/block_reader.h"

namespace sheaf::files {

// Whether the device is the one to tokenize from now on. Until it has started the host does, which
// would else be idle. The host is also the quicker where the device is a CPU, or has little memory.
bool device_reads(detail::Core& core, text::Syntax syntax);

// The part of a Feed that has the device tokenize what a reader leaves as text, and that holds the
// blocks' inner sentences until the stage gets them.
class DeviceReading {
 public:
  DeviceReading(gpu::Device& device, text::BlockReader& reader, text::TokenMap<WordId>& ids,
                std::size_t batch_bytes);

  // The text that the reader has ready. Empty if its next block is anything else. While the caller
  // takes one batch, a thread tokenizes the next, so the caller goes on until there is none.
  std::optional<TokenBatch> next_batch();

  // Visits the batch's blocks without their inner sentences. The visitor takes those in turn,
  // either all with `take` or all with `take_to_host`, and the caller then drains them.
  void visit_edges(const TokenBatch& batch, const BlockVisitor& visit);

  void take(text::InnerSize size) { inner_.take(size.tokens); }
  // Their ids, with SHEAF_SENTENCE_START.
  gpu::Buffer<std::uint32_t> drain() { return inner_.drain(/*with_starts=*/true); }

  // Appends their lengths, and room for their ids, which `drain_to_host` fills.
  void take_to_host(text::InnerSize size, std::vector<WordId>& tokens,
                    std::vector<std::uint32_t>& lengths);
  void drain_to_host(std::span<WordId> tokens);

 private:
  struct Room {
    std::size_t first;
    std::size_t size;
  };

  void start_batch();

  gpu::Device& device_;
  text::BlockReader& reader_;
  const std::size_t batch_bytes_;
  DeviceTokenizer tokenizer_;
  InnerSentences inner_;

  // Of the batch that is being visited.
  const TokenBatch* batch_ = nullptr;
  std::vector<std::uint32_t> lengths_;
  std::size_t lengths_taken_ = 0;
  std::vector<Room> rooms_;

  std::future<TokenBatch> ahead_;  // Last, since its thread uses the rest.
};

}  // namespace sheaf::files
