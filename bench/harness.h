// What every benchmark program shares. Each prints rows of one Markdown table, which bench/run
// heads.
//
//   BENCHMARK(mi) {
//     Engine engine = counted_engine();
//     const double ours = median_seconds(5, [&] { engine.compute_mi(); finish(engine); });
//     ...
//     require(same, "MI equals the peer's");
//     report({.work = "MI of all pairs", .seconds = ours, .peer = "one core", .peer_seconds =
//     theirs});
//   }
//
// A program's arguments name the benchmarks to run; without any it runs all. With --profile among
// them, print_profile prints; kernels then run one at a time, so the rows are slower.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "sheaf/engine.h"

namespace sheaf::bench {

// The least that a piece of work must move, for its physical floor.
struct Traffic {
  double device_bytes = 0;
  double bus_bytes = 0;
  double disk_bytes = 0;
};

struct Row {
  std::string work{};
  double seconds = 0;
  double items = 0;    // With these, the row shows a rate too.
  std::string unit{};  // Such as "pairs".
  std::string peer{};  // Empty: none could run here.
  double peer_seconds = 0;
  double peer_items = 0;  // Where the peer did only part of the work.
  Traffic floor{};
};

void report(const Row& row);

// A row for a size, such as bytes a pair. Lower is better.
void report_size(const std::string& work, double ours, const std::string& unit,
                 const std::string& peer = {}, double theirs = 0);

// Fails the program unless `holds`.
void require(bool holds, const std::string& what);

double seconds_of(const std::function<void()>& work);

// Calls `prepare`, untimed, before each run.
double median_seconds(int runs, const std::function<void()>& work,
                      const std::function<void()>& prepare = {});

// Runs a shell command from the repository's root, and returns its lines of "NAME NUMBER". Empty if
// it exits with 127 or 77, by which a peer says that it cannot run here. Any other failure fails.
std::optional<std::map<std::string, double>> run_peer(const std::string& command);

// The workload: the tokenized text in $TOKENIZED, and the raw text under $NOVELS.
struct Corpus {
  std::vector<std::string> words;
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> lengths;

  Sentences sentences() const { return {tokens, lengths}; }
};
const Corpus& corpus();
std::filesystem::path tokenized_text();
std::filesystem::path raw_text();

// A path in a folder that goes when the program ends.
std::filesystem::path scratch(const std::string& name);

// Writes an array's bytes to a scratch file, for a peer.
std::filesystem::path write_scratch(const std::string& name, std::span<const std::byte> bytes);

double folder_bytes(const std::filesystem::path& folder);

// With `profile` set if it was asked for.
OpenOptions open_options();

// An engine with the corpus's words; and one with its pairs and their MI too. In memory, unless
// given a store.
Engine engine_with_words(const std::filesystem::path& store = {});
Engine counted_engine(const std::filesystem::path& store = {});

// Waits until the device has done all that the engine was given.
void finish(const Engine& engine);

bool on_gpu();

// To standard error.
void print_profile(const Engine& engine, const std::string& title);

bool add_benchmark(const char* name, void (*body)());

}  // namespace sheaf::bench

#define BENCHMARK(name)                                                                  \
  static void name##_benchmark();                                                        \
  static const bool name##_added = sheaf::bench::add_benchmark(#name, name##_benchmark); \
  static void name##_benchmark()
