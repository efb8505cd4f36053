#pragma once

#include "storage/fold_policy.h"
#include "storage/page_store.h"
#include "storage/run_writer.h"

namespace sheaf::storage {

// Writes changes as new runs over those of the current generation.
class PageCommit final : public Commit {
 public:
  explicit PageCommit(PageStore& store);

  void clear(Table table) override { clear(shelf_of(table)); }
  void clear(List list) override { clear(shelf_of(list)); }
  void put(Table table, const Batch& records) override;
  void erase(Table table, std::span<const Key> keys) override;
  void append_words(std::span<const WordEntry> words) override;
  void append_disjuncts(const PackedDisjuncts& disjuncts) override;
  void append_inputs(std::span<const std::string> entries) override;
  std::uint64_t finish(const Summary& summary) override;
  std::uint64_t bytes_written() const override;

  // The rest is for making a new store from another.
  void append(Shelf list, std::string_view entry) { writer(list).append(entry); }
  // Shares the run's file. False where there is none, or it cannot be linked.
  bool link(const PageReader& from, const Run& run);
  // Checks each page on the way, and tells `copied` its size.
  void copy(const PageReader& from, const Run& run, const std::function<void(std::size_t)>& copied);
  void finish_as(const Summary& summary, std::uint64_t generation);

 private:
  void clear(Shelf shelf);
  void adopt(const Run& run, std::unique_ptr<RunFile> file);
  RunWriter& writer(Shelf shelf);
  std::optional<Run> finish_run(RunWriter& run_writer);
  void seal(Shelf shelf);
  void ingest();
  void fold_while_due(Shelf shelf);
  void fold(Shelf shelf, Fold which);

  PageStore& store_;
  Database& database_;
  CommitRecord record_;
  std::array<std::unique_ptr<RunWriter>, kShelves.size()> writers_{};
  std::vector<std::unique_ptr<RunFile>> files_;  // Not yet ingested.
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace sheaf::storage
