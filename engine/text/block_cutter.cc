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
                   .start = done(),
                   .line = text_.consumed().line_ends() + 1}};
  const std::uint64_t cut = next_cut();
  block.shared = text_.take(plan_->skipped ? 0 : block_size());

  BlockOrigin& origin = block.origin;
  const bool at_cut = done() == cut;
  origin.seen = text_.consumed().fingerprint();
  origin.last = plan_->skipped || (at_cut && cut == plan_->cuts.back()) || text_.hold(1) == 0;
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
  text_ = TextQueue(*inputs_);
  text_.hold(kHeadBytes);
  const InputHead head = inputs_->head();
  InputPlan plan =
      planner_ == nullptr
          ? InputPlan{head.label}
          : planner_->plan(head, inputs_->is_stream() ? held_stream() : file_from_start());
  plan.file = head.file;
  plan_ = std::make_shared<InputPlan>(std::move(plan));
  if (!plan_->skipped && plan_->start < done()) {
    fail(ErrorCode::conflict,
         "{} runs like a text that the store has for over {} MiB, and then differs; save it to a "
         "file and name that, or pass {} to add all of it",
         head.label.name, kMostHeldBytes >> 20, say::option("again", true));
  }
  while (done() < plan_->start) {
    const std::size_t held = text_.hold(1);
    if (held == 0) refuse_changed();
    text_.consume(std::min(plan_->start - done(), held));
  }
}

// Most inputs are known by what is held of them, and are not opened a second time.
TextSource BlockCutter::file_from_start() {
  const std::size_t held = text_.hold(text_.hold(0) + 1);
  return [this, held, given = std::size_t{0}, to_pass = held,
          second = TextSource()](std::string& text) mutable {
    if (given < held) {
      const std::size_t bytes = std::min(held - given, 4 * kHeadBytes);
      text_.append_to(text, given, bytes);
      given += bytes;
      return true;
    }
    if (text_.ended()) return false;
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
    if (given - done() > 2 * kMostHeldBytes) text_.consume(kMostHeldBytes);
    const std::size_t first = given - done();
    const std::size_t bytes = std::min(text_.hold(first + kHeadBytes) - first, kHeadBytes);
    text_.append_to(text, first, bytes);
    given += bytes;
    return bytes > 0;
  };
}

std::uint64_t BlockCutter::next_cut() const {
  const auto cut = std::ranges::upper_bound(plan_->cuts, done());
  return cut == plan_->cuts.end() ? UINT64_MAX : *cut;
}

std::size_t BlockCutter::block_size() {
  std::string_view text;
  for (const std::size_t reach : {kUsualReach, cut_reach(syntax_)}) {
    text = text_.peek(std::min(block_bytes_ + reach, next_cut() - done()));
    if (const std::size_t cut = find_cut(syntax_, text, block_bytes_); cut <= text.size()) {
      return cut;
    }
    if (text.size() < block_bytes_ + reach) return text.size();
  }
  const std::uint64_t line =
      text_.consumed().line_ends() + 1 + std::ranges::count(text.substr(0, block_bytes_), '\n');
  return force_cut(syntax_, text, block_bytes_, {plan_->label.name, line});
}

void BlockCutter::refuse_changed() const {
  fail(ErrorCode::io, "{} changed while it was read; try again", plan_->label.name);
}

}  // namespace sheaf::text
