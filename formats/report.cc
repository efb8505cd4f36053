#include <fmt/ranges.h>

#include "sheaf/formats.h"

namespace sheaf::formats {

std::string describe(const Report& report) {
  std::vector<std::string> done, skipped;
  for (const auto& [count, noun] : {std::pair(report.words, "word"),
                                    {report.pairs, "pair"},
                                    {report.sections, "section"},
                                    {report.memberships, "membership"}}) {
    if (count == 0) continue;
    done.push_back(fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s"));
  }
  for (const auto& [reason, count] : report.skipped) {
    skipped.push_back(fmt::format("{} ({})", reason, fmt::group_digits(count)));
  }
  return fmt::format("{}{}{}{}", fmt::join(done, ", "), done.empty() ? "no records" : "",
                     skipped.empty() ? "" : "; skipped ", fmt::join(skipped, ", "));
}

}  // namespace sheaf::formats
