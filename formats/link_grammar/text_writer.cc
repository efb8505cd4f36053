#include <algorithm>

#include "formats/link_grammar/dictionary.h"
#include "formats/writing/output.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kMaxTokenBytes = 240;  // Link Grammar refuses the file at about 250.

// Without max-disjunct-cost, costs above 2.7 are ignored; 100 is refused.
constexpr std::string_view kPreamble =
    "#define dictionary-version-number 5.12.0;\n"
    "#define dictionary-locale C;\n"
    "#define max-disjunct-cost 99;\n\n";

// An underscore after the first letter joins the words of an idiom, none of which may be empty.
bool is_broken_idiom(std::string_view word) {
  return !word.starts_with('_') && (word.ends_with('_') || word.find("__") != word.npos);
}

// Quoted words have no escapes. A quote ends one if a colon, a semicolon or any blank follows.
bool can_quote(std::string_view word) {
  const auto is_control = [](unsigned char c) { return c <= ' '; };
  const auto closes = [](char c, unsigned char next) {
    return c == '"' && (next == ':' || next == ';' || next >= 0x80);
  };
  const bool names_a_file = word.starts_with('/');
  return !names_a_file && !is_broken_idiom(word) && word != "#define" && word != "#include" &&
         word.size() <= kMaxTokenBytes && std::ranges::none_of(word, is_control) &&
         std::ranges::adjacent_find(word, closes) == word.end();
}

void write_entry(const Entry& entry, Output& out) {
  for (std::size_t i = 0; i < entry.words.size(); ++i) {
    const auto& [text, sense] = entry.words[i];
    if (i != 0) out << (i % 8 == 0 ? '\n' : ' ');
    out << '"' << text;
    // What follows the last dot is a subscript. A word with a dot needs one, and so does a repeat.
    if (sense > 1) {
      out << fmt::format(".x{}", sense);
    } else if (text.find('.') != text.npos) {
      out << ".x";
    }
    out << '"';
  }
  std::string_view before = ":\n  ";
  for (const Rule& rule : entry.rules) {
    out << before << fmt::format("[{}]{:.3f}", rule.disjunct, rule.cost);
    before = " or\n  ";
  }
  out << ";\n\n";
}

}  // namespace

void write_text_dictionary(Selection& selection, const std::filesystem::path& folder) {
  const std::vector<Entry> entries = learn_dictionary(selection, can_quote);
  std::filesystem::create_directory(folder);
  Output out(folder / "4.0.dict");
  out << kPreamble;
  for (const Entry& entry : entries) write_entry(entry, out);
  out << kUnknownWord << ": " << kUnknownWordDisjunct << ";\n";
  out.finish();

  for (const char* name : {"4.0.affix", "4.0.regex"}) write_file(folder / name, "");
  for (const char* name : {"4.0.knowledge", "4.0.constituent-knowledge"}) {
    write_file(folder / name, "STARTING_LINK_TYPE_TABLE:\n");
  }
}

}  // namespace sheaf::formats
