#pragma once

#include "storage/database.h"
#include "storage/generation.h"

namespace sheaf::storage {

// Visits the entries of a list whose indexes lie in the range.
void visit_entries(const PageReader& pages, std::span<const Run> runs, KeyRange range,
                   const std::function<void(std::string_view)>& visit);

class PageGeneration final : public Generation {
 public:
  // The last checkpoint, beside a live writer too.
  static std::shared_ptr<const PageGeneration> open(const Folder& folder);

  // Reads the learner's state, unless the caller has it.
  PageGeneration(std::shared_ptr<const PageReader> pages, CommitRecord record,
                 std::optional<std::string> learner_state = {});

  const PageReader& pages() const { return *pages_; }
  const CommitRecord& record() const { return record_; }

  const Summary& summary() const override { return summary_; }
  void scan(Table table, KeyRange range, std::size_t most,
            const std::function<void(const Batch&)>& visit) const override;
  void scan_pairs(KeyRange range, std::size_t most,
                  const std::function<void(const PairBatch&)>& visit) const override;
  std::vector<double> get(Table table, std::span<const Key> keys) const override;
  std::vector<WordEntry> words() const override;
  PackedDisjuncts disjuncts(std::size_t first, std::size_t count) const override;
  std::vector<std::string> inputs() const override;

  std::span<const Run> runs(Table table) const { return record_.shelves[shelf_of(table)]; }
  std::span<const Run> runs(List list) const { return record_.shelves[shelf_of(list)]; }

 private:
  std::shared_ptr<const PageReader> pages_;
  CommitRecord record_;
  Summary summary_;
};

// Opens the database, and returns its newest generation that is whole and not behind the stamp.
// Throws ErrorCode::damaged if there is none.
CommitRecord open_last_commit(Database& database, Database::Mode mode, const Stamp& stamp);

}  // namespace sheaf::storage
