#include "bench/harness.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <set>

#include "bench/floor.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

namespace fs = std::filesystem;

bool profiling = false;

std::vector<std::pair<std::string, void (*)()>>& benchmarks() {
  static std::vector<std::pair<std::string, void (*)()>> all;
  return all;
}

std::string three_digits(double value) {
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string format_time(double seconds) {
  if (seconds < 1e-4) return three_digits(seconds * 1e6) + " µs";
  return seconds < 1 ? three_digits(seconds * 1e3) + " ms" : three_digits(seconds) + " s";
}

std::string format_result(double seconds, double items, const std::string& unit) {
  if (items == 0) return format_time(seconds);
  const double rate = items / seconds;
  const std::string scaled = rate >= 1e9   ? three_digits(rate / 1e9) + " G"
                             : rate >= 1e6 ? three_digits(rate / 1e6) + " M"
                                           : three_digits(rate);
  return fmt::format("{}, {} {}/s", format_time(seconds), scaled, unit);
}

void print_row(const std::string& work, const std::string& ours, const std::string& peer,
               const std::string& theirs, double ratio, const std::string& floor) {
  fmt::print("| {} | {} | {} | {} | {} | {} |\n", work, ours, peer, peer.empty() ? "" : theirs,
             peer.empty() ? "" : three_digits(ratio) + "×", floor);
  std::fflush(stdout);
}

fs::path path_in(const char* variable) {
  const char* path = std::getenv(variable);
  require(path != nullptr, fmt::format("${} names the workload; see bench/run", variable));
  return path;
}

int run_benchmarks(std::set<std::string> wanted) {
  profiling = wanted.erase("--profile") > 0;
  int status = 0;
  for (const auto& [name, body] : benchmarks()) {
    try {
      if (wanted.empty() || wanted.contains(name)) body();
    } catch (const std::exception& error) {
      fmt::print(stderr, "{} failed: {}\n", name, error.what());
      status = 1;
    }
  }
  fs::remove_all(scratch(""));
  return status;
}

}  // namespace

void report(const Row& row) {
  const double share = row.peer_items > 0 ? row.peer_items / row.items : 1;
  const double floor = floor_seconds(row.floor);
  print_row(row.work, format_result(row.seconds, row.items, row.unit), row.peer,
            format_result(row.peer_seconds, row.items * share, row.unit),
            row.peer_seconds / share / row.seconds, floor > 0 ? format_time(floor) : "");
}

void report_size(const std::string& work, double ours, const std::string& unit,
                 const std::string& peer, double theirs) {
  print_row(work, three_digits(ours) + " " + unit, peer, three_digits(theirs) + " " + unit,
            theirs / ours, "");
}

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("it does not hold that " + what);
}

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median_seconds(int runs, const std::function<void()>& work,
                      const std::function<void()>& prepare) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    if (prepare) prepare();
    times.push_back(seconds_of(work));
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::optional<std::map<std::string, double>> run_peer(const std::string& command) {
  const fs::path output = scratch("peer.out");
  const int status = std::system(fmt::format("({}) > '{}'", command, output.string()).c_str());
  if (WEXITSTATUS(status) == 127 || WEXITSTATUS(status) == 77) return std::nullopt;
  require(status == 0, "this succeeds: " + command);
  std::map<std::string, double> figures;
  std::ifstream lines(output);
  for (std::string name; lines >> name;) lines >> figures[name];
  return figures;
}

fs::path tokenized_text() { return path_in("TOKENIZED"); }
fs::path raw_text() { return path_in("NOVELS"); }

const Corpus& corpus() {
  static const Corpus loaded = [] {
    Corpus read;
    Vocabulary vocabulary;
    tokenize_files({tokenized_text()}, {.tokenized = true}, [&](auto tokens) {
      for (const std::string_view token : tokens) read.tokens.push_back(vocabulary.intern(token));
      read.lengths.push_back(tokens.size());
    });
    for (const auto& entry : vocabulary.entries()) read.words.push_back(entry.text);
    return read;
  }();
  return loaded;
}

fs::path scratch(const std::string& name) {
  const fs::path folder = fs::temp_directory_path() / fmt::format("sheaf-bench-{}", getpid());
  fs::create_directories(folder);
  return folder / name;
}

fs::path write_scratch(const std::string& name, std::span<const std::byte> bytes) {
  std::ofstream file(scratch(name), std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
  require(file.flush().good(), "the scratch folder takes " + name);
  return scratch(name);
}

double folder_bytes(const fs::path& folder) {
  double bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) bytes += entry.file_size();
  }
  return bytes;
}

OpenOptions open_options() { return {.profile = profiling}; }

Engine engine_with_words(const fs::path& store) {
  Engine engine =
      store.empty() ? Engine::in_memory(open_options()) : Engine::open(store, open_options());
  engine.intern_words(corpus().words);
  return engine;
}

Engine counted_engine(const fs::path& store) {
  Engine engine = engine_with_words(store);
  engine.count(corpus().sentences());
  engine.compute_mi();
  finish(engine);
  return engine;
}

void finish(const Engine& engine) {
  engine.core().read([&] { engine.core().workspace().device.finish(); });
}

bool on_gpu() {
  static const bool is_gpu = gpu::Device().info().is_gpu;
  return is_gpu;
}

void print_profile(const Engine& engine, const std::string& title) {
  if (!profiling) return;
  fmt::print(stderr, "Profile of {}\n", title);
  for (const ProfileStep& step : engine.profile()) {
    fmt::print(stderr, "  {:<40} {:>10.3f} ms {:>7} calls {:>9.1f} MB\n", step.name,
               step.seconds * 1e3, step.calls, step.bytes / 1e6);
  }
}

bool add_benchmark(const char* name, void (*body)()) {
  benchmarks().emplace_back(name, body);
  return true;
}

}  // namespace sheaf::bench

int main(int argc, char** argv) { return sheaf::bench::run_benchmarks({argv + 1, argv + argc}); }
