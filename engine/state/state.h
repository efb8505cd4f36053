#pragma once

#include <future>

#include "engine/state/workspace.h"

namespace sheaf {

// A device that has started, with the store's pools on it.
struct Mirror {
  std::shared_ptr<gpu::Device> device{};
  Pools pools{};
};

// Owns all that a Workspace refers to, and the savepoints that undo changes to it.
//
// A savepoint starts as a few numbers, which is all that a small call needs. It copies the metadata
// and the pools only when told that they are about to change.
class State {
 public:
  explicit State(const Observer& observer) : observer_(observer) {}

  Vocabulary vocabulary;
  Metadata metadata;

  // The device starts on a thread of its own, so that reading text can overlap with that.
  void start(std::future<Mirror> starting) { starting_ = std::move(starting); }
  bool has_started() const;
  void wait_for_start() noexcept;

  // These wait for the start, and throw what it threw. The first tells of a GPU passed over.
  const std::shared_ptr<gpu::Device>& device();
  Workspace workspace();

  // Savepoints nest, and these calls are about the innermost. With none, the `keep`s do nothing.
  void push_savepoint();
  void pop_savepoint() noexcept { savepoints_.pop_back(); }
  std::size_t savepoint_count() const { return savepoints_.size(); }
  void keep_metadata();
  void keep_pools();
  bool has_unkept_pools() const { return !savepoints_.empty() && !savepoints_.back().pools; }
  void roll_back() noexcept;

  // Moves every savepoint to the present, for a checkpoint: what is saved cannot be taken back.
  void advance_savepoints();

 private:
  struct Savepoint {
    std::size_t words;
    Rules rules;
    Staleness stale;
    std::unique_ptr<Metadata> metadata{};
    std::unique_ptr<Pools> pools{};
  };

  const Observer& observer_;
  Mirror mirror_;
  std::vector<Savepoint> savepoints_;
  std::future<Mirror> starting_;
  std::exception_ptr failed_start_;
  bool has_used_device_ = false;
};

}  // namespace sheaf
