#include "engine/text/block_cutter.h"

#include <algorithm>
#include <utility>

#include "engine/text/cuts.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kUsualReach = 4096;

std::uint64_t count_line_feeds(std::string_view text) {
  constexpr std::size_t kStripe = 128;  // A loop of fixed length compiles to vector instructions.
  std::uint64_t count = 0;
  for (; text.size() >= kStripe; text.remove_prefix(kStripe)) {
    std::uint8_t in_stripe = 0;
    for (std::size_t i = 0; i < kStripe; ++i) in_stripe += text[i] == '\n';
    count += in_stripe;
  }
  return count + std::ranges::count(text, '\n');
}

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
  TextBlock block{{.input = plan_, .first = first, .start = hasher_.length(), .line = line_}};
  const std::string_view text = peek(plan_->skipped ? 0 : block_size());
  block.padded.reserve(text.size() + kPadding);
  block.padded.append(text).append(kPadding, ' ');
  consume(text);
  block.origin.seen = hasher_.prefix();
  block.origin.last = plan_->skipped || peek(1).empty();
  block.origin.progress = inputs_->progress();
  if (block.origin.last) {
    if (planner_ != nullptr && !plan_->skipped) planner_->has_read(plan_->name, block.origin.seen);
    plan_.reset();
  }
  return block;
}

void BlockCutter::begin_input() {
  hasher_ = {};
  buffer_.clear();
  consumed_ = 0;
  line_ = 1;
  ended_ = false;
  plan_ = std::make_shared<InputPlan>(plan_input());
  while (hasher_.length() < plan_->start) {
    const std::string_view done = peek(std::min(plan_->start - hasher_.length(), kBlockBytes));
    if (done.empty()) {
      fail(ErrorCode::io, "{} changed while it was read; run the command again", plan_->name);
    }
    consume(done);
  }
}

InputPlan BlockCutter::plan_input() {
  if (planner_ == nullptr || inputs_->is_stream()) return {.name = inputs_->name()};
  peek(kHeadBytes);
  peek(buffer_.size() + 1);  // Finds out whether the buffer holds it all.
  TextSource second;
  return planner_->plan(inputs_->name(), buffer_, [&, given = false](std::string& text) mutable {
    if (ended_) {
      if (!given) text += buffer_;
      return !std::exchange(given, true);
    }
    if (!second) second = inputs_->reread();
    return second(text);
  });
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
  hasher_.add(text);
  line_ += count_line_feeds(text);
  consumed_ += text.size();
}

std::size_t BlockCutter::block_size() {
  std::string_view text;
  for (const std::size_t reach : {kUsualReach, cut_reach(syntax_)}) {
    text = peek(block_bytes_ + reach);
    if (const std::size_t cut = find_cut(syntax_, text, block_bytes_); cut <= text.size()) {
      return cut;
    }
    if (text.size() < block_bytes_ + reach) return text.size();
  }
  const Place place{plan_->name, line_ + count_line_feeds(text.substr(0, block_bytes_))};
  return force_cut(syntax_, text, block_bytes_, place);
}

}  // namespace sheaf::text
