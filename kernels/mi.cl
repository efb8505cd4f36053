// Mutual information, and statistics of it.

kernel void compute_all(Rows rows, global const Key* keys, global const double* counts,
                        global const double* left_sums, global const double* right_sums,
                        double total, global double* mi) {
  FOR_EACH(i, rows) {
    mi[i] = mi_of(counts[i], left_sums[high_of(keys[i])], right_sums[low_of(keys[i])], total);
  }
}

// `mi` and `marks` start as copies.
kernel void compute_listed(Rows rows, global const uint* listed, global const Key* keys,
                           global const double* counts, global const double* left_sums,
                           global const double* right_sums, double total, global double* mi,
                           global uchar* marks) {
  FOR_EACH(row, rows) {
    const uint i = listed[row];
    mi[i] = mi_of(counts[i], left_sums[high_of(keys[i])], right_sums[low_of(keys[i])], total);
    marks[i] = marks[i] & ~kDirty | kUnsavedMi;
  }
}

// Gives a store's pairs their MI: the one that is stored, or for a pair that is not dirty, the one
// that the basis implies. `stored` and `marks` may be null.
kernel void imply(Rows rows, global const Key* keys, global const double* counts,
                  global const double* stored, global const uchar* marks,
                  global const double* left_sums, global const double* right_sums, double total,
                  global double* mi) {
  FOR_EACH(i, rows) {
    const double value = stored ? stored[i] : NO_MI;
    mi[i] = !isnan(value) || (marks && marks[i] & kDirty)
                ? value
                : mi_of(counts[i], left_sums[high_of(keys[i])], right_sums[low_of(keys[i])], total);
  }
}

// The reverse: flags the values that must be stored. The basis has sums for so many `words`.
kernel void flag_not_implied(Rows rows, global const Key* keys, global const double* counts,
                             global const double* mi, global const uchar* marks,
                             global const double* left_sums, global const double* right_sums,
                             uint words, double total, global uchar* flags) {
  FOR_EACH(i, rows) {
    const uint left = high_of(keys[i]), right = low_of(keys[i]);
    const bool implied =
        !(marks && marks[i] & kDirty) && max(left, right) < words &&
        as_long(mi[i]) == as_long(mi_of(counts[i], left_sums[left], right_sums[right], total));
    flags[i] = !implied && !isnan(mi[i]);
  }
}

kernel void compute_arrays(Rows rows, global const double* counts, global const double* left_sums,
                           global const double* right_sums, double total, global double* mi) {
  FOR_EACH(i, rows) mi[i] = mi_of(counts[i], left_sums[i], right_sums[i], total);
}

// `tallies` has `copies` rows, which spread the atomics. Each has the bins, and then the values
// below, the values above, and the pairs without one.
kernel void histogram(Rows rows, global const double* mi, double low, double high, uint bins,
                      uint copies, global ulong* tallies) {
  tallies += get_global_id(0) % copies * (bins + 3);
  const double width = (high - low) / bins;
  FOR_EACH(i, rows) {
    const double value = mi ? mi[i] : NO_MI;
    uint bin = isnan(value) ? bins + 2 : value < low ? bins : bins + 1;
    if (value >= low && value < high) {
      // The division may round across an edge.
      bin = min((uint)((value - low) / width), bins - 1);
      if (value < low + bin * width) --bin;
      if (bin + 1 < bins && value >= low + (bin + 1) * width) ++bin;
    }
    atom_inc(&tallies[bin]);
  }
}

kernel void flag_matching(Rows rows, global const double* counts, global const double* mi,
                          double min_count, uint by_mi, double mi_above, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = counts[i] >= min_count && (!by_mi || (mi && mi[i] > mi_above));
}

kernel void flag_with_word(Rows rows, global const Key* keys, uint word, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = high_of(keys[i]) == word || low_of(keys[i]) == word;
}
