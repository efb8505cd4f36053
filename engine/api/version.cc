#include "sheaf/version.h"

namespace sheaf {

const char* version() { return SHEAF_VERSION; }

}  // namespace sheaf
