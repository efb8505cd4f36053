#pragma once

#include "sheaf/export.h"

namespace sheaf {

// The library's release, as MAJOR.MINOR.PATCH.
SHEAF_API const char* version();

}  // namespace sheaf
