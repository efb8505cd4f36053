#pragma once

namespace sheaf::bench {

// The least that a piece of work must move.
struct Traffic {
  double device_bytes = 0;
  double bus_bytes = 0;
  double disk_bytes = 0;
};

// The time that this traffic takes at the bandwidths of this machine, each measured when first
// needed.
double floor_seconds(const Traffic& traffic);

}  // namespace sheaf::bench
