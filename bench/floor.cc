#include "bench/floor.h"

#include <fcntl.h>
#include <unistd.h>

#include "bench/harness.h"
#include "gpu/device.h"

namespace sheaf::bench {
namespace {

constexpr std::size_t kProbeBytes = 128 << 20;

double least_seconds(int runs, const std::function<void()>& work) {
  double least = seconds_of(work);
  while (--runs > 0) least = std::min(least, seconds_of(work));
  return least;
}

struct DeviceBandwidth {
  double memory;
  double bus;
};

DeviceBandwidth measure_device() {
  gpu::Device device;
  const std::vector<std::byte> bytes(kProbeBytes, std::byte{1});
  const auto from = device.upload(bytes, "probe");
  const auto to = device.upload(bytes, "probe");
  const double copy = least_seconds(7, [&] {
    for (int i = 0; i < 4; ++i) device.copy(from, 0, to, 0, kProbeBytes);
    device.finish();
  });
  const double upload = least_seconds(5, [&] {
    device.write(to, 0, std::span(bytes));
    device.finish();
  });
  return {4 * 2 * kProbeBytes / copy, kProbeBytes / upload};
}

double measure_disk() {
  const std::vector<char> bytes(kProbeBytes, 1);
  return kProbeBytes / least_seconds(3, [&] {
           const int file = open(scratch("probe").c_str(), O_CREAT | O_TRUNC | O_WRONLY, 0600);
           require(write(file, bytes.data(), bytes.size()) == kProbeBytes && fsync(file) == 0,
                   "the disk takes a probe");
           close(file);
         });
}

}  // namespace

double floor_seconds(const Traffic& traffic) {
  double seconds = 0;
  if (traffic.device_bytes + traffic.bus_bytes > 0) {
    static const DeviceBandwidth bandwidth = measure_device();
    seconds += traffic.device_bytes / bandwidth.memory + traffic.bus_bytes / bandwidth.bus;
  }
  if (traffic.disk_bytes > 0) {
    static const double bandwidth = measure_disk();
    seconds += traffic.disk_bytes / bandwidth;
  }
  return seconds;
}

}  // namespace sheaf::bench
