#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "base/packed_disjuncts.h"
#include "storage/runs/run.h"

namespace sheaf::storage {

class Folder;
class PageReader;

// The sums on which MI rests.
struct Marginals {
  std::vector<double> left{}, right{};  // By word.
  double observations = 0;
  bool unordered = false;

  // An unordered store is a symmetric matrix, which holds each pair twice.
  double matrix_total() const { return unordered ? 2 * observations : observations; }

  // What an MI pass over these sums gives the pair.
  double mi(Key pair, double count) const;
};

// One committed state of a store. Safe from several threads. Every page is checked as it is read:
// a read gives the right data or throws ErrorCode::damaged.
class Generation {
 public:
  // The last checkpoint, for a process that does not write. It works beside a live writer.
  static std::shared_ptr<const Generation> open(const std::filesystem::path& store);
  static std::shared_ptr<const Generation> open(const Folder& folder);

  // Reads the learner's state, unless the caller has it.
  Generation(std::shared_ptr<const PageReader> pages, CommitRecord record,
             std::optional<std::string> learner_state = {});

  const Summary& summary() const { return summary_; }
  // Drawn at random when the store was made. A snapshot, a salvage and a restore draw their own.
  const std::string& identity() const { return record_.identity; }

  // Both visit in key order, with 1 to `most` records at a time, and decode on all cores.
  void scan(Table table, KeyRange range, std::size_t most,
            const std::function<void(const Batch&)>& visit) const;
  void scan_pairs(KeyRange range, std::size_t most,
                  const std::function<void(const PairBatch&)>& visit) const;

  // The same without the MI that the basis implies, for a caller that computes it elsewhere. A
  // batch's `mi` or `dirty` may be empty, where no pair has one.
  void scan_stored_pairs(std::size_t most,
                         const std::function<void(const PairBatch&)>& visit) const;

  // The pairs that have the word on either side, in key order.
  void scan_pairs_of(WordId word, const std::function<void(const PairBatch&)>& visit) const;

  // One value for each key, NaN where there is none. Reads only the pages that could hold them.
  std::vector<double> get(Table table, std::span<const Key> keys) const;
  // get(Table::mi), for a caller that has the counts already.
  std::vector<double> get_mi(const Batch& pairs) const;

  std::vector<WordEntry> words() const;
  // Each takes one pass over the pages, and builds no index. kNoWord if there is no such word.
  std::vector<WordEntry> words(std::span<const WordId> ids) const;
  WordId find_word(const WordEntry& word) const;
  PackedDisjuncts disjuncts(std::size_t first, std::size_t count) const;
  std::vector<std::string> inputs() const;

  // The present sums, and those of the last full MI pass. Each is loaded at its first call.
  const Marginals& marginals() const;
  const Marginals& basis() const;
  bool has_basis() const { return summary_.basis_total > 0; }

  // Format 1 gave an unordered store MI that was one bit too low. The reads above correct it.
  bool corrects_mi() const;

  // The pages as they are stored.
  const PageReader& pages() const { return *pages_; }
  const CommitRecord& record() const { return record_; }
  std::span<const Run> runs(Table table) const { return record_.collections[collection_of(table)]; }
  std::span<const Run> runs(List list) const { return record_.collections[collection_of(list)]; }

 private:
  std::shared_ptr<const PageReader> pages_;
  CommitRecord record_;
  Summary summary_;
  mutable std::mutex marginals_mutex_;  // Guards the next line.
  mutable std::optional<Marginals> marginals_, basis_;
};

}  // namespace sheaf::storage
