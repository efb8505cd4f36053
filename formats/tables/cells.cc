#include "formats/tables/cells.h"

#include <algorithm>

#include "base/scan.h"

namespace sheaf::formats {
namespace {

bool is_formula_behind_apostrophes(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != text.npos && std::string_view("=+-@\t\r").find(text[first]) != text.npos;
}

// Takes one connector off `text`, without its backslashes.
std::string take_connector(std::string_view& text) {
  std::string connector;
  std::size_t at = 0;
  for (; at < text.size() && text[at] != ' '; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    connector += text[at];
  }
  text.remove_prefix(std::min(text.find_first_not_of(' ', at), text.size()));
  return connector;
}

}  // namespace

std::string guard_formula(std::string text) {
  if (text.size() > 1 && is_formula_behind_apostrophes(text)) text.insert(text.begin(), '\'');
  return text;
}

std::string_view unguard_formula(std::string_view cell) {
  return cell.starts_with('\'') && is_formula_behind_apostrophes(cell) ? cell.substr(1) : cell;
}

std::vector<std::string> connector_labels(std::span<const Word> words) {
  std::vector<std::string> labels(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const char c : label_of(words[i])) {
      if (c == ' ' || c == '\\') labels[i] += '\\';
      labels[i] += c;
    }
  }
  return labels;
}

std::string disjunct_text(const Disjunct& disjunct, std::span<const std::string> labels) {
  if (disjunct.connectors.empty()) return fmt::format("#{}", disjunct.hash);
  std::string text;
  for (const Connector& connector : disjunct.connectors) {
    if (!text.empty()) text += ' ';
    text += labels[index_of(connector.word)];
    text += connector.side == Side::left ? '-' : '+';
  }
  return text;
}

Disjunct parse_disjunct(std::string_view text, Sink& sink) {
  const auto hash = to_number<std::uint64_t>(text.starts_with('#') ? text.substr(1) : "");
  if (hash) return {.hash = *hash};
  Disjunct disjunct;
  std::string_view rest = text;
  do {
    std::string label = take_connector(rest);
    if (label.size() < 2 || !(label.ends_with('-') || label.ends_with('+'))) {
      reject("{} is no disjunct; end each connector with - or +, as in 'the- sat+'", excerpt(text));
    }
    const Side side = label.ends_with('-') ? Side::left : Side::right;
    label.pop_back();
    disjunct.connectors.push_back({intern_label(label, sink), side});
  } while (!rest.empty());
  return disjunct;
}

WordId intern_label(std::string_view label, Sink& sink) {
  // Nearly every label is the word itself, and needs no copy.
  if (!begins(label, "class:") && !label.starts_with('\\')) return sink.intern(label, false);
  const Word word = word_of_label(label);
  return sink.intern(word.text, word.is_class);
}

}  // namespace sheaf::formats
