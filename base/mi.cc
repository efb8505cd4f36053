#include "base/mi.h"

#include <bit>
#include <cfloat>
#include <cmath>

namespace sheaf {
namespace {
namespace as_in_kernels {

long as_long(double x) { return std::bit_cast<long>(x); }
double as_double(long bits) { return std::bit_cast<double>(bits); }

#include "kernels/mi_formula.cl"

}  // namespace as_in_kernels
}  // namespace

double mi_of(double count, double left_sum, double right_sum, double total) {
  return as_in_kernels::mi_of(count, left_sum, right_sum, total);
}

}  // namespace sheaf
