#pragma once

#include <atomic>
#include <future>

#include "engine/state/state.h"
#include "engine/state/vocabulary.h"
#include "storage/store.h"

namespace sheaf {

// Writes an engine's checkpoints to its store, one at a time, on a thread of its own.
class Saver {
 public:
  // `facts` and `words` are what the store holds now.
  Saver(std::unique_ptr<storage::Store> store, const Facts& facts, std::size_t words);

  // Takes the unsaved marks from `pools`, unless it throws. Call `wait` first.
  void start(gpu::Device& device, const Vocabulary& vocabulary, const Facts& facts, Pools& pools,
             const Info& info);

  // Throws what the last checkpoint threw, once. The next one then writes everything, since a
  // failed commit may or may not be in the store.
  void wait();

  std::uint64_t generation() const { return generation_; }

 private:
  struct Saved {
    Facts facts;
    std::size_t words;
  };

  std::unique_ptr<storage::Store> store_;
  std::optional<Saved> saved_;
  std::atomic<std::uint64_t> generation_;
  std::future<void> writing_;  // Last, so that it ends before the rest goes.
};

}  // namespace sheaf
