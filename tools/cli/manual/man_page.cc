#include "cli/manual/manual.h"
#include "sheaf/version.h"

namespace sheaf::cli {
namespace {

constexpr std::string_view kLastSections = R"(.SH ENVIRONMENT
.TP
.B SHEAF_DEVICE
The default for \fB\-\-device\fR.
.TP
.B SHEAF_CACHE_DIR
Where compiled kernels are kept.
Default: $XDG_CACHE_HOME/sheaf, or ~/.cache/sheaf.
.SH SIGNALS
Ctrl\-C or SIGTERM makes \fBcount\fR, \fBsections\fR and \fBlearn\fR checkpoint and exit;
the same command then resumes.
Other commands stop and change nothing.
A second signal exits at once, and the store opens at its last checkpoint.
.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Failed. One message names the cause and the way out.
.TP
.B 2
Wrong usage.
.TP
.B 130
Interrupted.
)";

// One line of text, which troff does not take for a request whatever it begins with.
std::string roff(std::string_view text) { return "\\&" + escaped(text, "-") + '\n'; }

template <class Items>
std::string tagged_list(const Items& items) {
  std::string text;
  for (const auto& item : items) text += ".TP\n.B\n" + roff(spelled(item)) + roff(item.help);
  return text;
}

std::string section_of(const Syntax& syntax) {
  return fmt::format(".SS {}{}{}{}.PP\nExample:\n.B\n{}", roff(synopsis(syntax)),
                     roff(syntax.summary + ". " + syntax.details), tagged_list(syntax.arguments),
                     tagged_list(syntax.options), roff(syntax.example));
}

}  // namespace

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char byte : text) {
    if (special.find(byte) != std::string_view::npos) result += '\\';
    result += byte;
  }
  return result;
}

std::string man_page(const Declarations& all) {
  std::string page = fmt::format(
      ".TH SHEAF 1 \"\" \"SheafDB {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\nsheaf \\- {}\n"
      ".SH SYNOPSIS\n.B sheaf\n.I COMMAND\n.RI [ ARGUMENTS ]\n.RI [ FLAGS ]\n"
      ".SH DESCRIPTION\n{}"
      ".SH OPTIONS\nThese work before and after the name of any command.\n{}"
      ".SH COMMANDS\n",
      version(), kTagline, roff(kIntroduction), tagged_list(all.global));
  for (const CommandEntry& entry : all.commands) page += section_of(entry.syntax);
  return page.append(kLastSections);
}

}  // namespace sheaf::cli
