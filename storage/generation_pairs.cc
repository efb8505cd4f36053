// Pairs with their MI.
//
// After a full pass, a pair's MI follows from its count and its words' sums, with the same bits
// wherever it is computed. So a store keeps those sums, the basis, in place of the values. A pair's
// MI is:
//
// 1. its record in Table::mi, if it has one: it was imported, or counted or recomputed since;
// 2. otherwise none, if the pair is dirty or the store has no basis;
// 3. otherwise what the basis implies.

#include "base/mi.h"
#include "base/pieces.h"
#include "storage/generation.h"
#include "storage/runs/look_up.h"
#include "storage/runs/sweep.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kPairsPerPiece = 1 << 14;

template <class T>
std::span<const T> part_of(std::span<const T> column, std::size_t first, std::size_t count) {
  return column.empty() ? column : column.subspan(first, count);
}

Marginals load_marginals(const Generation& generation, Table left, Table right, double total) {
  const Info& info = generation.summary().info;
  const auto by_word = [&](Table table) {
    std::vector<double> sums(info.vocabulary);
    generation.scan(table, {0, sums.size()}, SIZE_MAX, [&](const Batch& batch) {
      for (std::size_t i = 0; i < batch.keys.size(); ++i) sums[batch.keys[i]] = batch.values[i];
    });
    return sums;
  };
  return {by_word(left), by_word(right), total, info.rules.unordered.value_or(false)};
}

// Format 1 took N to be the sum over the pairs, where it is twice that. A value that this formula
// explains is computed anew. Any other came from older sums if MI is stale, and else was imported.
void correct_mi(const Generation& generation, const Batch& pairs, std::span<double> mi) {
  const Marginals& sums = generation.marginals();
  for_each_piece(mi.size(), kPairsPerPiece, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      if (is_absent(mi[i])) continue;
      const Key key = pairs.keys[i];
      if (mi[i] == mi_of(pairs.values[i], sums.left.at(high_of(key)), sums.right.at(low_of(key)),
                         sums.observations)) {
        mi[i] = sums.mi(key, pairs.values[i]);
      } else if (generation.summary().info.mi_stale) {
        mi[i] += 1;
      }
    }
  });
}

// Lines the records of MI and the dirty marks up with their pairs. A result is valid until the next
// call of the same function.
class PairJoin {
 public:
  explicit PairJoin(const Generation& generation) : generation_(generation) {}

  // A column without a record is left empty.
  PairBatch stored(const Batch& pairs, const Batch& mi, const Batch& dirty) {
    PairBatch joined{pairs.keys, pairs.values};
    if (!mi.keys.empty()) joined.mi = values_at(pairs.keys, mi, stored_mi_);
    if (generation_.corrects_mi()) {
      corrected_mi_.assign(joined.mi.begin(), joined.mi.end());
      correct_mi(generation_, pairs, corrected_mi_);
      joined.mi = corrected_mi_;
    }
    if (!dirty.keys.empty()) {
      dirty_.resize(pairs.keys.size());
      std::ranges::transform(values_at(pairs.keys, dirty, marks_), dirty_.begin(),
                             [](double mark) { return !is_absent(mark); });
      joined.dirty = dirty_;
    }
    return joined;
  }

  // With every column, and the MI that is implied.
  PairBatch whole(PairBatch pairs) {
    const std::size_t size = pairs.keys.size();
    if (pairs.dirty.empty()) {
      clean_.resize(size);
      pairs.dirty = clean_;
    }
    const Marginals* basis = generation_.has_basis() ? &generation_.basis() : nullptr;
    if (basis == nullptr && !pairs.mi.empty()) return pairs;
    mi_.resize(size);
    for_each_piece(size, kPairsPerPiece, [&](std::size_t first, std::size_t count) {
      for (std::size_t i = first; i < first + count; ++i) {
        mi_[i] = pairs.mi.empty() ? kAbsent : pairs.mi[i];
        if (basis == nullptr || !is_absent(mi_[i]) || pairs.dirty[i] != 0) continue;
        mi_[i] = basis->mi(pairs.keys[i], pairs.counts[i]);
      }
    });
    pairs.mi = mi_;
    return pairs;
  }

 private:
  const Generation& generation_;
  RawVector<double> stored_mi_, marks_, mi_;
  std::vector<double> corrected_mi_;
  std::vector<std::uint8_t> dirty_, clean_;
};

void sweep_pairs(const Generation& generation, KeyRange range, std::size_t most, bool whole,
                 const std::function<void(const PairBatch&)>& visit) {
  const std::array tables{generation.runs(Table::pairs), generation.runs(Table::mi),
                          generation.runs(Table::dirty)};
  PairJoin join(generation);
  for (Sweep sweep(generation.pages(), tables, range, most); sweep.next();) {
    PairBatch pairs = join.stored(sweep.wave(0), sweep.wave(1), sweep.wave(2));
    if (whole) pairs = join.whole(pairs);
    in_batches(pairs.keys.size(), most, [&](std::size_t first, std::size_t count) {
      visit({part_of(pairs.keys, first, count), part_of(pairs.counts, first, count),
             part_of(pairs.mi, first, count), part_of(pairs.dirty, first, count)});
    });
  }
}

}  // namespace

double Marginals::mi(Key pair, double count) const {
  return mi_of(count, left.at(high_of(pair)), right.at(low_of(pair)), matrix_total());
}

void Generation::scan_pairs(KeyRange range, std::size_t most,
                            const std::function<void(const PairBatch&)>& visit) const {
  sweep_pairs(*this, range, most, /*whole=*/true, visit);
}

void Generation::scan_stored_pairs(std::size_t most,
                                   const std::function<void(const PairBatch&)>& visit) const {
  sweep_pairs(*this, {}, most, /*whole=*/false, visit);
}

void Generation::scan_pairs_of(WordId word,
                               const std::function<void(const PairBatch&)>& visit) const {
  // An unordered store keeps a pair under its lower id.
  const std::uint32_t id = index_of(word);
  const std::uint32_t last_row =
      summary_.info.rules.unordered.value_or(false) ? id : kMaxVocabulary;
  const auto of_word = [&](Table table) {
    return row_and_column(*pages_, runs(table), id, last_row);
  };
  const Records pairs = of_word(Table::pairs);
  if (pairs.size() == 0) return;
  const Records mi = of_word(Table::mi);
  const Records dirty = of_word(Table::dirty);
  PairJoin join(*this);
  visit(join.whole(join.stored(pairs.batch(), mi.batch(), dirty.batch())));
}

std::vector<double> Generation::get_mi(const Batch& pairs) const {
  std::vector<double> mi = look_up(*pages_, runs(Table::mi), pairs.keys);
  if (corrects_mi()) correct_mi(*this, pairs, mi);
  if (!has_basis()) return mi;
  const std::vector<double> dirty = get(Table::dirty, pairs.keys);
  const Marginals& sums = basis();
  for (std::size_t i = 0; i < mi.size(); ++i) {
    if (pairs.values[i] > 0 && is_absent(mi[i]) && is_absent(dirty[i])) {
      mi[i] = sums.mi(pairs.keys[i], pairs.values[i]);
    }
  }
  return mi;
}

const Marginals& Generation::marginals() const {
  const std::lock_guard lock(marginals_mutex_);
  if (!marginals_) {
    marginals_ =
        load_marginals(*this, Table::left_sums, Table::right_sums, summary_.info.observations);
  }
  return *marginals_;
}

const Marginals& Generation::basis() const {
  const std::lock_guard lock(marginals_mutex_);
  if (!basis_) {
    basis_ = load_marginals(*this, Table::basis_left_sums, Table::basis_right_sums,
                            summary_.basis_total);
  }
  return *basis_;
}

bool Generation::corrects_mi() const {
  return summary_.info.format_version == 1 && summary_.info.rules.unordered.value_or(false);
}

}  // namespace sheaf::storage
