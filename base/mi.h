#pragma once

namespace sheaf {

// log2(count · total / (left_sum · right_sum)), with the bits that the kernels give.
double mi_of(double count, double left_sum, double right_sum, double total);

}  // namespace sheaf
