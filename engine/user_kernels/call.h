#pragma once

#include "engine/user_kernels/vectors.h"
#include "gpu/user_program.h"

namespace sheaf::detail {

// One call of a user's kernel.
struct Call {
  // A long double holds every 64-bit integer and every double.
  using Value = std::variant<Output, long double, HostVector, std::shared_ptr<Resident>>;

  std::string kernel{};
  std::vector<Value> values{};
  std::optional<std::size_t> work_size{};
};

// Checks the call against its kernel's description, runs it, and returns its host outputs.
std::vector<HostVector> run_call(gpu::UserProgram& program, Call& call);

}  // namespace sheaf::detail
