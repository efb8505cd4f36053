#include "engine/jobs/feed.h"

#include <utility>

#include "engine/jobs/reading.h"

namespace sheaf::files {
namespace {

constexpr std::size_t kBatchTokens = 1 << 21;
// A GPU takes most of a second to start. Meanwhile the batch grows, up to this.
constexpr std::size_t kFirstBatchTokens = 24 << 20;

}  // namespace

Feed::Feed(detail::Core& core, text::BlockReader& reader, Stage stage, const FileOptions& options,
           storage::InputPurpose purpose)
    : core_(core),
      reader_(reader),
      stage_(std::move(stage)),
      options_(options),
      purpose_(std::move(purpose)),
      joiner_(reader.rules(),
              std::max<std::size_t>(1, kBatchTokens / stage_.part_unit) * stage_.part_unit),
      ids_(interning_map(core, reader.lexicon())) {}

std::optional<FileReport> Feed::run() {
  try {
    read_blocks(core_, reader_, report_, std::bind_front(&Feed::take_block, this),
                std::bind_front(&Feed::poll, this));
  } catch (const Stopped&) {
    flush_and_mark();
    return std::nullopt;
  }
  flush();
  return report_;
}

void Feed::take_block(const text::TokenBlock& block) {
  const text::BlockOrigin& origin = block.origin;
  if (origin.first) {
    input_ = origin.input;
    last_mark_ = input_->continues;
  }
  joiner_.join(block, [&](const text::Stretch& stretch) { take(stretch, origin); });
  if (origin.last) {
    position_.reset();
    if (origin.seen.length > 0) {
      finished_.push_back(mark_at({origin.seen, origin.seen.length, 0, /*finished=*/true}));
    }
  }
  if (tokens_.size() >= (core_.has_started() ? kBatchTokens : kFirstBatchTokens)) flush();
}

void Feed::take(const text::Stretch& stretch, const text::BlockOrigin& origin) {
  report_.tokens += stretch.tokens.size();
  if (stretch.begins && stretch.ends) {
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

  ++report_.sentences;
  position_ = {origin.seen, origin.start, stretch.skip};
  const std::uint64_t every = options_.checkpoint_tokens;
  if (every != 0 && report_.tokens - tokens_at_checkpoint_ >= every) {
    checkpoint();
    poll(origin.progress);
  }
}

void Feed::take_part(const text::Stretch& stretch) {
  flush();
  ids_.append(stretch.tokens, tokens_);
  stage_.add_part(tokens_, stretch.begins);
  tokens_.clear();
  within_sentence_ = !stretch.ends;
}

void Feed::poll(Progress progress) {
  progress.stage = stage_.name;
  const auto& tell = core_.observer().progress;
  if (tell && !tell(progress)) stopping_ = true;
  if (within_sentence_) return;
  if (stopping_) throw Stopped{};
  const std::chrono::seconds interval = options_.checkpoint_interval;
  if (interval.count() > 0 && report_.tokens > tokens_at_checkpoint_ &&
      std::chrono::floor<std::chrono::seconds>(Clock::now() - checkpoint_time_) >= interval) {
    checkpoint();
  }
}

void Feed::flush() {
  if (!lengths_.empty()) stage_.add({tokens_, lengths_}, {links_, link_counts_});
  tokens_.clear();
  lengths_.clear();
  links_.clear();
  link_counts_.clear();

  for (const storage::InputMark& mark : finished_) core_.metadata().ledger.add(mark);
  finished_.clear();
}

void Feed::flush_and_mark() {
  flush();
  if (position_) last_mark_ = core_.metadata().ledger.add(mark_at(*position_));
  position_.reset();
}

void Feed::checkpoint() {
  flush_and_mark();
  core_.start_checkpoint();
  tokens_at_checkpoint_ = report_.tokens;
  checkpoint_time_ = Clock::now();
}

storage::InputMark Feed::mark_at(const storage::InputPosition& position) const {
  return {purpose_, input_->name, position, options_.again, last_mark_};
}

}  // namespace sheaf::files
