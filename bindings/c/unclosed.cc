// sheaf_save_unless_closed: the last checkpoint of an engine that its program never closed.

#include <fmt/format.h>

#include <cstdlib>
#include <set>
#include <thread>
#include <utility>

#include "convert.h"

namespace sheaf::c {
namespace {

// How long an exit waits for a call on another thread, whose callback may never return.
constexpr std::chrono::seconds kPatience{30};

struct Unclosed {
  std::mutex mutex;  // Guards the rest. A save holds it, so that an exit waits for that save.
  std::set<sheaf_store*> stores;
  bool failed = false;
};

// Never destroyed, since a collector's thread may free a store while the process ends.
Unclosed& unclosed() {
  static auto* const all = new Unclosed;
  return *all;
}

// Takes the engine out of its handle, so that no further call begins, and checkpoints it.
void checkpoint_last(sheaf_store& store) {
  const std::shared_ptr<Engine> engine = open_parts(&store).engine;
  sheaf_abandon(&store);
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (engine.use_count() > 1) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw Error(ErrorCode::locked, "another thread is still inside a call");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  if (engine->learner_state().empty()) {
    engine->checkpoint();
  } else {
    fmt::print(stderr,
               "sheaf: a store with a learner's state was not closed, so it stays at its "
               "last checkpoint\n");
  }
}

// On a thread of its own: an exiting thread has already lost its thread-local objects.
void save_unattended(sheaf_store& store) {
  std::jthread([&] {
    observers_muted = true;
    const sheaf_status status = guarded([&] { checkpoint_last(store); });
    if (status == SHEAF_OK || status == SHEAF_CLOSED || status == SHEAF_FORKED) return;
    unclosed().failed = true;
    std::fprintf(stderr, "sheaf: a store that was not closed could not be saved: %s\n",
                 sheaf_last_error());
  }).join();
}

void save_at_exit(int status, void* /*context*/) {
  std::unique_lock lock(unclosed().mutex);
  const auto stores = std::exchange(unclosed().stores, {});
  if (status != 0) return;
  for (sheaf_store* store : stores) save_unattended(*store);
  const bool failed = std::exchange(unclosed().failed, false);
  lock.unlock();
  if (failed) std::exit(1);  // glibc goes on with the other handlers, which flush the streams.
}

// Exit handlers run last first, and OpenCL's compiler adds handlers that destroy it whenever it
// runs. A save may need it. Thread-local objects end before any handler, so one that registers
// from its destructor comes first.
struct FirstAtExit {
  FirstAtExit() { on_exit(save_at_exit, nullptr); }  // In case another thread exits.
  ~FirstAtExit() { on_exit(save_at_exit, nullptr); }
};

}  // namespace
}  // namespace sheaf::c

using namespace sheaf::c;

sheaf_store::~sheaf_store() {
  if (!saves_unclosed) return;
  const std::lock_guard lock(unclosed().mutex);
  if (unclosed().stores.erase(this) > 0) save_unattended(*this);
}

sheaf_status sheaf_save_unless_closed(sheaf_store* store) {
  return guarded([&] {
    engine_of(store);
    thread_local const FirstAtExit first;
    const std::lock_guard lock(unclosed().mutex);
    unclosed().stores.insert(store);
    store->saves_unclosed = true;
  });
}
