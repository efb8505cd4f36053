#include "cli/console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "cli/text.h"

namespace sheaf::cli {
namespace {

constexpr double kRedrawSeconds = 0.1;
constexpr std::string_view kEraseLine = "\r\x1b[K";

// There is nowhere to report a failure of standard error, and it must not stop the work.
void put(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string clock_time(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::ceil(seconds));
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

bool is_dumb_terminal() {
  const char* name = std::getenv("TERM");
  return name != nullptr && std::string_view(name) == "dumb";
}

}  // namespace

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::size_t terminal_columns(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}

std::string progress_line(const Progress& progress, double rate) {
  const bool bytes = progress.unit == "bytes";
  const auto amount = [&](double units) {
    return bytes ? in_bytes(units) : grouped(std::round(units));
  };
  const std::string unit = bytes ? "" : fmt::format(" {}", progress.unit);
  const double done = progress.done;
  const double total = progress.total;
  std::string line =
      total > 0 ? fmt::format("{}  {:.0f}%  {} of {}{}", progress.stage,
                              std::floor(100 * done / total), amount(done), amount(total), unit)
                : fmt::format("{}  {}{}", progress.stage, amount(done), unit);
  if (rate > 0) line += fmt::format("  {}/s", amount(rate));
  if (rate > 0 && total > done) line += fmt::format("  {} left", clock_time((total - done) / rate));
  return line;
}

Console::Console() : can_redraw_(isatty(STDERR_FILENO) != 0 && !is_dumb_terminal()) {}

void Console::say(std::string_view lines) {
  const std::lock_guard lock(mutex_);
  erase_progress();
  put(printable(lines, "\n\t") + (lines.ends_with('\n') ? "" : "\n"));
}

void Console::notice(std::string_view lines) {
  if (!quiet_) say(lines);
}

void Console::tell_of_compiling() {
  if (!can_redraw_) return;
  std::call_once(told_of_compiling_, [this] {
    notice("Compiling kernels for this device, as only a first run must.");
  });
}

void Console::show(const Progress& progress) {
  if (quiet_ || !can_redraw_) return;
  const std::lock_guard lock(mutex_);
  if (progress.stage != stage_ || progress.done < stage_first_done_) {
    stage_ = progress.stage;
    stage_start_ = Clock::now();
    stage_first_done_ = progress.done;
  }
  if (seconds_since(last_drawn_) < kRedrawSeconds) return;
  last_drawn_ = Clock::now();
  const double rate = double(progress.done - stage_first_done_) / seconds_since(stage_start_);
  // A line that wrapped could not be erased.
  const std::string line = progress_line(progress, rate);
  put(std::string(kEraseLine) + line.substr(0, terminal_columns(STDERR_FILENO) - 1));
  drawn_ = true;
}

void Console::erase_progress() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(drawn_, false)) put(kEraseLine);
}

}  // namespace sheaf::cli
