// Calls into the library, which run without the GIL. Callbacks take the GIL while they hold an
// engine's lock, so to wait for that lock with the GIL would deadlock.
#pragma once

#include <nanobind/nanobind.h>

#include "sheaf/types.h"

namespace sheaf::python {

namespace nb = nanobind;

// If an observer raised meanwhile, as it does on Ctrl-C, that is what this throws.
void without_gil(const std::function<void()>& work);

// Reports to a sheaf._progress.Watcher, which must outlive the result.
Observer observer_of(nb::handle watcher);

// For messages, in which a path may be any bytes.
nb::object printable(std::string_view text);

}  // namespace sheaf::python
