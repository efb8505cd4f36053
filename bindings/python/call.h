// Calls into the library, which run without the GIL. Callbacks take the GIL while they hold an
// engine's lock, so to wait for that lock with the GIL would deadlock.
#pragma once

#include <cxxabi.h>
#include <nanobind/nanobind.h>

#include "sheaf/types.h"

namespace sheaf::python {

namespace nb = nanobind;

// If an observer raised meanwhile, as it does on Ctrl-C, that is what this throws.
void without_gil(const std::function<void()>& work);

// Runs a callback from within such a call.
void with_gil(const std::function<void()>& code);

[[noreturn]] void sleep_for_ever();

// Python ends a daemon thread that wants the GIL after exit has begun, by unwinding its stack. That
// would run our destructors without the GIL, and abort. So the thread sleeps here instead.
template <class Code>
auto unless_python_ends(const Code& code) try {
  return code();
} catch (const abi::__forced_unwind&) {
  sleep_for_ever();
}

// A generator runs Python, so the thread may be ended within it. No object of ours is unwound then.
template <class Visit>
void for_each_item(nb::handle iterable, const Visit& visit) {
  const auto take = [](PyObject* (*from)(PyObject*), nb::handle source) {
    PyObject* const taken = unless_python_ends([&] { return from(source.ptr()); });
    if (taken == nullptr && PyErr_Occurred() != nullptr) throw nb::python_error();
    return nb::steal(taken);
  };
  const nb::object iterator = take(PyObject_GetIter, iterable);
  while (const nb::object item = take(PyIter_Next, iterator)) visit(item);
}

// For the thread that is exiting. From now on other threads' calls stop as soon as they can, and
// raise SystemExit. Returns whether they all did within some patience.
bool stop_other_threads();

// Raises SystemExit if another thread has called that.
void end_thread_if_exiting();

// Makes the process's exit status 1 where it would be 0.
void fail_at_exit();

// Reports to a sheaf._progress.Watcher, which must outlive the result.
Observer observer_of(nb::handle watcher);

// For messages, in which a path may be any bytes.
nb::object printable(std::string_view text);

}  // namespace sheaf::python
