#include "engine/stages/substitute/substitution.h"

#include "base/fail.h"
#include "base/say.h"
#include "engine/stages/mi/mi.h"
#include "engine/stages/substitute/substitution_sums.h"
#include "kernels/pool.cl.h"
#include "kernels/substitute.cl.h"

namespace sheaf {
namespace {

constexpr const char* kSubstituting = "substituting";

// Classes for the frequent words of a corpus leave about a seventh of its pairs.
constexpr double kLikelyShareOfPairs = 0.2;

// By id, the strongest class that is no sense; itself for a word that has none.
std::vector<WordId> strongest_classes(std::span<const Membership> memberships, std::size_t words) {
  std::vector<WordId> classes(words);
  for (std::uint32_t id = 0; id < words; ++id) classes[id] = WordId{id};
  const Membership* strongest = nullptr;
  for (const Membership& membership : memberships) {
    if (membership.sense) continue;
    if (strongest && strongest->word == membership.word && strongest->weight >= membership.weight) {
      continue;
    }
    strongest = &membership;
    classes[index_of(membership.word)] = membership.word_class;
  }
  return classes;
}

// First `earlier`, then `step`. It ends at the last id that it moves, as a store's map does.
std::vector<WordId> compose(std::span<const WordId> earlier, const std::vector<WordId>& step) {
  std::vector<WordId> map = step;
  for (std::size_t id = 0; id < earlier.size(); ++id) map[id] = step[index_of(earlier[id])];
  while (!map.empty() && index_of(map.back()) == map.size() - 1) map.pop_back();
  return map;
}

// Rewrites pools through one map of words, and reports what came of that.
class Substitution {
 public:
  Substitution(const PoolContext& context, const std::vector<WordId>& map)
      : context_(context), device_(context.device), map_(device_.upload(map, kSubstituting)) {}

  void rewrite_pairs(StoredPool& pairs) {
    const auto tally = device_.zeros<Tally>(1, kSubstituting);
    report.pairs = rekey(pairs, gpu::KeyBits::below(words(), words()), kLikelyShareOfPairs, tally,
                         [&](const Segment& segment, const gpu::Buffer<Key>& keys) {
                           map_pairs(segment, words(), context_.unordered, keys, tally);
                         });
    const auto eliminated_count = device_.allocate<double>(1, kSubstituting);
    kernels::pool::round_total(device_, 1, tally.as<kernels::Exact>(), eliminated_count);
    report.eliminated_count = device_.read(eliminated_count, 0);
  }

  void rewrite_adjacent_pairs(StoredPool& pairs) {
    rewrite_counts(pairs, words(), kLikelyShareOfPairs);
  }

  void rewrite_word_counts(StoredPool& counts) {
    rewrite_counts(counts, /*left_words=*/0, /*share=*/1);
  }

  void rewrite_sections(StoredPool& sections, DisjunctPool& disjuncts) {
    if (disjuncts.size() == 0) return;
    const auto tally = device_.zeros<Tally>(1, kSubstituting);
    const double before = disjuncts.size();
    const std::vector<MappedChunk> chunks = rewrite_disjuncts(disjuncts, tally);
    report.sections =
        rekey(sections, gpu::KeyBits::below(words(), disjuncts.size()), disjuncts.size() / before,
              tally, [&](const Segment& segment, const gpu::Buffer<Key>& keys) {
                map_sections(segment, chunks, keys, tally);
              });
    opaque_disjuncts = device_.read(tally, 0).opaque;
  }

  SubstitutionReport report{};
  std::uint64_t opaque_disjuncts = 0;

 private:
  using Tally = kernels::SubstitutionTally;

  // What has become of each disjunct of a chunk.
  struct MappedChunk {
    std::uint32_t first_id;
    gpu::Column<std::uint32_t> new_ids;
    gpu::Column<std::uint8_t> rewritten;
  };

  std::uint32_t words() const { return gpu::u32(map_.size()); }

  // `map` writes the new keys of a segment's rows, about `share` of which are distinct.
  template <class Map>
  SubstitutionCounts rekey(StoredPool& pool, gpu::KeyBits bits, double share,
                           const gpu::Buffer<Tally>& tally, const Map& map) {
    if (pool.empty()) return {};
    std::vector<RekeyedRows> rows;
    for (const Segment& segment : pool.segments()) {
      const auto keys = device_.allocate<Key>(segment.size(), kSubstituting);
      map(segment, keys);
      rows.push_back({gpu::Column(keys), segment.counts});
    }
    const std::size_t before = pool.size();
    pool = add_up(context_, pool.kind(), rows, bits, static_cast<std::size_t>(share * before));
    const Tally found = device_.read(tally, 0);
    return {found.changed, before - found.eliminated - pool.size(), found.eliminated};
  }

  void rewrite_counts(StoredPool& pool, std::uint32_t left_words, double share) {
    const auto tally = device_.zeros<Tally>(1, kSubstituting);
    rekey(pool, gpu::KeyBits::below(left_words, words()), share, tally,
          [&](const Segment& segment, const gpu::Buffer<Key>& keys) {
            map_pairs(segment, left_words, false, keys, tally);
          });
  }

  void map_pairs(const Segment& segment, std::uint32_t left_words, bool unordered,
                 const gpu::Buffer<Key>& keys, const gpu::Buffer<Tally>& tally) {
    kernels::substitute::map_pairs(device_, {segment.size(), device_.chunk()}, segment.keys,
                                   segment.counts, map_, left_words, words(), unordered, keys,
                                   tally);
  }

  void map_sections(const Segment& segment, const std::vector<MappedChunk>& chunks,
                    const gpu::Buffer<Key>& keys, const gpu::Buffer<Tally>& tally) {
    for (const auto& [first_id, new_ids, rewritten] : chunks) {
      kernels::substitute::map_sections(device_, {segment.size(), device_.chunk()}, segment.keys,
                                        map_, words(), first_id, new_ids.size(), new_ids, rewritten,
                                        keys, tally);
    }
  }

  // The new ids are in order of first appearance among the old.
  std::vector<MappedChunk> rewrite_disjuncts(DisjunctPool& disjuncts,
                                             const gpu::Buffer<Tally>& tally) {
    DisjunctPool mapped;
    std::vector<MappedChunk> chunks;
    for (const DisjunctPool::Chunk& chunk : disjuncts.chunks()) {
      const DeviceDisjuncts batch{
          chunk.starts.load(), device_.allocate<std::uint32_t>(chunk.cells.size(), kSubstituting)};
      const auto rewritten = device_.allocate<std::uint8_t>(chunk.size(), kSubstituting);
      kernels::substitute::map_connectors(device_, chunk.size(), batch.starts, chunk.cells, map_,
                                          words(), batch.cells, rewritten, tally);
      chunks.push_back(
          {chunk.first_id, gpu::Column(mapped.intern(device_, batch)), gpu::Column(rewritten)});
    }
    disjuncts = std::move(mapped);
    return chunks;
  }

  const PoolContext& context_;
  gpu::Device& device_;
  gpu::Column<WordId> map_;
};

}  // namespace

SubstitutionReport substitute_classes(const Workspace& space) {
  Metadata& metadata = space.metadata;
  if (metadata.memberships->empty()) {
    fail(ErrorCode::not_ready,
         "no word has a class to be replaced by; run {} or assign classes first",
         say::call("cluster"));
  }
  const PoolContext context = space.context();
  const std::vector<WordId> classes = strongest_classes(*metadata.memberships, context.words);

  Pools& pools = space.pools;
  Substitution substitution(context, classes);
  substitution.rewrite_pairs(pools.pairs);
  substitution.rewrite_adjacent_pairs(pools.adjacent_pairs);
  substitution.rewrite_word_counts(pools.word_counts);
  substitution.rewrite_sections(pools.sections, pools.disjuncts);
  compute_all_mi(space);
  metadata.substitution_map = compose(*metadata.substitution_map, classes);
  ++metadata.substitutions;

  for (std::uint32_t id = 0; id < classes.size(); ++id) {
    substitution.report.words += classes[id] != WordId{id};
  }
  if (const auto senses = std::ranges::count(*metadata.memberships, true, &Membership::sense)) {
    space.notice(
        fmt::format("{} memberships are senses, whose classes have their sections already; those "
                    "replace no word",
                    senses));
  }
  if (substitution.opaque_disjuncts > 0) {
    space.notice(
        fmt::format("opaque disjuncts have no connectors to substitute; kept {} as they were",
                    substitution.opaque_disjuncts));
  }
  return substitution.report;
}

}  // namespace sheaf
