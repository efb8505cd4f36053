#pragma once

#include <string_view>

namespace sheaf::gpu {

// The text of kernels/NAME.cl behind the prelude, with its includes in place. Empty if there is no
// such file. The build generates the definition.
std::string_view embedded_program(std::string_view name);

}  // namespace sheaf::gpu
