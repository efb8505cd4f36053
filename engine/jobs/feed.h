#pragma once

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
};

// Takes what a reader gives to a stage, in batches, and keeps the ledger in step with the pools.
// The caller is in a transaction.
class Feed {
 public:
  Feed(detail::Core& core, text::BlockReader& reader, Stage stage, const FileOptions& options,
       storage::InputPurpose purpose);

  // Empty if the observer has asked to stop. The stage has then had whole sentences, and the ledger
  // says which.
  std::optional<FileReport> run();

 private:
  using Clock = std::chrono::steady_clock;
  struct Stopped {};

  void take_block(const text::TokenBlock& block);
  void take(const text::Stretch& stretch, const text::BlockOrigin& origin);
  void take_part(const text::Stretch& stretch);
  void poll(Progress progress);
  void flush();
  void flush_and_mark();
  void checkpoint();
  storage::InputMark mark_at(const storage::InputPosition& position) const;

  detail::Core& core_;
  text::BlockReader& reader_;
  const Stage stage_;
  const FileOptions& options_;
  const storage::InputPurpose purpose_;
  text::SentenceJoiner joiner_;
  text::TokenMap<WordId> ids_;
  FileReport report_;

  // What the stage has not had yet, and the inputs that end in it.
  std::vector<WordId> tokens_;
  std::vector<std::uint32_t> lengths_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> link_counts_;
  std::vector<storage::InputMark> finished_;

  std::shared_ptr<const text::InputPlan> input_;
  Ledger::MarkId last_mark_ = 0;                    // Of `input_`.
  std::optional<storage::InputPosition> position_;  // After its last sentence, if that is unmarked.
  bool within_sentence_ = false;
  bool stopping_ = false;

  std::uint64_t tokens_at_checkpoint_ = 0;
  Clock::time_point checkpoint_time_ = Clock::now();
};

}  // namespace sheaf::files
