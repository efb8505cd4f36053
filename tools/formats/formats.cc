#include "formats/formats.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/fail.h"

namespace sheaf::formats {
namespace {

void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

std::size_t position_of(std::string_view name, std::span<const std::string_view> names,
                        std::string_view kind) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  std::string list;
  for (const std::string_view known : names) append_item(list, known);
  fail(ErrorCode::invalid_argument, "there is no {} '{}'; choose one of {}", kind, name, list);
}

}  // namespace

Format format_named(std::string_view name) {
  return static_cast<Format>(position_of(name, kFormatNames, "format"));
}

Table table_named(std::string_view name) {
  return static_cast<Table>(position_of(name, kTableNames, "table"));
}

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
