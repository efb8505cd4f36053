#include "gpu/profiler.h"

#include <algorithm>

namespace sheaf::gpu {

Profiler::Step::~Step() {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  profiler_.add(name_, elapsed.count(), bytes_);
}

void Profiler::add(std::string_view name, double seconds, std::uint64_t bytes) {
  if (!enabled_) return;
  const std::lock_guard lock(mutex_);
  auto step = std::find_if(steps_.begin(), steps_.end(),
                           [&](const ProfileStep& known) { return known.name == name; });
  if (step == steps_.end()) step = steps_.insert(step, {.name = std::string(name)});
  step->seconds += seconds;
  step->calls += 1;
  step->bytes += bytes;
}

std::vector<ProfileStep> Profiler::steps() const {
  const std::lock_guard lock(mutex_);
  return steps_;
}

}  // namespace sheaf::gpu
