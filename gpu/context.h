#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "gpu/opencl.h"

namespace sheaf::gpu {

// What all engines of a process share on one device: its OpenCL context, and the library's own
// programs. A GPU takes a third of a second to make a context, so one lasts until the process ends.
// Safe from several threads.
class Context {
 public:
  // The shared one, which is made anew if a failure has spoiled it.
  static std::shared_ptr<Context> of(const cl::Device& device);

  explicit Context(const cl::Device& device);

  const cl::Context& handle() const { return handle_; }

  // Calls `build` unless it has a program under this key.
  cl::Program program(const std::string& key, const std::function<cl::Program()>& build);

 private:
  bool works(const cl::Device& device) const;

  cl::Context handle_;
  std::mutex mutex_;
  std::map<std::string, cl::Program> programs_;
};

}  // namespace sheaf::gpu
