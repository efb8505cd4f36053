// What a stage works on.
#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "base/fail.h"
#include "engine/pools/disjunct_pool.h"
#include "engine/pools/stored_pool.h"
#include "engine/state/ledger.h"
#include "engine/state/vocabulary.h"

namespace sheaf {

// A value that is replaced as a whole, so that copies can share it.
template <class T>
class Shared {
 public:
  Shared(T value = {}) : value_(std::make_shared<const T>(std::move(value))) {}

  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  bool operator==(const Shared& other) const { return value_ == other.value_ || **this == *other; }

 private:
  std::shared_ptr<const T> value_;
};

// What an engine holds on the device. A copy is a cheap snapshot.
struct Pools {
  StoredPool pairs{PoolKind::pairs};
  StoredPool sections{PoolKind::sections};
  StoredPool word_counts{PoolKind::plain};  // A key is a word's id.
  DisjunctPool disjuncts{};
  StoredPool adjacent_pairs{PoolKind::adjacent_pairs};  // Whole counts. Empty unless Rules says so.

  std::array<StoredPool*, 4> stored() { return {&word_counts, &pairs, &sections, &adjacent_pairs}; }

  // For Workspace::word_map: the map that was uploaded last, and its copy on the device.
  std::optional<Shared<std::vector<WordId>>> uploaded_map{};
  gpu::Column<std::uint32_t> word_map{};
};

// Which results are behind what they were made from. MI keeps its own account, in MiStatus.
struct Staleness {
  bool sections = false;  // Pairs have been counted since sections were last added.
  bool classes = false;   // Sections or adjacent pairs have been added since the classes were made.

  bool operator==(const Staleness&) const = default;
};

// What an engine holds on the host, besides its vocabulary. A copy is a cheap snapshot.
struct Metadata {
  Rules rules{};
  Staleness stale{};
  Shared<std::vector<Membership>> memberships{};  // By word, then class.
  // By id, what each has been replaced by. Ids past its end stand for themselves.
  Shared<std::vector<WordId>> substitution_map{};
  std::uint64_t substitutions = 0;
  Ledger ledger{};
  Shared<std::string> learner_state{};
};

// All that a stage may use. A stage does no locking, flushing or undoing: whoever hands it the
// workspace has seen to those.
struct Workspace {
  gpu::Device& device;
  Pools& pools;
  Vocabulary& vocabulary;
  Metadata& metadata;
  const Observer& observer;
  // The pools make room for no more words than this. See State::workspace.
  std::size_t most_words = kMaxVocabulary;

  PoolContext context() const {
    return {device, std::min(vocabulary.size(), most_words),
            metadata.rules.unordered.value_or(false)};
  }

  // Metadata::substitution_map for map_word in a kernel, or an empty map unless `wanted`.
  gpu::Column<std::uint32_t> word_map(bool wanted) const {
    if (!wanted) return {};
    if (pools.uploaded_map != metadata.substitution_map) {
      const auto map = device.upload(*metadata.substitution_map, "the substitution map");
      pools.word_map = gpu::Column(map.as<std::uint32_t>());
    }
    pools.uploaded_map = metadata.substitution_map;
    return pools.word_map;
  }

  // By id, as far as context().words.
  std::vector<double> read_word_counts() const {
    std::vector<double> counts(context().words);
    pools.word_counts.map().scan(device, {}, [&](const HostRows& rows) {
      for (std::size_t i = 0; i < rows.keys.size(); ++i) counts[rows.keys[i]] = rows.counts[i];
    });
    return counts;
  }

  void notice(std::string_view line) const { notify(observer, line); }
};

}  // namespace sheaf
