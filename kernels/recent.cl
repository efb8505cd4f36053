// The small level above a pool of pairs. engine/pools/recent_rows.h tells how it works.

#include "exact_sum.cl"

// Fills in the rows that a segment has for the keys from `first` on.
kernel void find_beneath(Rows rows, uint first, global const Key* wanted, uint size,
                         global const Key* keys, global const double* counts,
                         global const double* mi, global const uchar* marks,
                         global RowBeneath* beneath) {
  FOR_EACH(row, rows) {
    const uint i = first + row;
    const uint at = lower_bound(keys, 0, size, wanted[i]);
    if (at == size || keys[at] != wanted[i]) continue;
    beneath[i].count = counts[at];
    if (mi) beneath[i].mi = mi[at];
    if (marks) beneath[i].marks = marks[at];
  }
}

// The pool's sums, and what the level has added to them.
typedef struct {
  global const Exact* left;
  global const Exact* right;
  uint words;
  global const Key* slots;
  uint slot_count;
  global const Exact* left_gains;
  global const Exact* right_gains;
  uint unordered;
} LevelSums;

// A word's L and R, rounded as by round_sums in pool.cl.
double2 sums_of(const LevelSums* sums, uint word) {
  Exact left = exact_zero(), right = exact_zero();
  if (word < sums->words) {
    left = sums->left[word];
    right = sums->right[word];
  }
  const uint at = lower_bound(sums->slots, 0, sums->slot_count, make_key(word, 0));
  if (at < sums->slot_count && high_of(sums->slots[at]) == word) {
    left = exact_add(left, sums->left_gains[low_of(sums->slots[at])]);
    right = exact_add(right, sums->right_gains[low_of(sums->slots[at])]);
  }
  if (sums->unordered) left = right = exact_add(left, right);
  return (double2)(exact_round(left), exact_round(right));
}

kernel void round_listed(Rows rows, global const Key* listed, global const Exact* left_sums,
                         global const Exact* right_sums, uint words, global const Key* slots,
                         uint slot_count, global const Exact* left_gains,
                         global const Exact* right_gains, uint unordered, global double* left,
                         global double* right) {
  const LevelSums sums = {left_sums,  right_sums, words,       slots,
                          slot_count, left_gains, right_gains, unordered};
  FOR_EACH(i, rows) {
    const double2 both = sums_of(&sums, low_of(listed[i]));
    left[i] = both.x;
    right[i] = both.y;
  }
}

// Copies MI and marks, with new MI for the dirty rows, which it counts. `old_mi` may be null.
kernel void compute_dirty(Rows rows, global const Key* keys, global const double* counts,
                          global const double* old_mi, global const uchar* old_marks,
                          global const Exact* left_sums, global const Exact* right_sums, uint words,
                          global const Key* slots, uint slot_count, global const Exact* left_gains,
                          global const Exact* right_gains, uint unordered, double total,
                          global double* mi, global uchar* marks, global uint* computed) {
  const LevelSums sums = {left_sums,  right_sums, words,       slots,
                          slot_count, left_gains, right_gains, unordered};
  FOR_EACH(i, rows) {
    if (old_marks[i] & kDirty) {
      mi[i] = mi_of(counts[i], sums_of(&sums, high_of(keys[i])).x,
                    sums_of(&sums, low_of(keys[i])).y, total);
      marks[i] = old_marks[i] & ~kDirty | kUnsavedMi;
      atomic_inc(computed);
    } else {
      mi[i] = old_mi ? old_mi[i] : NO_MI;
      marks[i] = old_marks[i];
    }
  }
}

kernel void add_up(Rows rows, global const Exact* gains, global Exact* total) {
  Exact sum = exact_zero();
  FOR_EACH(i, rows) sum = exact_add(sum, gains[i]);
  exact_add_atomically(total, sum);
}
