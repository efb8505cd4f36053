#include "call.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

#include "sheaf/error.h"

namespace sheaf::python {
namespace {

using Clock = std::chrono::steady_clock;

// Taking the GIL from a busy thread costs milliseconds, and short calls need no progress.
constexpr std::chrono::milliseconds kReportInterval{50};

// How long an exit waits for other threads' calls. One that is in a callback may never return.
constexpr std::chrono::seconds kPatienceWithLibrary{30};
constexpr std::chrono::seconds kPatienceWithCallbacks{1};

std::atomic<int> running_calls;      // On all threads.
std::atomic<int> running_callbacks;  // Within those.
std::atomic<std::thread::id> exiting_thread;

bool another_thread_is_exiting() {
  const std::thread::id exiting = exiting_thread;
  return exiting != std::thread::id() && exiting != std::this_thread::get_id();
}

// Returns what `work` throws.
std::exception_ptr failure_of(const std::function<void()>& work) try {
  work();
  return nullptr;
} catch (const std::exception&) {
  return std::current_exception();
}

// This thread's innermost call. Observers run on the thread that made the call.
struct Call {
  Call() : outer(std::exchange(current, this)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { current = outer; }

  // An exception would make the library undo its work. Kept back, it lets it stop in good order.
  void run_python(const std::function<void()>& code) {
    if (interruption) return;
    interruption = failure_of([&] { with_gil(code); });
  }

  static inline thread_local Call* current = nullptr;

  Call* const outer;
  Clock::time_point reported = Clock::now();
  nb::handle watcher;  // Once it has been told of progress.
  std::exception_ptr interruption;
};

}  // namespace

void without_gil(const std::function<void()>& work) {
  end_thread_if_exiting();
  Call call;
  ++running_calls;
  PyThreadState* const state = PyEval_SaveThread();
  const std::exception_ptr failure = failure_of(work);
  --running_calls;
  unless_python_ends([&] {
    PyEval_RestoreThread(state);
    if (call.watcher) call.watcher.attr("finish")();
  });
  if (call.interruption || failure) end_thread_if_exiting();
  if (call.interruption) std::rethrow_exception(call.interruption);
  if (failure) std::rethrow_exception(failure);
}

void with_gil(const std::function<void()>& code) {
  if (another_thread_is_exiting()) throw Error(ErrorCode::cancelled, "the program is exiting");
  ++running_callbacks;
  const std::exception_ptr failure = unless_python_ends([&] {
    const PyGILState_STATE state = PyGILState_Ensure();
    std::exception_ptr thrown = failure_of([&] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      code();
    });
    PyGILState_Release(state);
    return thrown;
  });
  --running_callbacks;
  if (failure) std::rethrow_exception(failure);
}

void sleep_for_ever() {
  for (;;) pause();
}

bool stop_other_threads() {
  exiting_thread = std::this_thread::get_id();
  const Clock::time_point start = Clock::now();
  const auto patience = [] {
    return running_calls > running_callbacks ? kPatienceWithLibrary : kPatienceWithCallbacks;
  };
  const nb::gil_scoped_release released;
  while (running_calls > 0 && Clock::now() - start < patience()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  if (running_calls == 0) return true;
  // The libraries' static destructors must not run under a call. Python has flushed by then.
  on_exit(
      [](int status, void* /*context*/) {
        std::fflush(nullptr);
        std::_Exit(status);
      },
      nullptr);
  return false;
}

void end_thread_if_exiting() {
  if (!another_thread_is_exiting()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw nb::python_error();
}

void fail_at_exit() {
  on_exit(
      [](int status, void* /*context*/) {
        // glibc goes on with the other handlers.
        if (status == 0) std::exit(1);
      },
      nullptr);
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
