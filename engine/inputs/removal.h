// Which records `remove_files` takes out, and how their files are read again to do it.
#pragma once

#include "engine/inputs/input_index.h"
#include "engine/text/block_cutter.h"

namespace sheaf::inputs {

// The inputs that were read in one way.
struct Replay final : text::Planner {
  text::InputPlan plan(const text::InputHead& input, const text::TextSource& source) override;
  void has_read(const text::InputPlan& plan, const storage::Fingerprint& whole) override;

  struct Step {
    text::InputPlan plan{};
    storage::TextPrefix text{};  // What it must turn out to be.
  };

  storage::InputPurpose purpose;
  text::Decoding decoding;
  std::vector<text::ListedFile> files;
  std::map<std::string, Step> steps;          // By the input's name. Each is taken once.
  std::vector<storage::TextPrefix> expected;  // By ordinal.
};

struct Removal {
  std::deque<Replay> replays;
  std::vector<Ledger::MarkId> records;
  std::uint64_t skipped = 0;  // Copies and earlier versions of those.
};

// Each naming of an input takes out one count of it, with all the growths that led to it, but
// without what another text has grown from too. `now` has the store's round and token rules, and
// `decoding` is tried besides those that were recorded, with its field if it has one. Refusals are
// ErrorCode::conflict.
Removal plan_removal(const Ledger& ledger, const storage::InputPurpose& now,
                     std::span<const text::ListedFile> files, const text::Decoding& decoding,
                     const Observer& observer);

}  // namespace sheaf::inputs
