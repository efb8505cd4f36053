#pragma once

#include "cli/flags.h"
#include "cli/new_store.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "sheaf/engine.h"

namespace sheaf::cli {

// What a command does to its store. All but the first create it if need be.
enum class Change : std::uint8_t {
  rewrite,     // All or nothing.
  add,         // All or nothing.
  read_files,  // An interrupt keeps the work so far, and the same command goes on from there.
};

// One run of the command: its streams, its signals, and its way to the store and the device.
class Session {
 public:
  Session();

  Settings& settings() { return settings_; }
  bool json() const { return settings_.json; }
  Console& console() { return console_; }
  Output& out() { return out_; }

  // Prints the result in the form that was asked for.
  void print(const Json& json, std::string_view text);

  // Shows a call's progress and notices.
  Observer observer();

  // From here on an interrupt cancels the running call, which can then clear up after itself.
  void defer_interrupts() { signals_.defer(); }

  // The last checkpoint, without a device.
  Reader read(const std::filesystem::path& store);

  // A private copy of that checkpoint on the device. It takes no lock and saves nothing, so it
  // works beside a writer and on a read-only folder.
  const Engine& mirror(const Reader& reader);

  // Opens the store, runs `work`, checkpoints and closes. Returns what `work` did, and the state
  // that it left. A store that it created is removed again if `work` fails before any checkpoint.
  template <class Work>
  auto change(const std::filesystem::path& store, Change kind, const Work& work) {
    std::invoke_result_t<Work, Engine&> report{};
    const Info info = run_change(store, kind, [&](Engine& engine) { report = work(engine); });
    return std::pair(report, info);
  }

  void name_device(const DeviceInfo& device);

  // Returns what `step` does, and lists its time in the profile.
  auto timed(std::string name, const auto& step) {
    const auto start = Clock::now();
    auto result = step();
    steps_.push_back({std::move(name), seconds_since(start), 1});
    return result;
  }
  void print_profile();

 private:
  OpenOptions open_options();
  Info run_change(const std::filesystem::path& store, Change kind,
                  const std::function<void(Engine&)>& work);
  void name_device_once();
  void run_whole(const NewStore& new_store, const std::function<void(Engine&)>& work);
  void run_in_steps(const std::function<void(Engine&)>& work);
  bool completes(const std::function<void(Engine&)>& work);

  Clock::time_point start_ = Clock::now();
  Settings settings_;
  Console console_;
  Output out_;
  Signals signals_;
  std::optional<Engine> engine_;
  bool device_named_ = false;
  std::vector<ProfileStep> steps_;
};

}  // namespace sheaf::cli
