#include "engine/text/file_kind.h"

#include <fnmatch.h>

#include <filesystem>

#include "base/say.h"
#include "base/scan.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kTellingBytes = 512;
constexpr std::string_view kByPandoc = "convert it to plain text first, as `pandoc -t plain` does";

// In lower case, and from its first visible character on.
std::string opening_of(std::string_view head) {
  head.remove_prefix(std::min(head.find_first_not_of(kAsciiSpaces), head.size()));
  return ascii_lower(head.substr(0, kTellingBytes));
}

// Patterns are those of the Korn shell, where *(x) repeats x and +(x) needs it once or more.
bool opens_with(const std::string& opening, const std::string& pattern) {
  return fnmatch((pattern + "*").c_str(), opening.c_str(), FNM_EXTMATCH) == 0;
}

// A tag with an attribute, or one that is closed later: `<ann> hello` is a line of chat.
bool opens_with_tag(const std::string& opening, std::string_view head) {
  if (opens_with(opening, "<[a-z]*([a-z0-9:_-]) +([a-z:_-])=")) return true;
  if (opening.starts_with("<!--") ||
      opens_with(opening, "<[a-z]*([a-z0-9:_-])>\n*([[:space:]])<[a-z]")) {
    return head.find("</") != std::string_view::npos;
  }
  return opens_with(opening, "<[a-z]*([a-z0-9:_-])>") &&
         ascii_lower(head).find("</" + opening.substr(1, opening.find('>'))) != std::string::npos;
}

}  // namespace

std::string document_of(const std::string& name) {
  for (const std::filesystem::path& part : std::filesystem::path(name).parent_path()) {
    if (fnmatch("*.@(docx|odt|epub|pptx|xlsx|ods)", part.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) ==
        0) {
      return part;
    }
  }
  return {};
}

std::optional<std::string> foreign_format(const std::string& name, std::string_view head) {
  if (const std::string document = ascii_lower(document_of(name)); !document.empty()) {
    if (document.ends_with(".xlsx") || document.ends_with(".ods")) {
      return "part of a spreadsheet; save that as CSV first";
    }
    return fmt::format("part of a Word document or the like; {}", kByPandoc);
  }
  if (head.starts_with("%PDF-")) return "a PDF; extract its text first, as `pdftotext` does";
  if (head.starts_with("\xD0\xCF\x11\xE0")) {
    return "a Word or Excel file; save it as plain text or CSV first";
  }
  if ((head.starts_with("PAR1") || head.starts_with("ARROW1") ||
       head.starts_with("\xFF\xFF\xFF\xFF")) &&
      head.find('\0') != std::string_view::npos) {
    return "a Parquet or Arrow file; read its column in Python and give that to count_text, or "
           "save it as JSON Lines";
  }
  return std::nullopt;
}

std::optional<std::string> foreign_markup(std::string_view head, Syntax syntax) {
  const std::string opening = opening_of(head);
  if (opens_with(opening, "<@(!doctype |html[ >]|\\?xml )")) {
    return fmt::format("HTML or XML, whose tags would be counted as words; {}", kByPandoc);
  }
  if (opening.starts_with("{\\rtf") || opening.starts_with("\\documentclass") ||
      (opening.starts_with('%') && head.find("\n\\documentclass") != std::string_view::npos)) {
    return fmt::format("RTF or LaTeX, whose commands would be counted as words; {}", kByPandoc);
  }
  if ((opening.starts_with("webvtt") && head.find(" --> ") != std::string_view::npos) ||
      opening.starts_with("[script info]") ||
      opens_with(opening, "*([0-9 \n])[0-9]:[0-9][0-9]:[0-9][0-9][,.]+([0-9]) --> ")) {
    return "a file of subtitles, whose numbers and times would be counted as words; keep only the "
           "spoken lines";
  }
  constexpr const char* kStrings = "+([[ \t\n])\"*([!\"]|\\\\\")\"?([]]),*([[ \t\n])\"";
  if (opening.starts_with('[') &&
      (begins_with_json_object(opening.substr(1)) || opens_with(opening, kStrings))) {
    return "a JSON array; write one record on each line, as `jq -c '.[]'` does";
  }
  if (is_raw(syntax) && opens_with_tag(opening, head)) {
    return fmt::format(
        "text within tags, which would be counted as words; strip them first, as "
        "`sed 's/<[^>]*>//g'` does, or pass {} if they are tokens",
        say::option("tokenized", true));
  }
  return std::nullopt;
}

bool begins_with_json_object(std::string_view head) {
  return opens_with(opening_of(head), "{*([[:space:]])\"*([!\"\n])\"*( ):");
}

}  // namespace sheaf::text
