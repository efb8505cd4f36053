#include "call.h"

#include <chrono>
#include <utility>

namespace sheaf::python {
namespace {

using Clock = std::chrono::steady_clock;

// Taking the GIL from a busy thread costs milliseconds, and short calls need no progress.
constexpr std::chrono::milliseconds kReportInterval{50};

// This thread's innermost call. Observers run on the thread that made the call.
struct Call {
  Call() : outer(std::exchange(current, this)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { current = outer; }

  // An exception would make the library undo its work. Kept back, it lets it stop in good order.
  void run_python(const std::function<void()>& code) {
    if (interruption) return;
    const nb::gil_scoped_acquire gil;
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      code();
    } catch (const nb::python_error&) {
      interruption = std::current_exception();
    }
  }

  static inline thread_local Call* current = nullptr;

  Call* const outer;
  Clock::time_point reported = Clock::now();
  nb::handle watcher;  // Once it has been told of progress.
  std::exception_ptr interruption;
};

}  // namespace

void without_gil(const std::function<void()>& work) {
  Call call;
  std::exception_ptr failure;
  {
    const nb::gil_scoped_release released;
    try {
      work();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }
  if (call.watcher) call.watcher.attr("finish")();
  if (call.interruption) std::rethrow_exception(call.interruption);
  if (failure) std::rethrow_exception(failure);
}

Observer observer_of(nb::handle watcher) {
  const auto progress = [watcher](const Progress& now) {
    Call& call = *Call::current;
    if (Clock::now() - call.reported >= kReportInterval) {
      call.watcher = watcher;
      call.run_python([&] {
        watcher.attr("progress")(printable(now.stage), printable(now.unit), now.done, now.total);
      });
      call.reported = Clock::now();
    }
    return !call.interruption;
  };
  const auto notice = [watcher](std::string_view line) {
    Call::current->run_python([&] { watcher.attr("notice")(printable(line)); });
  };
  return {progress, notice};
}

nb::object printable(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), text.size(), "backslashreplace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
}

}  // namespace sheaf::python
