#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double cell(double seen, double row, double column, double total) {
  return seen > 0 ? seen * log(seen * total / (row * column)) : 0;
}

// Dunning's G² for each pair, from its two-by-two table of counts.
kernel void log_likelihood(global double* scores, global const ulong* keys,
                           global const double* counts, global const double* left_sums,
                           global const double* right_sums, double total) {
  const size_t i = get_global_id(0);
  const double both = counts[i];
  const double left = left_sums[keys[i] >> 32];
  const double right = right_sums[keys[i] & 0xFFFFFFFF];
  scores[i] = 2 * (cell(both, left, right, total) + cell(left - both, left, total - right, total) +
                   cell(right - both, total - left, right, total) +
                   cell(total - left - right + both, total - left, total - right, total));
}
