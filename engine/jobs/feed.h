#pragma once

#include "engine/jobs/device_reading.h"
#include "engine/state/core.h"
#include "engine/text/block_reader.h"
#include "engine/text/sentence_joiner.h"

namespace sheaf::files {

// What adds sentences to a store.
struct Stage {
  std::string_view name{};
  std::function<void(Sentences, Links)> add{};
  // Takes the consecutive parts of one very long sentence, each but the last a multiple of
  // `part_unit` tokens long.
  std::function<void(std::span<const WordId>, bool begins)> add_part{};
  std::size_t part_unit = 1;
  // Unless it is 0, the stage is slow, and the observer is asked after each so many tokens.
  std::size_t batch_tokens = 0;
  // If it is set, sentences that are on the device go here, in no order with the others. They are
  // ids with SHEAF_SENTENCE_START.
  std::function<void(const gpu::Buffer<std::uint32_t>&)> add_on_device{};
};

// How a Feed records its inputs in the ledger, and when it checkpoints.
struct Recording {
  const storage::InputPurpose& purpose;
  const FileOptions& options;
  std::function<void()> before_first_checkpoint;
};

// Takes what a reader gives to a stage, in batches, and keeps the ledger in step with the pools:
// at each checkpoint, it says after which sentence every input goes on. The caller is in a change.
class Feed {
 public:
  // Without `recording` it leaves the ledger alone, and never checkpoints.
  Feed(detail::Core& core, text::BlockReader& reader, Stage stage,
       std::optional<Recording> recording);

  // Empty if the observer has asked to stop. The stage has then had whole sentences, and the ledger
  // says which.
  std::optional<FileReport> run();

 private:
  using Clock = std::chrono::steady_clock;
  struct Stopped {};

  // An input has come to this position.
  struct Reached {
    std::shared_ptr<const text::InputPlan> input;
    storage::InputPosition position;
  };

  bool take_text(const BlockVisitor& visit);
  bool needs_each_sentence(const TokenBatch& batch) const;
  void take_block(const text::TokenBlock& block);
  void take(const text::Stretch& stretch, const text::BlockOrigin& origin);
  void take_part(const text::Stretch& stretch);
  void pause_if_due(const Progress& progress);
  bool has_tokens_for_checkpoint(std::uint64_t more = 0) const;
  void poll(Progress progress);
  void drain_device();
  void flush();
  void flush_and_mark();
  void check_current_file();
  void mark(const Reached& reached);
  void checkpoint();

  detail::Core& core_;
  text::BlockReader& reader_;
  const Stage stage_;
  std::optional<Recording> recording_;
  text::SentenceJoiner joiner_;
  text::TokenMap<WordId> ids_;
  std::optional<DeviceReading> on_device_;
  FileReport report_;

  // What the stage has not had yet, and the inputs that end in it.
  std::vector<WordId> tokens_;
  std::vector<std::uint32_t> lengths_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> link_counts_;
  std::vector<Reached> finished_;

  std::optional<Reached> unmarked_;                   // After the last sentence.
  std::map<std::size_t, Ledger::MarkId> last_marks_;  // By the inputs' ordinals.
  const text::ListedFile* current_file_ = nullptr;    // Of the last block that was not skipped.
  const text::ListedFile* checked_file_ = nullptr;
  bool within_sentence_ = false;
  bool stopping_ = false;

  std::uint64_t tokens_at_checkpoint_ = 0;
  Clock::time_point checkpoint_time_ = Clock::now();
};

}  // namespace sheaf::files
