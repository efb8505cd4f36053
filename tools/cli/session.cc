#include "cli/session.h"

#include <fmt/format.h>

#include "cli/table.h"
#include "cli/text.h"

namespace sheaf::cli {
namespace {

// Asking for the device's name waits for its start, which reading text should overlap. By this
// time it has started.
constexpr double kDeviceStartSeconds = 1;

constexpr const char* kNothingChanged = "interrupted; nothing was changed";

// Unknown counts as yes, since the answer decides whether a store is removed.
bool has_checkpoint(Engine& engine) try {
  return engine.wait_for_checkpoint() > 0;
} catch (const Error&) {
  return true;
}

}  // namespace

Session::Session() : out_(console_), signals_(console_) {}

void Session::print(const Json& json, std::string_view text) {
  out_.write(settings_.json ? text_of(json) + '\n' : std::string(text));
}

Observer Session::observer() {
  return {.progress =
              [this](const Progress& progress) {
                if (seconds_since(start_) > kDeviceStartSeconds) name_device_once();
                console_.show(progress);
                return !signals_.stop_requested();
              },
          .notice = [this](std::string_view line) { console_.notice(line); },
          .compiling = [this] { console_.tell_of_compiling(); }};
}

OpenOptions Session::open_options() {
  OpenOptions options = settings_.open;
  options.start_in_background = true;
  options.observer = observer();
  return options;
}

Reader Session::read(const std::filesystem::path& store) {
  return timed("open store", [&] { return Reader::open(store); });
}

const Engine& Session::mirror(const Reader& reader) {
  Engine& engine = engine_.emplace(Engine::in_memory(open_options()));
  name_device_once();
  engine.merge(reader);
  return engine;
}

Info Session::run_change(const std::filesystem::path& store, Change kind,
                         const std::function<void(Engine&)>& work) {
  const NewStore new_store(store);
  defer_interrupts();
  OpenOptions options = open_options();
  options.create = kind != Change::rewrite;
  Engine& engine = engine_.emplace(Engine::open(store, options));
  try {
    if (kind <= Change::add) {
      run_whole(new_store, work);
    } else {
      run_in_steps(work);
    }
  } catch (...) {
    if (!has_checkpoint(engine)) new_store.take_back();
    throw;
  }
  name_device_once();
  engine.checkpoint();
  const Info info = engine.info();
  return timed("close store", [&] {
    engine.close();
    return info;
  });
}

void Session::run_whole(const NewStore& new_store, const std::function<void(Engine&)>& work) {
  signals_.allow_abandoning([this, new_store] {
    new_store.take_back();
    console_.say(fmt::format("sheaf: {}", kNothingChanged));
  });
  name_device_once();
  const bool completed = completes(work);
  signals_.allow_abandoning({});
  // Ctrl-C also ends the program that feeds a pipe, so complete work may have had half its input.
  if (!completed || signals_.stop_requested()) throw Error(ErrorCode::cancelled, kNothingChanged);
}

void Session::run_in_steps(const std::function<void(Engine&)>& work) {
  if (completes(work)) return;
  const std::uint64_t generation = engine_->checkpoint();
  engine_->close();
  throw Error(ErrorCode::cancelled,
              fmt::format("interrupted; the work so far is saved as checkpoint {}. Run the same "
                          "command again to go on",
                          generation));
}

bool Session::completes(const std::function<void(Engine&)>& work) try {
  work(*engine_);
  return true;
} catch (const Error& error) {
  if (error.code() != ErrorCode::cancelled) throw;
  return false;
}

void Session::name_device_once() {
  if (engine_ && !device_named_) name_device(engine_->device());
}

void Session::name_device(const DeviceInfo& device) {
  device_named_ = true;
  console_.notice(fmt::format("Device: {} ({}, {})", device.name, device.is_gpu ? "GPU" : "CPU",
                              device.platform));
}

void Session::print_profile() {
  std::vector<ProfileStep> steps = engine_ ? engine_->profile() : std::vector<ProfileStep>{};
  steps.insert(steps.end(), steps_.begin(), steps_.end());
  steps.push_back({"total (steps overlap)", seconds_since(start_), 1});
  Table table("lrrrr");
  table.add({"step", "ms", "calls", "bytes", "rate"});
  for (const ProfileStep& step : steps) {
    const bool moves = step.bytes > 0 && step.seconds > 0;
    table.add({step.name, fmt::format("{:.1f}", 1000 * step.seconds), grouped(step.calls),
               moves ? in_bytes(step.bytes) : "",
               moves ? in_bytes(step.bytes / step.seconds) + "/s" : ""});
  }
  console_.say(table.text());
}

}  // namespace sheaf::cli
