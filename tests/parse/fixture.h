#pragma once

#include "tests/engine/fixtures.h"
#include "tests/support/parse_model.h"

namespace sheaf {

inline void PrintTo(const Link& link, std::ostream* out) { *out << link.left << '-' << link.right; }

}  // namespace sheaf

namespace sheaf::test {

inline constexpr std::array kMethods{ParseMethod::mst, ParseMethod::planar, ParseMethod::mpg,
                                     ParseMethod::pmfg};

// Boost's test. It is slow to compile, so one file alone includes it.
bool is_planar(std::uint32_t vertices, std::span<const Link> links);

// A size or a number of trials: for Oclgrind, for a usual run, and for the long mode.
inline std::uint32_t scaled(std::uint32_t simulated, std::uint32_t usual, std::uint32_t longer) {
  return simulated_device() ? simulated : long_mode() ? longer : usual;
}

}  // namespace sheaf::test
