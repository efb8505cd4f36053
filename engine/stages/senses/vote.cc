#include "engine/stages/senses/vote.h"

#include <xxhash.h>

#include <map>
#include <set>

#include "base/fail.h"
#include "engine/stages/cluster/cluster.h"
#include "engine/stages/senses/shapes.h"
#include "engine/stages/similar/vector_counts.h"
#include "engine/stages/substitute/substitution_sums.h"
#include "engine/state/checks.h"
#include "kernels/pool.cl.h"
#include "kernels/vote.cl.h"

namespace sheaf {
namespace {

constexpr const char* kVoting = "the vote";
constexpr std::size_t kLongestClassName = 100;

void check_group(const Vocabulary& vocabulary, std::span<const WordId> members) {
  check_words(members, vocabulary.size());
  if (members.size() < 2) {
    fail(ErrorCode::invalid_argument, "a vote takes two or more words, not {}", members.size());
  }
  std::set<WordId> seen;
  for (const WordId member : members) {
    if (seen.insert(member).second) continue;
    fail(ErrorCode::invalid_argument, "'{}' is in the group twice; give it once",
         vocabulary[member].text);
  }
}

// The members' texts, as in OpenCog. So the classes of two stores that are merged meet only where
// they have the same members. A long name ends in a hash of the whole instead.
std::string name_of_group(const Vocabulary& vocabulary, std::span<const WordId> members) {
  std::string name = vocabulary[members.front()].text;
  for (const WordId member : members.subspan(1)) name += ' ' + vocabulary[member].text;
  if (name.size() <= kLongestClassName) return name;
  const std::size_t kept = name.rfind(' ', kLongestClassName - 18) + 1;  // 0 without a space.
  return fmt::format("{}#{:016x}", name.substr(0, kept), XXH3_64bits(name.data(), name.size()));
}

// The sections in which a member is the head or a connector, in key order.
Changes gather_mentions(const Workspace& space, const gpu::Buffer<std::uint32_t>& places) {
  gpu::Device& device = space.device;
  std::vector<Segment> parts;
  for (const Segment& segment : space.pools.sections.segments()) {
    const auto flags = device.allocate<std::uint8_t>(segment.size(), kVoting);
    for (const DisjunctPool::Chunk& chunk : space.pools.disjuncts.chunks()) {
      kernels::vote::flag_mentions(device, segment.size(), segment.keys, chunk.first_id,
                                   chunk.size(), chunk.starts, chunk.cells, places, flags);
    }
    const auto rows = gpu::select(device, flags);
    if (!rows.empty()) parts.push_back(gather_rows(device, segment, rows));
  }
  return end_to_end(device, parts, kVoting);
}

struct Ballot {
  Changes moving;
  std::vector<double> moved_by_member;
};

Ballot take_ballot(const Workspace& space, std::span<const WordId> members,
                   const gpu::Buffer<std::uint32_t>& places, WordId new_class) {
  gpu::Device& device = space.device;
  const Changes mentions = gather_mentions(space, places);
  if (mentions.size() == 0) return {};
  DisjunctPool columns;
  const ShapeEntries entries = blank_each_word(
      device, spell_out(device, mentions.keys, mentions.amounts, space.pools.disjuncts), columns);
  const auto votes = device.zeros<std::uint32_t>(columns.size(), kVoting);
  kernels::vote::count_votes(device, entries.words.size(), entries.words, entries.columns, places,
                             votes);

  std::vector<std::uint8_t> is_class;
  for (const WordId member : members) is_class.push_back(space.vocabulary[member].is_class);
  const auto flags = device.allocate<std::uint8_t>(mentions.size(), kVoting);
  const auto moved = device.zeros<kernels::Exact>(members.size(), kVoting);
  kernels::vote::flag_moving(device, mentions.size(), mentions.amounts, entries.firsts,
                             entries.words, entries.columns, places,
                             device.upload(is_class, kVoting), votes, quorum_of(members.size()),
                             new_class, flags, moved);
  const auto rows = gpu::select(device, flags);
  return {{gpu::gather(device, mentions.keys, rows, kVoting),
           gpu::gather(device, mentions.amounts, rows, kVoting)},
          download_rounded(device, moved)};
}

// Interns the disjuncts that are new.
StoredPool renamed_sections(const Workspace& space, const Changes& moving,
                            const gpu::Buffer<std::uint32_t>& places, WordId new_class) {
  gpu::Device& device = space.device;
  DisjunctPool& disjuncts = space.pools.disjuncts;
  const DeviceDisjuncts copies =
      spell_out(device, moving.keys, moving.amounts, disjuncts).disjuncts;
  kernels::vote::rename_connectors(device, moving.size(), copies.starts, places, new_class,
                                   copies.cells);
  const auto keys = device.allocate<Key>(moving.size(), kVoting);
  kernels::vote::rename_heads(device, moving.size(), moving.keys, disjuncts.intern(device, copies),
                              places, new_class, keys);
  const PoolContext context = space.context();
  return add_up(context, PoolKind::sections, {{gpu::Column(keys), gpu::Column(moving.amounts)}},
                gpu::KeyBits::below(context.words, disjuncts.size()), moving.size());
}

// Returns how many senses the class has.
std::size_t record_senses(const Workspace& space, std::span<const WordId> members,
                          std::span<const double> moved, WordId new_class) {
  std::vector<Membership> memberships = *space.metadata.memberships;
  std::vector<Membership> senses;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (moved[i] == 0) continue;
    const auto is_within = [&](const Membership& held) { return held.word_class == members[i]; };
    double weight_within = 0;
    for (const Membership& held : memberships) weight_within += is_within(held) ? held.weight : 0;
    if (weight_within == 0) senses.push_back({members[i], new_class, moved[i], true});
    for (const Membership& held : memberships) {
      if (!is_within(held)) continue;
      senses.push_back({held.word, new_class, held.weight / weight_within * moved[i], true});
    }
    std::erase_if(memberships, [&](const auto& held) { return held.sense && is_within(held); });
  }
  space.metadata.memberships = with_senses(memberships, senses);
  return std::ranges::count(*space.metadata.memberships, new_class, &Membership::word_class);
}

}  // namespace

gpu::Buffer<std::uint32_t> upload_places(const Workspace& space, std::span<const WordId> some) {
  std::vector<std::uint32_t> places(space.vocabulary.size(), SHEAF_NONE);
  for (std::uint32_t place = 0; place < some.size(); ++place) places[index_of(some[place])] = place;
  return space.device.upload(places, kVoting);
}

std::vector<double> download_rounded(gpu::Device& device, const gpu::Buffer<kernels::Exact>& sums) {
  const auto rounded = device.allocate<double>(sums.size(), kVoting);
  kernels::pool::round_total(device, sums.size(), sums, rounded);
  return device.download(rounded);
}

VoteOutcome merge_by_vote(const Workspace& space, std::span<const WordId> members) {
  check_group(space.vocabulary, members);
  require_counts(space, Features::shapes);
  const std::size_t words = space.vocabulary.size();
  const WordId new_class = space.vocabulary.intern(name_of_group(space.vocabulary, members), true);
  const auto places = upload_places(space, members);
  const auto [moving, moved_by_member] = take_ballot(space, members, places, new_class);
  if (moving.size() == 0) {
    space.vocabulary.truncate(words);
    return {};
  }

  const PoolContext context = space.context();
  const StoredPool renamed = renamed_sections(space, moving, places, new_class);
  VoteOutcome outcome{.added = renamed.map()};
  outcome.removed.apply(context, moving);
  space.pools.sections.add(context, outcome.added);
  [[maybe_unused]] const bool were_there = space.pools.sections.subtract(context, outcome.removed);
  assert(were_there);
  outcome.report = {new_class, record_senses(space, members, moved_by_member, new_class),
                    moving.size(), renamed.sums().total()};
  return outcome;
}

}  // namespace sheaf
