#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sheaf/types.h"
#include "storage/input_codec.h"

namespace sheaf {

// The one record of what a store has taken in: text, pipes, imports and other stores.
//
// It is a journal of marks that only grows. A mark says that an input has been added up to some
// position, and may continue an earlier one:
//
// - A half-done mark is replaced by the mark that continues it.
// - A finished mark stays when its input grows, since a copy of the shorter text may come again.
//   It is the `base` of what was added after it.
// - A mark may also give an earlier one another name, or take it out.
//
// engine/inputs/ decides from it what a call skips, continues or refuses. A copy costs the same at
// any size, and later changes do not reach it.
class Ledger {
 public:
  // Counts from 1 in journal order. 0 is no mark.
  using MarkId = std::uint64_t;

  // A mark whose counts are in the store.
  struct Record {
    MarkId id = 0;
    storage::InputMark mark{};
    MarkId base = 0;
    std::size_t growths = 0;  // How many records have this one as their base.
    // It is from an `again` run that has not ended, so a rerun must not add it once more.
    bool unsettled = false;
    bool has_sections = false;
    std::vector<storage::InputLabel> other_labels{};  // Of copies that were skipped.
  };
  using Records = std::map<MarkId, Record>;

  Ledger() : Ledger({}, {}) {}
  Ledger(std::vector<std::string> journal, std::string_view job);

  // Valid until this Ledger changes. A copy keeps its own valid.
  std::span<const std::string> journal() const { return {entries_->data(), size_}; }
  std::string job() const { return storage::encode_input_job(job_); }

  Records records() const;

  // The longest record of each input, as users see it.
  std::vector<Input> inputs() const;

  MarkId add(const storage::InputMark& mark);
  void add_name(MarkId id, const storage::InputLabel& label);
  void remove(MarkId id);

  // Takes over another store's records.
  void absorb(const Ledger& other);

  // Ends an `again` run of pairs or of sections. `others` belong to runs that are still stopped.
  void settle(storage::Intake intake, const std::set<MarkId>& others);

  // A hash of the request that has dropped the sections and not yet ended, or 0.
  std::uint64_t replacing() const { return job_.replacing; }
  void set_replacing(std::uint64_t request) { job_.replacing = request; }

  bool has_old_token_rules() const { return job_.old_token_rules; }
  void set_old_token_rules(bool has) { job_.old_token_rules = has; }

  void forget_sections();
  void note_trimmed_pairs() { job_.trimmed_at = size_; }

 private:
  Record record_of(MarkId id) const;

  // Copies share the entries, each seeing its first `size_`. They are never moved or changed.
  std::shared_ptr<std::vector<std::string>> entries_;
  std::size_t size_;
  storage::InputJob job_;
};

}  // namespace sheaf
