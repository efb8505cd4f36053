#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "storage/input_codec.h"

namespace sheaf {

// Which inputs a store has added, and how far: a journal of marks that only grows, and the state of
// a run that has not ended. A copy costs the same at any size, and later changes do not reach it.
class Ledger {
 public:
  // Counts from 1 in journal order. 0 is no mark.
  using MarkId = std::uint64_t;

  Ledger() : Ledger({}, {}) {}
  Ledger(std::vector<std::string> journal, std::string_view job);

  // Valid until this Ledger changes. A copy keeps its own valid.
  std::span<const std::string> journal() const { return {entries_->data(), size_}; }
  std::string job() const { return storage::encode_input_job(job_); }

  // Visits the marks in order, except those of sections that have been dropped.
  void visit(const std::function<void(MarkId, const storage::InputMark&)>& visitor) const;
  MarkId add(const storage::InputMark& mark);

  // Whether the mark is from an `again` run that has not ended, so that a rerun must honour it.
  bool is_unsettled(MarkId id, const storage::InputMark& mark) const;
  // Ends that run for the pairs or for the sections.
  void settle(bool sections);

  // A hash of the request that has dropped the sections and not yet ended, or 0.
  std::uint64_t replacing() const { return job_.replacing; }
  void set_replacing(std::uint64_t request) { job_.replacing = request; }

  void forget_sections();

  // Takes over another store's marks. Unless `again`, throws ErrorCode::conflict if both stores
  // have added the same input.
  void absorb(const Ledger& other, bool again);

 private:
  void refuse_shared_inputs(const Ledger& other) const;

  // Copies share the entries, each seeing its first `size_`. They are never moved or changed.
  std::shared_ptr<std::vector<std::string>> entries_;
  std::size_t size_;
  storage::InputJob job_;
};

}  // namespace sheaf
