#pragma once

#include "bench/harness.h"

namespace sheaf::bench {

// The time that this traffic takes at the bandwidths of this machine, each measured when first
// needed.
double floor_seconds(const Traffic& traffic);

}  // namespace sheaf::bench
