#include <fmt/format.h>

#include "sheaf/formats.h"

namespace sheaf::formats {
namespace {

void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

}  // namespace

std::string describe(const Report& report) {
  std::string done;
  const auto add = [&](std::uint64_t count, std::string_view noun) {
    if (count == 0) return;
    append_item(done,
                fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s"));
  };
  add(report.words, "word");
  add(report.pairs, "pair");
  add(report.sections, "section");
  add(report.memberships, "membership");
  if (done.empty()) done = "no records";

  std::string skipped;
  for (const auto& [reason, count] : report.skipped) {
    append_item(skipped, fmt::format("{} ({})", reason, fmt::group_digits(count)));
  }
  return skipped.empty() ? done : done + "; skipped " + skipped;
}

}  // namespace sheaf::formats
