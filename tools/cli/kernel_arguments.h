// A kernel's arguments and outputs as the command line spells them: 1,2,3.
#pragma once

#include "cli/json.h"
#include "sheaf/kernel.h"

namespace sheaf::cli {

// The values are for the inputs and scalars alone where that fits, or else for every parameter.
std::vector<KernelArgument> arguments_for(const KernelDescription& kernel,
                                          std::span<const std::string> values);

std::string with_commas(const HostVector& vector);
Json json_of(const HostVector& vector);

}  // namespace sheaf::cli
