#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "base/packed_disjuncts.h"
#include "storage/runs/fold_policy.h"

namespace sheaf::storage {

class Database;
class PageReader;
class RunFile;
class RunWriter;
class Store;

// The changes that make the next generation, as new runs over those of the current one. They apply
// in the order of the calls, and are written as they come, so memory stays bounded. Nothing counts
// until `finish` returns.
class Commit {
 public:
  explicit Commit(Store& store);  // For Store::begin.
  ~Commit();

  void clear(Table table) { clear(collection_of(table)); }
  void clear(List list) { clear(collection_of(list)); }

  // Keys rise within a call. Calls that continue the order of the one before are the cheapest.
  // Putting a NaN erases.
  void put(Table table, const Batch& records);
  void erase(Table table, std::span<const Key> keys);

  void append_words(std::span<const WordEntry> words);
  void append_disjuncts(const PackedDisjuncts& disjuncts);
  void append_inputs(std::span<const std::string> entries);

  // Makes the generation durable, in the present format, and returns its number. If this throws,
  // the disk holds either generation, but `current` is still the old one, and the next commit
  // builds on that.
  std::uint64_t finish(const Summary& summary);

  // The bytes handed to RocksDB so far, folding included.
  std::uint64_t bytes_written() const;

  // The rest is for making a new store from another.
  void append(Collection list, std::string_view entry);
  // With `link`, shares the run's file where that can be done. Otherwise it checks every page.
  // Tells `copied` the bytes as they pass.
  void copy(const PageReader& from, const Run& run, bool link,
            const std::function<void(std::size_t)>& copied);
  // Keeps the summary's own generation and format.
  void finish_copy(const Summary& summary);

 private:
  void clear(Collection collection);
  RunWriter& writer(Collection collection);
  std::optional<Run> finish_run(RunWriter& run_writer);
  void seal(Collection collection);
  void ingest();
  void fold_while_due(Collection collection);
  void fold(Collection collection, Fold which);

  Store& store_;
  Database& database_;
  CommitRecord record_;
  std::array<std::unique_ptr<RunWriter>, kCollections.size()> writers_;
  std::vector<std::unique_ptr<RunFile>> files_;  // Not yet ingested.
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace sheaf::storage
