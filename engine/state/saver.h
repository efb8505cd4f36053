#pragma once

#include <atomic>
#include <future>

#include "engine/state/workspace.h"
#include "storage/store.h"

namespace sheaf {

// Writes an engine's checkpoints to its store, one at a time, on a thread of its own.
class Saver {
 public:
  // `metadata` and `words` are what the store holds now.
  Saver(std::unique_ptr<storage::Store> store, const Metadata& metadata, std::size_t words);

  // Takes the unsaved marks from the pools, unless it throws. Call `wait` first.
  void start(const Workspace& space, const Info& info);

  // Throws what the last checkpoint threw, once. The next one then writes everything, since a
  // failed commit may or may not be in the store.
  void wait();

  std::uint64_t generation() const { return generation_; }
  std::uint32_t format_version() const { return store_->current()->summary().info.format_version; }

 private:
  struct Saved {
    Metadata metadata;
    std::size_t words;
  };

  std::unique_ptr<storage::Store> store_;
  std::optional<Saved> saved_;
  std::atomic<std::uint64_t> generation_;
  std::future<void> writing_;  // Last, so that it ends before the rest goes.
};

}  // namespace sheaf
