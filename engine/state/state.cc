#include "engine/state/state.h"

#include <cassert>

#include "base/fail.h"

namespace sheaf {

bool State::has_started() const {
  return !starting_.valid() ||
         starting_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void State::wait_for_start() noexcept {
  if (!starting_.valid()) return;
  try {
    mirror_ = starting_.get();
    // Nothing can have changed the pools before they were there.
    for (const Savepoint& savepoint : savepoints_) {
      if (savepoint.pools) *savepoint.pools = mirror_.pools;
    }
  } catch (...) {
    failed_start_ = std::current_exception();
  }
}

const std::shared_ptr<gpu::Device>& State::device() {
  wait_for_start();
  if (failed_start_) std::rethrow_exception(failed_start_);
  if (!std::exchange(has_used_device_, true)) notify(observer_, mirror_.device->passed_over());
  return mirror_.device;
}

Workspace State::workspace() {
  // Pools that the savepoint has not kept outlast a rollback, as when a small call flushes the work
  // of earlier ones. So they must not grow to hold words that the rollback would take back.
  const std::size_t most_words = has_unkept_pools() ? savepoints_.back().words : kMaxVocabulary;
  return {*device(), mirror_.pools, vocabulary, metadata, observer_, most_words};
}

void State::push_savepoint() {
  assert(!has_unkept_pools());
  savepoints_.push_back({vocabulary.size(), metadata.rules, metadata.stale});
}

void State::keep_metadata() {
  if (savepoints_.empty() || savepoints_.back().metadata) return;
  savepoints_.back().metadata = std::make_unique<Metadata>(metadata);
}

void State::keep_pools() {
  if (has_unkept_pools()) savepoints_.back().pools = std::make_unique<Pools>(mirror_.pools);
}

void State::roll_back() noexcept {
  const Savepoint& savepoint = savepoints_.back();
  vocabulary.truncate(savepoint.words);
  if (savepoint.pools) std::swap(mirror_.pools, *savepoint.pools);
  if (savepoint.metadata) std::swap(metadata, *savepoint.metadata);
  metadata.rules = savepoint.rules;
  metadata.stale = savepoint.stale;
}

void State::advance_savepoints() {
  for (Savepoint& savepoint : savepoints_) {
    savepoint = {vocabulary.size(), metadata.rules, metadata.stale,
                 std::make_unique<Metadata>(metadata), std::make_unique<Pools>(mirror_.pools)};
  }
}

}  // namespace sheaf
