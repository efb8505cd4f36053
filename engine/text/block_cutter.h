#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/text/fingerprint.h"
#include "engine/text/inputs.h"
#include "engine/text/syntax.h"
#include "engine/text/text_queue.h"

namespace sheaf::text {

inline constexpr std::size_t kBlockBytes = 256 << 10;

// A stream cannot be read twice, so this much of it waits in memory while a Planner decides.
inline constexpr std::size_t kMostHeldBytes = 64 << 20;

// What is to be read of one input.
struct InputPlan {
  storage::InputLabel label{};
  std::size_t ordinal = 0;  // Among the inputs of its call.
  bool skipped = false;
  std::string notice{};

  // Reading begins `skip` sentences after the byte `start`, because this mark of the ledger says
  // so, or else this earlier input of the call. If it is skipped, it gives that one a new name.
  std::uint64_t start = 0;
  std::uint64_t skip = 0;
  std::uint64_t continues = 0;
  std::optional<std::size_t> continues_ordinal{};

  // To read a text as it once was. The input is taken to end at each of the cuts, and nothing after
  // the last is read. With `stop`, the sentences after that position are left out.
  std::vector<std::uint64_t> cuts{};
  std::optional<storage::InputPosition> stop{};

  const ListedFile* file = nullptr;  // As in InputHead.
};

// Decides that for each input in turn.
class Planner {
 public:
  virtual ~Planner() = default;

  // The first piece that `source` gives has kHeadBytes or more, or all of the text.
  virtual InputPlan plan(const InputHead& input, const TextSource& source) = 0;
  virtual void has_read(const InputPlan& plan, const Fingerprint& whole) = 0;
};

// Where a block lies. Every input has at least one block, which is empty if the input is skipped.
struct BlockOrigin {
  std::shared_ptr<const InputPlan> input{};
  bool first = false;
  bool last = false;
  bool ends_sentence = false;  // It is the last, or comes before one of the plan's cuts.
  bool of_stream = false;
  std::uint64_t start = 0;
  std::uint64_t line = 1;
  Fingerprint seen{};  // Up to the block's end.
  Progress progress{};
  std::uint64_t empty_records = 0;  // Of the whole input, if this is its last block.
};

struct TextBlock {
  std::string_view text() const { return shared.view; }
  Place place() const { return {origin.input->label.name, origin.line}; }

  BlockOrigin origin{};
  SharedText shared{};  // A space ends it, or follows it.
};

// Cuts inputs into blocks that can be read independently. The cuts depend on the text alone.
class BlockCutter {
 public:
  // Without a planner, all is read.
  BlockCutter(std::unique_ptr<Inputs> inputs, Syntax syntax, Planner* planner = nullptr,
              std::size_t block_bytes = kBlockBytes);

  std::optional<TextBlock> next();

  Paths hidden_members() const { return inputs_->hidden_members(); }

 private:
  void begin_input();
  TextSource file_from_start();
  TextSource held_stream();
  std::uint64_t next_cut() const;
  std::uint64_t done() const { return text_.consumed().length(); }
  std::size_t block_size();
  [[noreturn]] void refuse_changed() const;

  std::unique_ptr<Inputs> inputs_;
  Syntax syntax_;
  Planner* planner_;
  std::size_t block_bytes_;

  // Of the current input.
  std::shared_ptr<const InputPlan> plan_;
  TextQueue text_{*inputs_};
};

}  // namespace sheaf::text
