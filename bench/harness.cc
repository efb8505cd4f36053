#include "bench/harness.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <chrono>
#include <fstream>

#include "base/scratch_folder.h"

namespace sheaf::bench {

void Trial::time(const Work& work, const Work& prepare) {
  time_by_its_own_clock([&] {
    if (prepare) prepare();
    return seconds_of(work);
  });
}

void Trial::time_by_its_own_clock(const std::function<double()>& work) {
  if (warms_up_) work();
  while (state_.KeepRunning()) state_.SetIterationTime(work());
}

Answer Trial::time_script(const std::string& command) {
  const auto figures = figures_of(command);
  time_by_its_own_clock([&] { return figures.at("seconds"); });
  return {static_cast<std::uint64_t>(figures.at("exact")), figures.at("sum")};
}

void Trial::rate(double items, const std::string& unit) {
  state_.counters[unit + "/s"] = {items, benchmark::Counter::kIsIterationInvariantRate};
}

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("it does not hold that " + what);
}

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int run_shell(const std::string& line) {
  const int status = std::system(line.c_str());
  require(WIFEXITED(status), "this ends by itself: " + line);
  return WEXITSTATUS(status);
}

void run_command(const std::string& line) {
  const int status = run_shell(line);
  if (status == 127 || status == 77) throw Unavailable{"not installed"};
  require(status == 0, "this succeeds: " + line);
}

std::map<std::string, double> figures_of(const std::string& line) {
  run_command(fmt::format("{} > '{}'", line, scratch("figures").string()));
  std::map<std::string, double> figures;
  std::ifstream lines(scratch("figures"));
  for (std::string name; lines >> name;) lines >> figures[name];
  return figures;
}

std::filesystem::path scratch(const std::string& name) {
  static const ScratchFolder folder(std::filesystem::temp_directory_path());
  return folder.path() / name;
}

std::filesystem::path cleared(const std::string& name) {
  remove_all(scratch(name));
  return scratch(name);
}

std::string write_scratch(const std::string& name, std::span<const std::byte> bytes) {
  create_directories(scratch(name).parent_path());
  std::ofstream file(scratch(name), std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
  require(file.flush().good(), "the scratch folder takes " + name);
  return scratch(name);
}

double folder_bytes(const std::filesystem::path& folder) {
  double bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) bytes += entry.file_size();
  }
  return bytes;
}

}  // namespace sheaf::bench
