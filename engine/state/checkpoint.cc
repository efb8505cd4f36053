#include "engine/state/checkpoint.h"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

using storage::Commit;
using storage::List;
using storage::Table;

// Bounds host memory, and still gives every core pages to encode.
constexpr std::size_t kRowsAtOnce = 1 << 21;

// Brings columns to the host piece by piece, through the same memory, and hands them to a commit.
class DeltaWriter {
 public:
  explicit DeltaWriter(Commit& commit) : commit_(commit) {}

  void write(const Delta::Erased& erased) {
    for (std::size_t first = 0; first < erased.keys.size(); first += kRowsAtOnce) {
      read_keys(erased.keys, first);
      for (const Table table : erased.tables) commit_.erase(table, keys_);
    }
  }

  void write(const Delta::Written& written) {
    for (std::size_t first = 0; first < written.keys.size(); first += kRowsAtOnce) {
      read_keys(written.keys, first);
      values_.resize(keys_.size());
      for (const auto& [table, values] : written.values) {
        if (values.empty()) {
          std::ranges::fill(values_, 1);
        } else {
          values.read(first, values_);
        }
        put_present(table);
      }
    }
  }

 private:
  void read_keys(const gpu::Column<Key>& keys, std::size_t first) {
    keys_.resize(std::min(kRowsAtOnce, keys.size() - first));
    keys.read(first, keys_);
  }

  void put_present(Table table) {
    if (table != Table::mi ||
        std::ranges::none_of(values_, [](double v) { return std::isnan(v); })) {
      return commit_.put(table, {keys_, values_});
    }
    std::vector<Key> keys;
    std::vector<double> values;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (std::isnan(values_[i])) continue;
      keys.push_back(keys_[i]);
      values.push_back(values_[i]);
    }
    if (!keys.empty()) commit_.put(table, {keys, values});
  }

  Commit& commit_;
  std::vector<Key> keys_;
  std::vector<double> values_;
};

void write_disjuncts(Commit& commit, const DisjunctPool& disjuncts) {
  if (!disjuncts.saved) commit.clear(List::disjuncts);
  for (std::size_t first = disjuncts.saved.value_or(0); first < disjuncts.size();
       first += kRowsAtOnce) {
    commit.append_disjuncts(disjuncts.read(first, std::min(kRowsAtOnce, disjuncts.size() - first)));
  }
}

void write_memberships(Commit& commit, const std::vector<Membership>& memberships) {
  std::vector<Key> keys;
  std::vector<double> weights;
  for (const Membership& membership : memberships) {
    keys.push_back(make_key(membership.word, membership.word_class));
    weights.push_back(storage::stored_weight(membership));
  }
  commit.clear(Table::memberships);
  if (!keys.empty()) commit.put(Table::memberships, {keys, weights});
}

void write_substitution_map(Commit& commit, const std::vector<WordId>& map) {
  std::vector<Key> keys;
  for (std::uint32_t id = 0; id < map.size(); ++id) {
    if (map[id] != WordId{id}) keys.push_back(make_key(WordId{id}, map[id]));
  }
  commit.clear(Table::substitutions);
  if (!keys.empty()) commit.put(Table::substitutions, {keys, std::vector(keys.size(), 1.0)});
}

}  // namespace

bool Checkpoint::empty() const {
  return delta.empty() && !replaces_lists && new_words.empty() && new_inputs.empty() &&
         disjuncts.saved == disjuncts.size() && !memberships && !substitution_map;
}

std::uint64_t Checkpoint::write(storage::Store& store, gpu::Profiler& profiler) const {
  gpu::Profiler::Step step(profiler, "store");
  const auto commit = store.begin();
  if (replaces_lists) {
    commit->clear(List::words);
    commit->clear(List::inputs);
  }
  if (!new_words.empty()) commit->append_words(new_words);
  if (!new_inputs.empty()) commit->append_inputs(new_inputs);
  write_disjuncts(*commit, disjuncts);
  if (memberships) write_memberships(*commit, **memberships);
  if (substitution_map) write_substitution_map(*commit, **substitution_map);

  DeltaWriter writer(*commit);
  for (const Table table : delta.cleared) commit->clear(table);
  for (const Delta::Erased& erased : delta.erased) writer.write(erased);
  for (const Delta::Written& written : delta.written) writer.write(written);

  const std::uint64_t generation = commit->finish(summary);
  step.set_bytes(commit->bytes_written());
  return generation;
}

}  // namespace sheaf
