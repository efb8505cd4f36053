#include "engine/text/block_cutter.h"

#include <algorithm>
#include <utility>

#include "base/say.h"
#include "engine/text/cuts.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kUsualReach = 4096;

}  // namespace

BlockCutter::BlockCutter(std::unique_ptr<Inputs> inputs, Syntax syntax, Planner* planner,
                         std::size_t block_bytes)
    : inputs_(std::move(inputs)), syntax_(syntax), planner_(planner), block_bytes_(block_bytes) {}

std::optional<TextBlock> BlockCutter::next() {
  const bool first = !plan_;
  if (first) {
    if (!inputs_->next()) return std::nullopt;
    begin_input();
  }
  TextBlock block{{.input = plan_,
                   .first = first,
                   .of_stream = inputs_->is_stream(),
                   .start = read_.length(),
                   .line = read_.line_ends() + 1}};
  const std::uint64_t cut = next_cut();
  const std::string_view text = peek(plan_->skipped ? 0 : block_size());
  block.padded.reserve(text.size() + kPadding);
  block.padded.append(text).append(kPadding, ' ');
  consume(text);

  BlockOrigin& origin = block.origin;
  const bool at_cut = read_.length() == cut;
  origin.seen = read_.fingerprint();
  origin.last = plan_->skipped || (at_cut && cut == plan_->cuts.back()) || peek(1).empty();
  origin.ends_sentence = origin.last || at_cut;
  origin.progress = inputs_->progress();
  if (origin.last) {
    origin.empty_records = plan_->skipped ? 0 : inputs_->empty_records();
    if (!plan_->cuts.empty() && !at_cut) refuse_changed();
    if (planner_ != nullptr && !plan_->skipped) planner_->has_read(*plan_, origin.seen);
    plan_.reset();
  }
  return block;
}

void BlockCutter::begin_input() {
  read_ = {};
  buffer_.clear();
  consumed_ = 0;
  ended_ = false;
  peek(kHeadBytes);
  const InputHead head = inputs_->head();
  plan_ = std::make_shared<InputPlan>(
      planner_ == nullptr
          ? InputPlan{head.label}
          : planner_->plan(head, inputs_->is_stream() ? held_stream() : file_from_start()));
  if (!plan_->skipped && plan_->start < read_.length()) {
    fail(ErrorCode::conflict,
         "{} runs like a text that the store has for over {} MiB, and then differs; save it to a "
         "file and name that, or pass {} to add all of it",
         head.label.name, kMostHeldBytes >> 20, say::option("again", true));
  }
  while (read_.length() < plan_->start) {
    const std::string_view done = peek(std::min(plan_->start - read_.length(), kBlockBytes));
    if (done.empty()) refuse_changed();
    consume(done);
  }
}

// Most inputs are known by what the buffer holds, and are not opened a second time.
TextSource BlockCutter::file_from_start() {
  peek(buffer_.size() + 1);  // Finds out whether the buffer holds it all.
  return [this, given = false, to_pass = buffer_.size(),
          second = TextSource()](std::string& text) mutable {
    if (!std::exchange(given, true)) {
      text += buffer_;
      return true;
    }
    if (ended_) return false;
    if (!second) second = inputs_->reread();
    const std::size_t before = text.size();
    const bool more = second(text);
    const std::size_t passed = std::min(to_pass, text.size() - before);
    text.erase(before, passed);
    to_pass -= passed;
    return more;
  };
}

// What has been held for too long is passed over, in the hope that the store has it.
TextSource BlockCutter::held_stream() {
  return [this, given = std::uint64_t{0}](std::string& text) mutable {
    if (given - read_.length() > 2 * kMostHeldBytes) consume(peek(kMostHeldBytes));
    const std::size_t held = given - read_.length();
    const std::string_view piece = peek(held + kHeadBytes).substr(held);
    text += piece;
    given += piece.size();
    return !piece.empty();
  };
}

// The next so many bytes, or fewer at the input's end.
std::string_view BlockCutter::peek(std::size_t bytes) {
  while (!ended_ && buffer_.size() - consumed_ < bytes) {
    buffer_.erase(0, std::exchange(consumed_, 0));
    ended_ = !inputs_->append_to(buffer_);
  }
  return std::string_view(buffer_).substr(consumed_, bytes);
}

void BlockCutter::consume(std::string_view text) {
  read_.add(text);
  consumed_ += text.size();
}

std::uint64_t BlockCutter::next_cut() const {
  const auto cut = std::ranges::upper_bound(plan_->cuts, read_.length());
  return cut == plan_->cuts.end() ? UINT64_MAX : *cut;
}

std::size_t BlockCutter::block_size() {
  std::string_view text;
  for (const std::size_t reach : {kUsualReach, cut_reach(syntax_)}) {
    text = peek(std::min(block_bytes_ + reach, next_cut() - read_.length()));
    if (const std::size_t cut = find_cut(syntax_, text, block_bytes_); cut <= text.size()) {
      return cut;
    }
    if (text.size() < block_bytes_ + reach) return text.size();
  }
  const std::uint64_t line =
      read_.line_ends() + 1 + std::ranges::count(text.substr(0, block_bytes_), '\n');
  return force_cut(syntax_, text, block_bytes_, {plan_->label.name, line});
}

void BlockCutter::refuse_changed() const {
  fail(ErrorCode::io, "{} changed while it was read; try again", plan_->label.name);
}

}  // namespace sheaf::text
