#pragma once

#include <chrono>
#include <mutex>
#include <string_view>
#include <vector>

#include "sheaf/device.h"

namespace sheaf::gpu {

// Adds up the time of named steps, from any thread. Does nothing unless enabled.
class Profiler {
 public:
  // Times its own lifetime. The name must outlive it.
  class Step {
   public:
    Step(Profiler& profiler, std::string_view name, std::uint64_t bytes = 0)
        : profiler_(profiler), name_(name), bytes_(bytes) {}
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step();

    void set_bytes(std::uint64_t bytes) { bytes_ = bytes; }

   private:
    Profiler& profiler_;
    std::string_view name_;
    std::uint64_t bytes_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  };

  explicit Profiler(bool enabled = false) : enabled_(enabled) {}

  bool enabled() const { return enabled_; }
  void add(std::string_view name, double seconds, std::uint64_t bytes = 0);

  // In order of first appearance.
  std::vector<ProfileStep> steps() const;

 private:
  const bool enabled_;
  mutable std::mutex mutex_;
  std::vector<ProfileStep> steps_;
};

}  // namespace sheaf::gpu
