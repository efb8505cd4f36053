// The rule that no call adds text or counts that the store already has, unless it is told `again`.
//
// An input is, in this order:
//
// 1. The rest of a half-done input under its name. It goes on after the last sentence saved.
// 2. A text that the store has, or an earlier version of one. It is skipped. A pipe is refused,
//    since its user meant to add something.
// 3. Edited: it has a recorded input's name, and the two are mostly the same. It is refused.
// 4. Grown: it begins with a recorded text that has its name, or that has 4 KiB or more. What is
//    new is added. An import cannot begin in the middle, and is refused.
// 5. Recorded bytes in another encoding. It is refused.
// 6. New.
//
// A text that would be skipped or continued, but was split in another way, is refused too.
#pragma once

#include "engine/inputs/input_index.h"
#include "engine/text/block_cutter.h"

namespace sheaf::inputs {

// A shorter text that begins another does so by chance, unless they have one name.
inline constexpr std::uint64_t kLeastVersionBytes = 4096;

// Applies the rule to the inputs of one call. Refusals are ErrorCode::conflict.
class Planner final : public text::Planner {
 public:
  Planner(const Ledger& ledger, storage::InputPurpose purpose, bool again);

  text::InputPlan plan(const text::InputHead& input, const text::TextSource& source) override;
  void has_read(const text::InputPlan& plan, const storage::Fingerprint& whole) override;

  // Whether the store has nothing that an input could be refused for.
  bool knows_nothing() const { return index_.empty(); }

  // The records of stopped `again` runs that this call has not taken up.
  const std::set<Ledger::MarkId>& other_repeats() const { return other_repeats_; }

 private:
  // The entry that decides for an input. Null if it begins with none that could.
  Entry* best_beginning(const Scan& scan, const storage::InputLabel& label) const;
  const Entry* longer_version(Scan& scan, const storage::InputLabel& label) const;
  void refuse_edited(Scan& scan, const storage::InputLabel& label) const;
  void refuse_other_encoding(const storage::InputLabel& label) const;
  void refuse_other_structure(const storage::InputLabel& label) const;
  void refuse_other_reading(const Entry& entry, const storage::InputLabel& label) const;
  void skip(const Entry& entry, const text::InputHead& input, text::InputPlan& plan) const;
  void go_on_from(const Entry& entry, text::InputPlan& plan) const;

  // Such as "counted as a.txt", and how to add that all the same.
  std::string taken_as(const Entry& entry, const storage::InputLabel& label) const;
  std::string way_out() const;

  storage::InputPurpose purpose_;
  bool again_;
  InputIndex index_;
  std::size_t planned_ = 0;
  std::set<Ledger::MarkId> other_repeats_;
};

// Whether the token rules have changed for text that is read in this way.
bool is_split_otherwise(const storage::InputPurpose& then, const storage::InputPurpose& now);

// Whether a text and a recorded one of its name are versions of each other.
bool is_edited(const storage::Fingerprint& text, const storage::Fingerprint& recorded);

// Whether the entry's text begins with `text`. Empty if no file of its names has that text now.
std::optional<bool> file_begins_with(const Entry& entry, const storage::TextPrefix& text);

}  // namespace sheaf::inputs
