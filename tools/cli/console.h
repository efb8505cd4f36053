// Standard error: notices, errors and the progress line.
#pragma once

#include <chrono>
#include <mutex>

#include "sheaf/types.h"

namespace sheaf::cli {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start);

// The width of the terminal on this descriptor, or 0 if it is none.
std::size_t terminal_columns(int descriptor);

// "count  42%  31.0 MiB of 72.5 MiB  88.2 MiB/s  0:12 left". `rate` is in units a second.
std::string progress_line(const Progress& progress, double rate);

// Safe from several threads.
class Console {
 public:
  Console();

  // Turns notices and progress off.
  void be_quiet() { quiet_ = true; }

  void say(std::string_view lines);
  void notice(std::string_view lines);

  // Once, and on a terminal alone.
  void tell_of_compiling();

  // Draws on a terminal alone, a few times a second.
  void show(const Progress& progress);
  void erase_progress();

 private:
  std::recursive_mutex mutex_;
  std::once_flag told_of_compiling_;
  bool quiet_ = false;
  bool can_redraw_;
  bool drawn_ = false;
  Clock::time_point last_drawn_ = Clock::now();

  // Where the present stage was first seen, for its rate.
  std::string stage_;
  Clock::time_point stage_start_;
  std::uint64_t stage_first_done_ = 0;
};

}  // namespace sheaf::cli
