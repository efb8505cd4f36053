#pragma once

#include <string_view>

namespace sheaf::gpu {

struct EmbeddedProgram {
  std::string_view name;
  std::string_view text;  // Behind the prelude, with its includes in place.
};

// The program of kernels/FILE.cl: that file, or counting.cl if that includes it. The build
// generates the definition.
EmbeddedProgram embedded_program(std::string_view file);

}  // namespace sheaf::gpu
