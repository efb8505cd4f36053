#include "engine/state/saver.h"

#include <cassert>

#include "engine/state/checkpoint.h"

namespace sheaf {
namespace {

template <class T>
std::vector<T> tail_of(std::span<const T> items, std::size_t first) {
  return {items.begin() + first, items.end()};
}

bool same_summary(const Metadata& a, const Metadata& b) {
  return a.rules == b.rules && a.stale == b.stale && a.substitutions == b.substitutions &&
         a.learner_state == b.learner_state && a.ledger.job() == b.ledger.job();
}

}  // namespace

Saver::Saver(std::unique_ptr<storage::Store> store, const Metadata& metadata, std::size_t words)
    : store_(std::move(store)),
      saved_({metadata, words}),
      generation_(store_->current()->summary().info.generation) {}

void Saver::start(const Workspace& space, const Info& info) {
  assert(!writing_.valid());
  gpu::Device& device = space.device;
  const Vocabulary& vocabulary = space.vocabulary;
  const Metadata& metadata = space.metadata;
  Pools& pools = space.pools;
  Checkpoint checkpoint{
      .summary = {info, pools.pairs.mi().has_dirty, *metadata.learner_state, metadata.ledger.job(),
                  pools.pairs.mi().basis.total},
      .replaces_lists = !saved_,
      .new_words = tail_of(vocabulary.entries(), saved_ ? saved_->words : 0),
      .new_inputs =
          tail_of(metadata.ledger.journal(), saved_ ? saved_->metadata.ledger.journal().size() : 0),
      .disjuncts = pools.disjuncts};
  if (!saved_) checkpoint.disjuncts.saved.reset();
  if (!saved_ || saved_->metadata.memberships != metadata.memberships) {
    checkpoint.memberships = metadata.memberships;
  }
  if (!saved_ || saved_->metadata.substitution_map != metadata.substitution_map) {
    checkpoint.substitution_map = metadata.substitution_map;
  }

  Pools after = pools;
  after.disjuncts.saved = after.disjuncts.size();
  for (StoredPool* pool : after.stored()) {
    if (!saved_) pool->mark_unsaved();
    pool->take_unsaved(device, checkpoint.delta);
  }
  if (generation_ > 0 && checkpoint.empty() && same_summary(saved_->metadata, metadata)) return;

  writing_ = std::async(std::launch::async, [this, &device, job = std::move(checkpoint)]() mutable {
    // Moved out, so that its columns go as soon as they are written.
    generation_ = Checkpoint(std::move(job)).write(*store_, device.profiler());
  });
  saved_ = Saved{metadata, vocabulary.size()};
  pools = std::move(after);
}

void Saver::wait() {
  if (!writing_.valid()) return;
  try {
    writing_.get();
  } catch (...) {
    saved_.reset();
    throw;
  }
}

}  // namespace sheaf
