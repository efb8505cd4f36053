#pragma once

#include "sheaf/collocations.h"

namespace sheaf {

// A pair's count, with the sums of its row, of its column and of the whole matrix.
struct Contingency {
  double count;
  double left_sum;
  double right_sum;
  double total;
};

double association_of(Association measure, const Contingency& table);

}  // namespace sheaf
