#include "engine/jobs/feed.h"

#include <algorithm>
#include <utility>

#include "engine/jobs/reading.h"
#include "engine/text/unpacker.h"

namespace sheaf::files {
namespace {

constexpr std::size_t kBatchTokens = 1 << 21;
// A GPU takes most of a second to start. Meanwhile the batch grows, up to this.
constexpr std::size_t kFirstBatchTokens = 24 << 20;

}  // namespace

Feed::Feed(detail::Core& core, text::BlockReader& reader, Stage stage,
           std::optional<Recording> recording)
    : core_(core),
      reader_(reader),
      stage_(std::move(stage)),
      recording_(std::move(recording)),
      joiner_(reader.rules(),
              std::max<std::size_t>(1, kBatchTokens / stage_.part_unit) * stage_.part_unit),
      ids_(interning_map(core, reader.lexicon())) {}

std::optional<FileReport> Feed::run() {
  try {
    read_blocks(core_, reader_, report_, std::bind_front(&Feed::take_block, this),
                std::bind_front(&Feed::poll, this), std::bind_front(&Feed::take_text, this));
  } catch (const Stopped&) {
    flush_and_mark();
    return std::nullopt;
  }
  flush();
  return report_;
}

bool Feed::take_text(const BlockVisitor& visit) {
  if (!on_device_) {
    if (!device_reads(core_, reader_.rules().syntax)) return false;
    // A batch is tokenized beside the stage's work, and parsing takes more of the device than
    // counting.
    const std::size_t most = DeviceTokenizer::batch_bytes(core_.device());
    on_device_.emplace(core_.device(), reader_, ids_, stage_.add_on_device ? most : most / 2);
  }
  bool has_taken = false;
  while (const std::optional<TokenBatch> batch = on_device_->next_batch()) {
    if (needs_each_sentence(*batch)) {
      visit_whole_blocks(core_.device(), *batch, visit);
    } else {
      on_device_->visit_edges(*batch, visit);
      drain_device();
    }
    if (batch->failure) std::rethrow_exception(batch->failure);
    has_taken = true;
  }
  return has_taken;
}

// Whether something may have to happen between two sentences within a block.
bool Feed::needs_each_sentence(const TokenBatch& batch) const {
  return stage_.batch_tokens != 0 ||
         has_tokens_for_checkpoint(joiner_.waiting_tokens() + batch.tokens.size()) ||
         !std::ranges::all_of(batch.origins,
                              [&](const auto& origin) { return joiner_.takes_all(origin); });
}

void Feed::take_block(const text::TokenBlock& block) {
  const text::BlockOrigin& origin = block.origin;
  if (!origin.input->skipped) current_file_ = origin.input->file;
  // An interrupt also ends the program that feeds a pipe, and that end is not the text's.
  if (origin.last && origin.of_stream) poll(origin.progress);
  joiner_.join(block, [&](const text::Stretch& stretch) { take(stretch, origin); });
  if (origin.last) {
    unmarked_.reset();
    if (const std::uint64_t length = origin.seen.text.length; length > 0 || origin.input->skipped) {
      finished_.push_back({origin.input, {origin.seen, length, 0, /*finished=*/true}});
    }
  }
  if (!within_sentence_ && has_tokens_for_checkpoint()) checkpoint();
  if (tokens_.size() >= (core_.has_started() ? kBatchTokens : kFirstBatchTokens)) flush();
}

void Feed::take(const text::Stretch& stretch, const text::BlockOrigin& origin) {
  // Not straight after a sentence: an input's last one may yet grow, and is no place to go on from.
  if (stretch.begins) pause_if_due(origin.progress);
  report_.tokens += stretch.tokens.size() + stretch.inner.tokens;
  if (stretch.inner.sentences > 0 && stage_.add_on_device) {
    on_device_->take(stretch.inner);
  } else if (stretch.inner.sentences > 0) {
    on_device_->take_to_host(stretch.inner, tokens_, lengths_);
  } else if (stretch.begins && stretch.ends) {
    ids_.append(stretch.tokens, tokens_);
    lengths_.push_back(stretch.tokens.size());
    if (text::holds_parses(reader_.rules().syntax)) {
      links_.insert(links_.end(), stretch.links.begin(), stretch.links.end());
      link_counts_.push_back(stretch.links.size());
    }
  } else {
    take_part(stretch);
  }
  if (!stretch.ends) return;

  report_.sentences += std::max(stretch.inner.sentences, 1U);
  if (!unmarked_ || unmarked_->position.start != origin.start) {
    unmarked_ = {origin.input, {origin.seen, origin.start}};
  }
  unmarked_->position.skip = stretch.skip;
}

void Feed::take_part(const text::Stretch& stretch) {
  flush();
  ids_.append(stretch.tokens, tokens_);
  stage_.add_part(tokens_, stretch.begins);
  tokens_.clear();
  within_sentence_ = !stretch.ends;
}

void Feed::pause_if_due(const Progress& progress) {
  if (has_tokens_for_checkpoint()) {
    checkpoint();
  } else if (stage_.batch_tokens != 0 && tokens_.size() >= stage_.batch_tokens) {
    flush();
  } else {
    return;
  }
  poll(progress);
}

bool Feed::has_tokens_for_checkpoint(std::uint64_t more) const {
  const std::uint64_t every = recording_ ? recording_->options.checkpoint_tokens : 0;
  return every != 0 && report_.tokens + more - tokens_at_checkpoint_ >= every;
}

void Feed::poll(Progress progress) {
  progress.stage = stage_.name;
  const auto& tell = core_.observer().progress;
  if (tell && !tell(progress)) stopping_ = true;
  if (within_sentence_) return;
  if (stopping_) throw Stopped{};
  if (!recording_ || report_.tokens == tokens_at_checkpoint_) return;
  const std::chrono::seconds interval = recording_->options.checkpoint_interval;
  if (interval.count() > 0 &&
      std::chrono::floor<std::chrono::seconds>(Clock::now() - checkpoint_time_) >= interval) {
    checkpoint();
  }
}

void Feed::drain_device() {
  if (!stage_.add_on_device) return on_device_->drain_to_host(tokens_);
  if (const auto ids = on_device_->drain(); !ids.empty()) stage_.add_on_device(ids);
}

void Feed::flush() {
  if (on_device_) drain_device();
  if (!lengths_.empty()) stage_.add({tokens_, lengths_}, {links_, link_counts_});
  tokens_.clear();
  lengths_.clear();
  links_.clear();
  link_counts_.clear();

  for (const Reached& end : finished_) mark(end);
  finished_.clear();
}

// A compressed file's checksum comes last, and its text must not be kept before that has held.
void Feed::check_current_file() {
  if (current_file_ == checked_file_) return;
  if (current_file_ != nullptr) text::check_packed_file(*current_file_);
  checked_file_ = current_file_;
}

void Feed::flush_and_mark() {
  check_current_file();
  flush();
  if (unmarked_) mark(*unmarked_);
  unmarked_.reset();
}

void Feed::mark(const Reached& reached) {
  if (!recording_) return;
  const text::InputPlan& input = *reached.input;
  const Ledger::MarkId before =
      input.continues_ordinal ? last_marks_.at(*input.continues_ordinal) : input.continues;
  if (input.skipped) {
    if (before != 0) core_.metadata().ledger.add_name(before, input.label);
    return;
  }
  Ledger::MarkId& last = last_marks_.try_emplace(input.ordinal, before).first->second;
  last = core_.metadata().ledger.add(
      {recording_->purpose, input.label, reached.position, recording_->options.again, last});
}

void Feed::checkpoint() {
  if (const auto check = std::exchange(recording_->before_first_checkpoint, {})) {
    try {
      check();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cancelled) throw Stopped{};
      throw;
    }
  }
  flush_and_mark();
  core_.start_checkpoint();
  tokens_at_checkpoint_ = report_.tokens;
  checkpoint_time_ = Clock::now();
}

}  // namespace sheaf::files
