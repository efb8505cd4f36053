// Merging changes into a pool's segment, reading from it, and keeping its sums.

#include "exact_sum.cl"

typedef struct {
  double count;
  double mi;
  uchar fate;
} Row;

// Whether an amount replaces a count or adds to it. See amount_of in engine/pools/segment_merge.h.
bool sets_count(double amount) { return signbit(amount); }

Row changed(Row row, double amount, bool subtracts, double given_mi) {
  const double count =
      sets_count(amount) ? fabs(amount) : row.count + (subtracts ? -amount : amount);
  if (count < 0) {
    row.fate |= kOverdrawn;
    return row;
  }
  if (count == 0) {
    row.fate = row.count == 0 ? row.fate : kErased;
    row.mi = NO_MI;
  } else if (!isnan(given_mi)) {
    row.fate |= kUnsavedCount | kUnsavedMi;
    row.mi = given_mi;
  } else if (count != row.count) {
    row.fate |= kUnsavedCount | kDirty;
  }
  row.count = count;
  return row;
}

// Works out what becomes of each key among the changes from `first` on. The first change of a key
// speaks for all of them. outcome[0] is set if a row has changed, outcome[1] if one has changed
// without being given an MI, and outcome[2] if a count would fall below 0. outcome[3] counts the
// rows that are new to both levels. `given_marks` and `beneath` are as in Changes, and mostly null.
kernel void resolve(Rows rows, uint first, global const Key* keys, global const double* amounts,
                    global const double* given_mi, global const uchar* given_marks,
                    global const RowBeneath* beneath, uint subtracts, uint old_first, uint old_last,
                    global const Key* old_keys, global const double* old_counts,
                    global const double* old_mi, global const uchar* old_marks, global uint* places,
                    global uint* growth, global double* counts, global double* mi,
                    global uchar* fates, global Exact* left_sums, global Exact* right_sums,
                    global uint* outcome) {
  if (!has_rows(rows)) return;
  keys += first;
  SumWriter sums = {left_sums, right_sums, 0, exact_zero()};
  uchar all_fates = 0;
  uint at = lower_bound(old_keys, old_first, old_last, keys[first_row(rows)]);
  FOR_EACH(i, rows) {
    const Key key = keys[i];
    if (!beneath) FETCH_AHEAD(right_sums + low_of(keys[min(i + 16, row_count(rows) - 1)]));
    if (i > 0 && keys[i - 1] == key) {
      growth[i] = fates[i] = 0;
      continue;
    }
    at = gallop(old_keys, at, old_last, key);
    const bool found = at < old_last && old_keys[at] == key;
    Row old = {0, NO_MI, 0};
    if (found) {
      old = (Row){old_counts[at], old_mi ? old_mi[at] : NO_MI, old_marks ? old_marks[at] : 0};
    } else if (beneath) {
      old = (Row){beneath[first + i].count, beneath[first + i].mi, beneath[first + i].marks};
    }
    Row row = {old.count, old.mi, 0};
    if (given_marks) {
      row =
          (Row){amounts[first + i], given_mi ? given_mi[first + i] : NO_MI, given_marks[first + i]};
    } else {
      for (uint j = i; j < row_count(rows) && keys[j] == key; ++j) {
        row = changed(row, amounts[first + j], subtracts, given_mi ? given_mi[first + j] : NO_MI);
      }
    }
    all_fates |= row.fate;
    if (beneath && old.count == 0 && row.count > 0) atomic_inc(&outcome[3]);
    const uchar marks = row.fate & kErased ? 0 : old.fate;
    // A store implies no MI for a dirty pair, so the one that it keeps must now be written out.
    if (row.fate & ~marks & kDirty && !isnan(row.mi)) row.fate |= kUnsavedMi;
    row.fate |= marks;

    places[i] = at - old_first;
    growth[i] = (row.count > 0) - found;
    counts[i] = row.count;
    if (mi) mi[i] = row.mi;
    fates[i] = row.fate | (row.count > 0 ? kWritten : 0);
    if (left_sums) {
      add_to_sums(&sums, beneath ? beneath[first + i].slots : key,
                  exact_subtract(exact_of(row.count), exact_of(old.count)));
    }
  }
  end_run(&sums);
  if (all_fates) outcome[0] = 1;
  if (all_fates & (kDirty | kErased)) outcome[1] = 1;
  if (all_fates & kOverdrawn) outcome[2] = 1;
}

// shifts[i] is how many rows the changes before change i have added.
kernel void place_changed(Rows rows, uint first, global const Key* keys, global const uint* places,
                          global const uint* shifts, global const double* counts,
                          global const double* mi, global const uchar* fates, global Key* new_keys,
                          global double* new_counts, global double* new_mi,
                          global uchar* new_marks) {
  FOR_EACH(i, rows) {
    if (!(fates[i] & kWritten)) continue;
    const uint at = places[i] + shifts[i];
    new_keys[at] = keys[first + i];
    new_counts[at] = counts[i];
    if (new_mi) new_mi[at] = mi[i];
    new_marks[at] = fates[i] & kAllMarks;
  }
}

kernel void place_unchanged(Rows rows, uint old_first, global const Key* old_keys,
                            global const double* old_counts, global const double* old_mi,
                            global const uchar* old_marks, uint first, uint last,
                            global const Key* keys, global const uint* shifts, global Key* new_keys,
                            global double* new_counts, global double* new_mi,
                            global uchar* new_marks) {
  if (!has_rows(rows)) return;
  uint change = lower_bound(keys, first, last, old_keys[old_first + first_row(rows)]);
  FOR_EACH(i, rows) {
    const uint old = old_first + i;
    const Key key = old_keys[old];
    change = gallop(keys, change, last, key);
    if (change < last && keys[change] == key) continue;
    const uint at = i + shifts[change - first];
    new_keys[at] = key;
    new_counts[at] = old_counts[old];
    if (new_mi) new_mi[at] = old_mi ? old_mi[old] : NO_MI;
    new_marks[at] = old_marks ? old_marks[old] : 0;
  }
}

// Gives a count and an MI for each wanted key.
kernel void look_up(Rows rows, global const Key* wanted, uint size, global const Key* keys,
                    global const double* counts, global const double* mi,
                    global CountAndMi* values) {
  FOR_EACH(i, rows) {
    const uint at = lower_bound(keys, 0, size, wanted[i]);
    const bool found = at < size && keys[at] == wanted[i];
    values[i] = (CountAndMi){found ? counts[at] : 0, found && mi ? mi[at] : NO_MI};
  }
}

kernel void keep_marks(Rows rows, global const uchar* marks, uint kept, global uchar* new_marks) {
  FOR_EACH(i, rows) new_marks[i] = marks[i] & kept;
}

kernel void add_sums(Rows rows, global const Key* keys, global const double* counts,
                     global Exact* left_sums, global Exact* right_sums) {
  SumWriter sums = {left_sums, right_sums, 0, exact_zero()};
  FOR_EACH(i, rows) add_to_sums(&sums, keys[i], exact_of(counts[i]));
  end_run(&sums);
}

// In an unordered store both sums of a word cover its pairs on either side.
kernel void round_sums(Rows rows, global const Exact* exact_left, global const Exact* exact_right,
                       uint unordered, global double* left, global double* right,
                       global Exact* exact_total) {
  Exact total = exact_zero();
  FOR_EACH(i, rows) {
    total = exact_add(total, exact_left[i]);
    left[i] = exact_round(unordered ? exact_add(exact_left[i], exact_right[i]) : exact_left[i]);
    if (right) right[i] = unordered ? left[i] : exact_round(exact_right[i]);
  }
  exact_add_atomically(exact_total, total);
}

kernel void round_total(Rows rows, global const Exact* exact_total, global double* total) {
  FOR_EACH(i, rows) total[i] = exact_round(exact_total[i]);
}

// Values past the end of `before` were 0.
kernel void flag_different(Rows rows, global const double* now, global const double* before,
                           uint before_size, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = now[i] != (i < before_size ? before[i] : 0);
}

kernel void values_at(Rows rows, global const Key* ids, global const double* values, uint size,
                      global double* out) {
  FOR_EACH(i, rows) out[i] = ids[i] < size ? values[ids[i]] : 0;
}

// Sections have no right sums.
kernel void flag_frequent(Rows rows, global const Key* keys, global const double* counts,
                          global const double* left_sums, global const double* right_sums,
                          double min_count, double min_sum, global uchar* flags) {
  FOR_EACH(i, rows) {
    flags[i] = counts[i] >= min_count && left_sums[high_of(keys[i])] >= min_sum &&
               (!right_sums || right_sums[low_of(keys[i])] >= min_sum);
  }
}
