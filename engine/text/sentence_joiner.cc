#include "engine/text/sentence_joiner.h"

#include <cassert>
#include <utility>

namespace sheaf::text {

void SentenceJoiner::join(const TokenBlock& block, const Visitor& visit) {
  const InputPlan& plan = *block.origin.input;
  if (block.origin.first) to_skip_ = plan.skip;
  last_wanted_.reset();
  if (plan.stop && block.origin.start >= plan.stop->start) last_wanted_ = plan.stop->skip;
  std::span<const Link> links = block.links;
  std::uint64_t ended = 0;
  auto start = block.tokens.begin();
  for (std::size_t i = 0; i < block.ends.size(); ++i) {
    const auto end = block.tokens.begin() + block.ends[i];
    const std::size_t link_count = block.link_counts.empty() ? 0 : block.link_counts[i];
    ended += start != end ? 1 : 0;
    end_sentence({.tokens = {start, end}, .links = links.first(link_count), .skip = ended}, visit);
    links = links.subspan(link_count);
    start = end;
  }
  if (block.inner.sentences > 0) {
    assert(block.ends.size() == 1 && takes_all(block.origin));
    ended += block.inner.sentences;
    visit({.skip = ended, .inner = block.inner});
  }
  const std::span rest(start, block.tokens.end());
  if (block.origin.ends_sentence) {
    end_sentence({.tokens = rest, .skip = ended + (rest.empty() ? 0 : 1)}, visit);
    return;
  }
  extend(rest);
  if (open_.size() > part_tokens_) give_part(visit);
}

// Each block has put a wall before its first tokens, not knowing whether they begin a sentence.
void SentenceJoiner::extend(std::span<const Token> tokens) {
  if (wall_ && !open_.empty() && !tokens.empty()) tokens = tokens.subspan(1);
  open_.insert(open_.end(), tokens.begin(), tokens.end());
}

void SentenceJoiner::end_sentence(Stretch stretch, const Visitor& visit) {
  if (!open_.empty()) {
    extend(stretch.tokens);
    stretch.tokens = open_;
    stretch.begins = !std::exchange(gave_part_, false);
  }
  if (stretch.tokens.empty()) return;
  if (to_skip_ > 0) {
    --to_skip_;
  } else if (!last_wanted_ || stretch.skip <= *last_wanted_) {
    visit(stretch);
  }
  open_.clear();
}

// Keeps at least one token, to end the sentence with.
void SentenceJoiner::give_part(const Visitor& visit) {
  const std::size_t size = (open_.size() - 1) / part_tokens_ * part_tokens_;
  const bool begins = !std::exchange(gave_part_, true);
  if (to_skip_ == 0) visit({.tokens = {open_.data(), size}, .begins = begins, .ends = false});
  open_.erase(open_.begin(), open_.begin() + size);
}

}  // namespace sheaf::text
