// A row of the table is two of Google's benchmarks: NAME/sheaf, and NAME/peer for what a skilled
// user would run instead, on the same work. Each side times itself and returns what it found. The
// row fails unless both found the same.
//
//   {"mi", "MI of all pairs", our_mi, "Plain C++, all cores", plain_mi}
//
//   Answer our_mi(Trial& trial) {
//     trial.time([&] { engine.compute_mi(); });
//     trial.rate(pairs, "pairs");
//     return answer_of(engine);
//   }
#pragma once

#include <benchmark/benchmark.h>

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "bench/floor.h"

namespace sheaf::bench {

struct Answer {
  std::uint64_t exact = 0;  // A digest, or a number of results.
  double sum = 0;           // Of what may differ by rounding.
};

// One side of a row, as it runs.
class Trial {
 public:
  using Work = std::function<void()>;

  Trial(benchmark::State& state, bool warms_up) : state_(state), warms_up_(warms_up) {}

  // Calls `prepare`, untimed, before each run.
  void time(const Work& work, const Work& prepare = {});

  // For work that returns its own time in seconds.
  void time_by_its_own_clock(const std::function<double()>& work);

  // Runs a script that prints its `seconds`, and its answer as `exact` and `sum`.
  Answer time_script(const std::string& command);

  // What the table shows beside the time. They come after the timing.
  void rate(double items, const std::string& unit);
  void size(double value, const std::string& unit) { state_.counters[unit] = value; }
  void floor(const Traffic& traffic) { state_.counters[kFloor] = floor_seconds(traffic); }

  static constexpr const char* kFloor = "floor";

 private:
  benchmark::State& state_;
  bool warms_up_;
};

using Side = std::function<Answer(Trial&)>;

struct Row {
  std::string name;
  std::string work;  // As the table words it.
  Side ours;
  std::string peer{};
  Side theirs{};
  int runs = 0;  // Of each side. Default: five of ours on a GPU, and else one.
  double tolerance = 1e-9;
};
using Rows = std::vector<Row>;

Rows count_rows();
Rows parse_rows();
Rows section_rows();
Rows similarity_rows();
Rows store_rows();
Rows format_rows();
Rows latency_rows();
Rows command_rows();

// Thrown by a side that cannot run on this machine. The table says so, and the row does not fail.
struct Unavailable {
  std::string why;
};

// Fails the row unless `holds`.
void require(bool holds, const std::string& what);

double seconds_of(const std::function<void()>& work);

// Runs a line of shell in the repository's root, and returns its status.
int run_shell(const std::string& line);

// The same for one that must succeed. By 127 or 77 it says that it cannot run here.
void run_command(const std::string& line);

// The lines of "NAME NUMBER" that it prints.
std::map<std::string, double> figures_of(const std::string& line);

// A path in a folder that goes when the program ends.
std::filesystem::path scratch(const std::string& name);

// The same, with nothing there any more.
std::filesystem::path cleared(const std::string& name);

// Writes a scratch file, and returns its path.
std::string write_scratch(const std::string& name, std::span<const std::byte> bytes);
template <class Array>
std::string file_of(const std::string& name, const Array& values) {
  return write_scratch(name, std::as_bytes(std::span(values)));
}

double folder_bytes(const std::filesystem::path& folder);

}  // namespace sheaf::bench
