#pragma once

#include <memory>
#include <optional>

#include "engine/text/inputs.h"
#include "engine/text/prefix_hasher.h"
#include "engine/text/syntax.h"

namespace sheaf::text {

inline constexpr std::size_t kBlockBytes = 256 << 10;

// What is to be read of one input.
struct InputPlan {
  std::string name{};
  bool skipped = false;
  std::uint64_t start = 0;      // In bytes.
  std::uint64_t skip = 0;       // Sentences after `start`.
  std::uint64_t continues = 0;  // The ledger's mark that says so.
  std::string notice{};
};

// Decides that for each input in turn.
class Planner {
 public:
  virtual ~Planner() = default;

  // `head` is the input's first kHeadBytes or more, or all of it. `reread` gives all of it.
  virtual InputPlan plan(std::string name, std::string_view head, const TextSource& reread) = 0;
  virtual void has_read(const std::string& name, const storage::TextPrefix& whole) = 0;
};

// Where a block lies. Every input has at least one block, which is empty if the input is skipped.
struct BlockOrigin {
  std::shared_ptr<const InputPlan> input{};
  bool first = false;
  bool last = false;
  std::uint64_t start = 0;
  std::uint64_t line = 1;
  storage::TextPrefix seen{};  // Up to the block's end.
  Progress progress{};
};

struct TextBlock {
  std::string_view text() const { return {padded.data(), padded.size() - kPadding}; }
  Place place() const { return {origin.input->name, origin.line}; }

  BlockOrigin origin{};
  std::string padded{};  // With spaces.
};

// Cuts inputs into blocks that can be read independently. The cuts depend on the text alone.
class BlockCutter {
 public:
  // Without a planner, and for streams, all is read.
  BlockCutter(std::unique_ptr<Inputs> inputs, Syntax syntax, Planner* planner = nullptr,
              std::size_t block_bytes = kBlockBytes);

  std::optional<TextBlock> next();

 private:
  void begin_input();
  InputPlan plan_input();
  std::string_view peek(std::size_t bytes);
  void consume(std::string_view text);
  std::size_t block_size();

  std::unique_ptr<Inputs> inputs_;
  Syntax syntax_;
  Planner* planner_;
  std::size_t block_bytes_;

  // Of the current input.
  std::shared_ptr<const InputPlan> plan_;
  PrefixHasher hasher_;
  std::string buffer_;
  std::size_t consumed_ = 0;  // Of `buffer_`.
  std::uint64_t line_ = 1;
  bool ended_ = false;
};

}  // namespace sheaf::text
