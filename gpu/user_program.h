#pragma once

#include "gpu/device.h"
#include "sheaf/kernel.h"

namespace sheaf::gpu {

enum class Language : std::uint8_t { opencl_c, cpp_for_opencl, spir_v };

struct UserSource {
  std::filesystem::path file{};
  std::string text{};
  Language language = Language::opencl_c;
};

// Host memory that a launch sends to the device, or fetches back.
struct Transfer {
  Buffer<std::byte> buffer;
  std::span<std::byte> host;
};

struct UserLaunch {
  std::size_t items = 0;
  std::vector<Transfer> uploads{};
  std::vector<Argument> arguments{};
  std::vector<Transfer> downloads{};
};

// A user's program, built for a device.
class UserProgram {
 public:
  // Throws ErrorCode::compile if it does not build, or the device does not take its language.
  UserProgram(std::shared_ptr<Device> device, const UserSource& source);
  UserProgram(const UserProgram&) = delete;
  UserProgram& operator=(const UserProgram&) = delete;
  ~UserProgram();

  Device& device() const { return *device_; }
  const std::vector<KernelDescription>& kernels() const { return kernels_; }

  // Returns when the downloads have arrived. Not safe from several threads.
  void run(const std::string& kernel, const UserLaunch& launch);

 private:
  struct Handles;

  std::shared_ptr<Device> device_;
  std::unique_ptr<Handles> handles_;
  std::vector<KernelDescription> kernels_;
};

// The type's name in OpenCL C.
std::string_view name_of(NumberType type);

}  // namespace sheaf::gpu
