#include "base/mi.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>

namespace sheaf {
namespace {

// As in kernels/prelude.cl.
double portable_log2(double x) {
  if (!(x >= DBL_MIN && x <= DBL_MAX)) return std::log2(x);
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(M_SQRT1_2)) >> 52;
  const auto m = std::bit_cast<double>(bits - (exponent << 52));
  const double s = (m - 1) / (m + 1);
  double series = 0;
  for (int odd = 21; odd > 1; odd -= 2) series = (series + 1.0 / odd) * (s * s);
  return static_cast<double>(exponent) + (s + s * series) * (2 * M_LOG2E);
}

}  // namespace

double mi_of(double count, double left_sum, double right_sum, double total) {
  return portable_log2(count * total / (left_sum * right_sum));
}

}  // namespace sheaf
