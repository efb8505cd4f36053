// The reads of a View, answered from the pools.

#include <algorithm>

#include "engine/stages/mi/mi.h"
#include "engine/state/core.h"
#include "gpu/primitives.h"
#include "kernels/mi.cl.h"

namespace sheaf::detail {
namespace {

struct WordSums {
  std::vector<double> left, right;
};

WordSums sums_of_words(const Workspace& space, std::span<const Key> ids) {
  gpu::Device& device = space.device;
  const StoredPool& pairs = space.pools.pairs;
  WordSums sums{std::vector<double>(ids.size()), std::vector<double>(ids.size())};
  if (pairs.empty()) return sums;
  for (std::size_t first = 0; first < ids.size(); first += batch_rows(device)) {
    const auto batch = ids.subspan(first, std::min(batch_rows(device), ids.size() - first));
    const auto left = device.allocate<double>(batch.size(), "reading");
    const auto right = device.allocate<double>(batch.size(), "reading");
    pairs.recent().sums_of(space.context(), pairs.beneath(), device.upload(batch, "reading"), left,
                           right);
    device.read(left, 0, std::span(sums.left).subspan(first, batch.size()));
    device.read(right, 0, std::span(sums.right).subspan(first, batch.size()));
  }
  return sums;
}

std::size_t count_classes(std::span<const Membership> memberships, std::size_t ids) {
  std::vector<std::uint8_t> has_member(memberships.empty() ? 0 : ids);
  for (const Membership& membership : memberships) has_member[index_of(membership.word_class)] = 1;
  return std::ranges::count(has_member, 1);
}

}  // namespace

std::size_t Core::vocabulary_size() { return vocabulary().size(); }
std::size_t Core::disjunct_count() {
  return workspace_to_read(Needs::disjuncts).pools.disjuncts.size();
}

Info Core::info() {
  const Pools& flushed = workspace_to_read(Needs::counts).pools;
  const std::size_t classes = count_classes(*metadata().memberships, vocabulary().size());
  return {.words = vocabulary().size() - vocabulary().class_count(),
          .vocabulary = vocabulary().size(),
          .pairs = flushed.pairs.size(),
          .observations = flushed.pairs.recent().total(device(), flushed.pairs.beneath()),
          .adjacent_pairs = flushed.adjacent_pairs.size(),
          .sections = flushed.sections.size(),
          .disjuncts = flushed.disjuncts.size(),
          .section_total = flushed.sections.sums().total(),
          .classes = classes,
          .substitutions = metadata().substitutions,
          .generation = generation(),
          .mi_stale = flushed.pairs.mi().stale,
          .sections_stale = metadata().stale.sections && !flushed.sections.empty(),
          .classes_stale = metadata().stale.classes && classes > 0,
          .format_version = format_version(),
          .rules = metadata().rules};
}

std::vector<Word> Core::words(std::span<const WordId> ids) {
  const Workspace space = workspace_to_read(Needs::counts);
  std::vector<Key> keys(ids.size());
  std::ranges::transform(ids, keys.begin(), [](WordId id) { return index_of(id); });
  const auto counts = space.pools.word_counts.map().get(device(), keys);
  const auto [left, right] = sums_of_words(space, keys);

  std::vector<Word> words(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const storage::WordEntry& entry = vocabulary()[ids[i]];
    words[i] = {entry.text, entry.is_class, counts[i].count, left[i], right[i]};
  }
  return words;
}

WordId Core::find_word(std::string_view text, bool is_class) {
  return vocabulary().find(text, is_class);
}

std::vector<Pair> Core::get_pairs(std::span<const Key> keys) {
  const StoredPool& pool = workspace_to_read(Needs::pairs).pools.pairs;
  const auto values = pool.recent().get(device(), pool.beneath(), keys);
  std::vector<Pair> pairs(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    pairs[i] = {WordId{high_of(keys[i])}, WordId{low_of(keys[i])}, values[i].count, values[i].mi};
  }
  return pairs;
}

void Core::scan_rows(storage::Table table, KeyRange range, const RowVisitor& visit) {
  const Pools& pools = workspace().pools;
  const StoredPool& pool = table == storage::Table::pairs      ? pools.pairs
                           : table == storage::Table::sections ? pools.sections
                                                               : pools.adjacent_pairs;
  Pool(pool.map()).scan(device(), range, visit);  // A copy, since the visitor may change the pool.
}

void Core::scan_pairs_for_ranking(WordId word, const Visitor<Pair>& visit) {
  const Workspace space = workspace();
  Pools copy = space.pools;
  compute_dirty_mi({space.device, copy, space.vocabulary, space.metadata, space.observer});
  if (word == kNoWord) {
    return copy.pairs.map().scan(device(), {},
                                 [&](const HostRows& rows) { visit(records_of<Pair>(rows)); });
  }
  for (const Segment& segment : copy.pairs.segments()) {
    const auto flags = space.device.allocate<std::uint8_t>(segment.size(), "reading");
    kernels::mi::flag_with_word(space.device, flags.size(), segment.keys, word, flags);
    const Segment found = gather_rows(space.device, segment, gpu::select(space.device, flags));
    if (found.size() > 0)
      visit(records_of<Pair>({found.keys.read(), found.counts.read(), found.mi.read()}));
  }
}

std::vector<Disjunct> Core::disjuncts(std::span<const DisjunctId> ids) {
  return workspace_to_read(Needs::disjuncts).pools.disjuncts.unpack(device(), ids);
}

std::vector<DisjunctId> Core::find_disjuncts(std::span<const Disjunct> disjuncts) {
  return workspace_to_read(Needs::disjuncts).pools.disjuncts.find(device(), pack(disjuncts));
}

std::vector<double> Core::get_sections(std::span<const Key> keys) {
  std::vector<double> counts(keys.size());
  std::ranges::transform(workspace().pools.sections.map().get(device(), keys), counts.begin(),
                         &Pool::Value::count);
  return counts;
}

std::vector<Membership> Core::memberships() { return *metadata().memberships; }

std::vector<WordId> Core::substitution_map() { return *metadata().substitution_map; }

std::vector<Input> Core::inputs() { return metadata().ledger.inputs(); }
std::string Core::learner_state() { return *metadata().learner_state; }

}  // namespace sheaf::detail
