#pragma once

#include <limits>

#include "engine/text/tokenizer.h"

namespace sheaf::text {

// A sentence, or a part of a very long one. Valid during the visit alone.
struct Stretch {
  std::span<const Token> tokens{};
  std::span<const Link> links{};
  bool begins = true;
  bool ends = true;
  // If it ends: how many sentences to skip from the start of the current block, to go on after it.
  std::uint64_t skip = 0;
  InnerSize inner{};  // If there are any, it stands for these, and has no tokens.
};

// Makes sentences of consecutive blocks, and leaves out those that an input's plan does.
class SentenceJoiner {
 public:
  using Visitor = std::function<void(const Stretch&)>;

  // A longer sentence may come in parts, each but the last a multiple of `part_tokens` long.
  explicit SentenceJoiner(const TokenRules& rules,
                          std::size_t part_tokens = std::numeric_limits<std::size_t>::max())
      : wall_(rules.wall), part_tokens_(part_tokens) {}

  // A block with inner sentences must be one of which it takes all.
  void join(const TokenBlock& block, const Visitor& visit);

  // Whether it will leave out no sentence of a block that is to come from here.
  bool takes_all(const BlockOrigin& origin) const {
    return to_skip_ == 0 && !origin.input->stop && (!origin.first || origin.input->skip == 0);
  }

  // Of a sentence that has not ended.
  std::size_t waiting_tokens() const { return open_.size(); }

 private:
  void extend(std::span<const Token> tokens);
  void end_sentence(Stretch stretch, const Visitor& visit);
  void give_part(const Visitor& visit);

  bool wall_;
  std::size_t part_tokens_;
  std::uint64_t to_skip_ = 0;
  std::optional<std::uint64_t> last_wanted_;  // In the block where the plan stops.
  std::vector<Token> open_;                   // Of a sentence that has not ended.
  bool gave_part_ = false;
};

}  // namespace sheaf::text
