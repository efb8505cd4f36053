// MI and its logarithm. The kernels and the host (base/mi.cc) both compile this file, without fused
// multiply-adds, so that a value has the same bits wherever it is computed.

bool is_ordinary(double x) { return x >= DBL_MIN && x <= DBL_MAX; }

// log2 to within a few units in the last place, and the same bits on every device. Drivers' own
// differ in the last bit, which is enough to break a tie between two links the other way.
double portable_log2(double x) {
  if (!is_ordinary(x)) return log2(x);
  // x = m * 2^exponent, with m within a factor of sqrt(2) of 1.
  const long exponent = (as_long(x) - as_long(M_SQRT1_2)) >> 52;
  const double m = as_double(as_long(x) - (exponent << 52));
  const double s = (m - 1) / (m + 1);
  double series = 0;  // ln(m) = 2 (s + s^3/3 + s^5/5 + ...)
#ifdef __OPENCL_VERSION__
#pragma unroll
#endif
  for (int odd = 21; odd > 1; odd -= 2) series = (series + 1.0 / odd) * (s * s);
  return (double)exponent + (s + s * series) * (2 * M_LOG2E);
}

// A store's counts always take the first way. A caller's arrays may overflow a product.
double mi_of(double count, double left_sum, double right_sum, double total) {
  const double observed = count * total;
  const double expected = left_sum * right_sum;
  if (is_ordinary(observed) && is_ordinary(expected) && is_ordinary(observed / expected)) {
    return portable_log2(observed / expected);
  }
  return (portable_log2(count) - portable_log2(left_sum)) +
         (portable_log2(total) - portable_log2(right_sum));
}
