#include "cli/stop_words.h"

#include <algorithm>

namespace sheaf::cli {
namespace {

void add_parts_of(std::string_view token, std::vector<std::string>& words) {
  while (!token.empty()) {
    std::string_view part = token.substr(0, token.find_first_of(",;\"[]"));
    token.remove_prefix(std::min(part.size() + 1, token.size()));
    if (part.size() > 2 && part.starts_with('\'') && part.ends_with('\'')) {
      part = part.substr(1, part.size() - 2);
    }
    if (!part.empty()) words.emplace_back(part);
  }
}

}  // namespace

std::vector<std::string> read_stop_words(const View& store, const Paths& lists,
                                         const std::string& encoding) {
  std::vector<std::string> tokens;
  tokenize_files(lists, {.tokenized = true, .encoding = encoding}, [&](auto line) {
    if (line.size() > 1 && line[0].starts_with('#')) return;
    tokens.insert(tokens.end(), line.begin(),
                  line.size() > 1 ? std::ranges::find(line, "|") : line.end());
  });

  // A token that the store has, such as `1,000`, is one word.
  const std::vector<WordId> ids = store.find_words(tokens);
  std::vector<std::string> words;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (ids[i] == kNoWord) {
      add_parts_of(tokens[i], words);
    } else {
      words.push_back(tokens[i]);
    }
  }
  return words;
}

}  // namespace sheaf::cli
