// The command as a user runs it, from the start of the process to its exit.

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "bench/plain_count.h"
#include "engine/state/vocabulary.h"

namespace sheaf::bench {
namespace {

namespace fs = std::filesystem;

struct Cost {
  double seconds = 0;
  double peak_megabytes = 0;
};

// Returns the process's peak memory in megabytes.
double run_process(const std::string& line) {
  const std::array<const char*, 4> arguments{"sh", "-c", line.c_str(), nullptr};
  const pid_t child = fork();
  if (child == 0) _exit(execv("/bin/sh", const_cast<char* const*>(arguments.data())));
  int status = -1;
  rusage usage{};
  require(wait4(child, &status, 0, &usage) == child && status == 0, "this succeeds: " + line);
  return double(usage.ru_maxrss) / 1000;
}

// Runs `sheaf COMMAND STORE INPUT` on a new store each time. A first, untimed run warms the caches.
Cost time_command(const std::string& command, const fs::path& input, int runs) {
  const std::string line = fmt::format("exec sheaf {} '{}' '{}' --quiet > /dev/null", command,
                                       scratch("store").string(), input.string());
  Cost cost;
  const auto run = [&] { cost.peak_megabytes = run_process(line); };
  const auto clear = [&] { fs::remove_all(scratch("store")); };
  median_seconds(1, run, clear);
  cost.seconds = median_seconds(runs, run, clear);
  return cost;
}

// Reads, counts, sorts, computes MI and saves with a sync.
std::vector<Pair> count_on_one_core(const fs::path& tokenized) {
  Vocabulary vocabulary;
  PlainCount table;
  std::ifstream lines(tokenized);
  std::vector<WordId> words;
  for (std::string line; std::getline(lines, line); words.clear()) {
    for (std::size_t at = 0, end = 0; at < line.size(); at = end + 1) {
      end = std::min(line.find(' ', at), line.size());
      if (end > at) words.push_back(vocabulary.intern(std::string_view(line).substr(at, end - at)));
    }
    table.add({words, {{std::uint32_t(words.size())}}});
  }
  std::vector<Pair> pairs = table.pairs();
  plain_mi(pairs, vocabulary.size());
  const int file = open(write_scratch("pairs", std::as_bytes(std::span(pairs))).c_str(), O_RDONLY);
  require(fsync(file) == 0, "the peer's file syncs");
  close(file);
  return pairs;
}

Traffic traffic_of_store(double tokens) {
  const Info info = Reader::open(scratch("store")).info();
  return {.bus_bytes = 4 * tokens + 24.0 * info.pairs + 16.0 * info.sections,
          .disk_bytes = folder_bytes(scratch("store"))};
}

double tokens_in_store() {
  double tokens = 0;
  for (const Word& word : Reader::open(scratch("store")).words()) tokens += word.count;
  return tokens;
}

BENCHMARK(tokenized) {
  const Cost cost = time_command("count --tokenized", tokenized_text(), 3);
  std::vector<Pair> expected;
  const double theirs = seconds_of([&] { expected = count_on_one_core(tokenized_text()); });
  require(same_pairs(all_pairs(Reader::open(scratch("store"))), expected),
          "the pairs and MI are the peer's");
  report({"`sheaf count --tokenized`", cost.seconds, 0, "", "the same job on one core", theirs, 0,
          traffic_of_store(tokens_in_store())});
  report_size("`sheaf count --tokenized`, peak host memory", cost.peak_megabytes, "MB");
}

BENCHMARK(raw) {
  const Cost cost = time_command("count", raw_text(), 3);
  report({.work = "`sheaf count`, raw text",
          .seconds = cost.seconds,
          .floor = traffic_of_store(tokens_in_store())});
  const std::string empty = write_scratch("empty.txt", {});
  report({"`sheaf count`, an empty file: the device's start and end",
          time_command("count", empty, 5).seconds});
}

BENCHMARK(learn) {
  const Cost cost = time_command("learn", raw_text(), list_devices().at(0).is_gpu ? 3 : 1);
  require(Reader::open(scratch("store")).info().classes == 45, "the store has its classes");
  report({.work = "`sheaf learn`, raw text",
          .seconds = cost.seconds,
          .floor = traffic_of_store(2 * tokens_in_store())});
}

}  // namespace
}  // namespace sheaf::bench
