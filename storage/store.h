#pragma once

#include <filesystem>
#include <memory>

#include "storage/generation.h"

namespace rocksdb {
class FileSystem;
}

namespace sheaf::storage {

// The changes that make the next generation. They apply in the order of the calls, and are written
// as they come, so memory stays bounded. Nothing counts until `finish` returns.
class Commit {
 public:
  virtual ~Commit() = default;

  virtual void clear(Table table) = 0;
  virtual void clear(List list) = 0;

  // Keys rise within a call. Calls that continue the order of the one before are the cheapest.
  // Putting a NaN erases.
  virtual void put(Table table, const Batch& records) = 0;
  virtual void erase(Table table, std::span<const Key> keys) = 0;

  virtual void append_words(std::span<const WordEntry> words) = 0;
  virtual void append_disjuncts(const PackedDisjuncts& disjuncts) = 0;
  virtual void append_inputs(std::span<const std::string> entries) = 0;

  // Makes the generation durable and returns its number. If this throws, the disk holds either
  // generation, but `current` is still the old one, and the next commit builds on that.
  virtual std::uint64_t finish(const Summary& summary) = 0;

  // The bytes handed to RocksDB so far, folding included.
  virtual std::uint64_t bytes_written() const = 0;
};

struct StoreOptions {
  bool create = true;
  // All I/O goes through it. Null: the real one.
  std::shared_ptr<rocksdb::FileSystem> file_system{};
};

// A store open for writing. It has one Commit at a time, which may be used from any one thread and
// must not outlive it.
class Store {
 public:
  static std::unique_ptr<Store> open(const std::filesystem::path& folder,
                                     const StoreOptions& options = {});

  virtual ~Store() = default;

  // The last commit, valid until the next one finishes or the store closes.
  virtual std::shared_ptr<const Generation> current() const = 0;

  // Also recovers from a failed commit, where the file system works again.
  virtual std::unique_ptr<Commit> begin() = 0;
};

}  // namespace sheaf::storage
