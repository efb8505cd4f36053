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

  // What an MI pass would give the pair now.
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

  // One value for each key, NaN where there is none. Reads only the pages that could hold them.
  std::vector<double> get(Table table, std::span<const Key> keys) const;

  std::vector<WordEntry> words() const;
  PackedDisjuncts disjuncts(std::size_t first, std::size_t count) const;
  std::vector<std::string> inputs() const;

  // Loaded at the first call.
  const Marginals& marginals() const;

  // Format 1 gave an unordered store MI that was one bit too low. The reads above correct it.
  bool corrects_mi() const;

  // The pages as they are stored.
  const PageReader& pages() const { return *pages_; }
  const CommitRecord& record() const { return record_; }
  std::span<const Run> runs(Table table) const { return record_.collections[collection_of(table)]; }
  std::span<const Run> runs(List list) const { return record_.collections[collection_of(list)]; }

 private:
  void correct_mi(const Batch& pairs, std::span<double> mi) const;

  std::shared_ptr<const PageReader> pages_;
  CommitRecord record_;
  Summary summary_;
  mutable std::mutex marginals_mutex_;
  mutable std::optional<Marginals> marginals_;
};

}  // namespace sheaf::storage
