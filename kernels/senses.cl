// Comparing the largest rows of the matrix of shapes. A key is a column and a word, and `places`
// has each word's place among those that are compared, or SHEAF_NONE. All sums that work-items
// share are exact, so their order makes no difference.

#include "exact_sum.cl"

// `scale` is a power of two that brings the largest product to the top of an Exact. What then falls
// below its last bit is under 2^-190 of that.
Exact exact_product(double a, double b, double scale) {
  const double product = a * b * scale;
  return exact_of(product < 0x1p-75 ? 0 : product);
}

kernel void sum_rows(Rows rows, global const Key* keys, global const double* counts,
                     global Exact* sums) {
  FOR_EACH(i, rows) exact_add_atomically(&sums[low_of(keys[i])], exact_of(counts[i]));
}

// A column's first entry adds it up. The squares of the sums add up to that of all dot products.
kernel void sum_columns(Rows rows, global const Key* keys, global const double* counts,
                        double scale, global double* sums, global Exact* dot_total) {
  Exact squares = exact_zero();
  FOR_EACH(i, rows) {
    const uint column = high_of(keys[i]);
    if (i > 0 && high_of(keys[i - 1]) == column) continue;
    double sum = 0;
    for (uint j = i; j < row_count(rows) && high_of(keys[j]) == column; ++j) sum += counts[j];
    sums[column] = sum;
    squares = exact_add(squares, exact_product(sum, sum, scale));
  }
  exact_add_atomically(dot_total, squares);
}

kernel void flag_placed(Rows rows, global const Key* keys, global const uint* places,
                        global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = places[low_of(keys[i])] != SHEAF_NONE;
}

// The entries are those of the `size` words that have a place. Above its diagonal, `dots` gets
// their dot products, and on it the sum of each one's dot products with all words.
kernel void multiply(Rows rows, global const Key* keys, global const double* counts,
                     global const double* column_sums, global const uint* places, uint size,
                     double scale, global Exact* dots) {
  FOR_EACH(i, rows) {
    const uint column = high_of(keys[i]);
    const uint a = places[low_of(keys[i])];
    exact_add_atomically(&dots[(ulong)a * size + a],
                         exact_product(counts[i], column_sums[column], scale));
    for (uint j = i + 1; j < row_count(rows) && high_of(keys[j]) == column; ++j) {
      const uint b = places[low_of(keys[j])];
      exact_add_atomically(&dots[(ulong)min(a, b) * size + max(a, b)],
                           exact_product(counts[i], counts[j], scale));
    }
  }
}

// For each set of members, as bits, counts the columns in which just those exceed the noise. The
// entries are the members'.
kernel void count_holder_sets(Rows rows, global const Key* keys, global const double* counts,
                              global const uint* places, global uint* columns) {
  FOR_EACH(i, rows) {
    const uint column = high_of(keys[i]);
    if (i > 0 && high_of(keys[i - 1]) == column) continue;
    uint holders = 0;
    for (uint j = i; j < row_count(rows) && high_of(keys[j]) == column; ++j) {
      if (counts[j] > kNoiseCount) holders |= 1u << places[low_of(keys[j])];
    }
    if (holders != 0) atomic_inc(&columns[holders]);
  }
}
