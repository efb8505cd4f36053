// The command as a user runs it, from the start of the process to its exit. whole_job.py measures
// counting beside DuckDB.

#include <fmt/format.h>

#include "bench/workload.h"

namespace sheaf::bench {
namespace {

std::string sheaf_line(const std::string& command, const std::filesystem::path& input) {
  return fmt::format("sheaf {} '{}' '{}' --quiet > /dev/null", command, scratch("store").string(),
                     input.string());
}

Info info_of_store() { return Reader::open(scratch("store")).info(); }

void time_on_a_new_store(Trial& trial, const std::string& line) {
  trial.time([&] { run_command(line); }, [] { cleared("store"); });
}

Answer count_raw_text(Trial& trial) {
  time_on_a_new_store(trial, sheaf_line("count", raw_text()));
  require(info_of_store().pairs > 0 && !info_of_store().mi_stale, "the store has pairs with MI");
  return {};
}

Answer count_nothing(Trial& trial) {
  time_on_a_new_store(trial, sheaf_line("count", write_scratch("empty.txt", {})));
  return {};
}

// The drivers' own caches are empty too.
Answer count_for_the_first_time(Trial& trial) {
  const std::string line = fmt::format(
      "SHEAF_CACHE_DIR='{0}/sheaf' POCL_CACHE_DIR='{0}/pocl' CUDA_CACHE_PATH='{0}/cuda' {1}",
      scratch("caches").string(),
      sheaf_line("count", file_of("few.txt", std::string("the cat sat"))));
  trial.time([&] { run_command(line); },
             [] {
               cleared("store");
               cleared("caches");
             });
  require(info_of_store().pairs == 3, "the store has the pairs");
  return {};
}

Side learn_raw_text(const std::string& flags) {
  return [=](Trial& trial) {
    time_on_a_new_store(trial, sheaf_line("learn " + flags, raw_text()));
    require(info_of_store().classes == 45, "the store has its classes");
    return Answer{};
  };
}

// Of a store that `maker` has made from the raw text. The word is in the novels.
Side ask_about_a_word(const std::string& maker, const std::string& question) {
  return [=](Trial& trial) {
    cleared("store");
    run_command(sheaf_line(maker, raw_text()));
    trial.time([&] { run_command(sheaf_line(question, "tea")); });
    return Answer{};
  };
}

// Each file has 4 KiB that all have, and a line of its own before or after that.
Side count_files_again(bool share_a_head) {
  return [=](Trial& trial) {
    std::string common;
    while (common.size() < 4096) common += fmt::format("every file has line {}\n", common.size());
    const std::filesystem::path folder = cleared("files");
    for (int file = 0; file < 8000; ++file) {
      const std::string own = fmt::format("this is file {}\n", file);
      file_of(fmt::format("files/{}.txt", file), share_a_head ? common + own : own + common);
    }
    cleared("store");
    const std::string line = sheaf_line("count --tokenized", folder);
    run_command(line);
    const double first = info_of_store().observations;
    trial.time([&] { run_command(line); });
    require(info_of_store().observations == first, "nothing is counted twice");
    return Answer{info_of_store().pairs, first};
  };
}

// From the signal to the exit, which includes a checkpoint.
Answer interrupt_slow_parsing(Trial& trial) {
  constexpr int kInterrupted = 130;
  const double patience = on_gpu() ? 0.8 : 5;
  counted_engine(cleared("store")).close();
  const std::string line =
      fmt::format("timeout --foreground --preserve-status -s INT {} {}", patience,
                  sheaf_line("sections --tokenized --method pmfg", tokenized_text()));
  trial.time_by_its_own_clock([&] {
    int status = 0;
    const double seconds = seconds_of([&] { status = run_shell(line); });
    if (status == 0) throw Unavailable{"it ended before the signal"};
    require(status == kInterrupted, "the signal stops it");
    return seconds - patience;
  });
  return {};
}

}  // namespace

Rows command_rows() {
  return {
      {"command/count", "`sheaf count`, raw text", count_raw_text},
      {"command/start", "`sheaf count`, an empty file: the device's start and end", count_nothing},
      {.name = "command/first",
       .work = "`sheaf count`, three words, with no kernel compiled yet",
       .ours = count_for_the_first_time,
       .runs = 1},
      {"command/learn", "`sheaf learn`, raw text", learn_raw_text("")},
      {"command/planar", "The same with `planar` and k-means",
       learn_raw_text("--method planar --cluster-method kmeans")},
      {"command/pairs", "`sheaf pairs WORD`", ask_about_a_word("count", "pairs")},
      {"command/similar", "`sheaf similar WORD`", ask_about_a_word("learn", "similar")},
      {"command/again", "`sheaf count` again, of 8,000 files that share their first 4 KiB",
       count_files_again(true), "Files that share their last 4 KiB", count_files_again(false), 1},
      {.name = "command/interrupt",
       .work = "From Ctrl-C to the exit of `sheaf sections --method pmfg`",
       .ours = interrupt_slow_parsing,
       .runs = 1}};
}

}  // namespace sheaf::bench
