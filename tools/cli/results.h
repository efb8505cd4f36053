// Results that several commands print, as text and as JSON.
#pragma once

#include "cli/session.h"
#include "cli/text.h"
#include "sheaf/formats.h"

namespace sheaf::cli {

// The words of a store as tables show them.
class Labels {
 public:
  explicit Labels(const View& view);

  const std::string& operator[](WordId id) const { return labels_[index_of(id)]; }
  double count(WordId id) const { return counts_[index_of(id)]; }

 private:
  std::vector<std::string> labels_;
  std::vector<double> counts_;
};

Json json_of(const Info& info);
Json json_of(const FileReport& report);
Json json_of(const formats::Report& report);
Json json_of(const Pair& pair, const Labels& labels);

// The flags that would fix these rules.
std::string flags_of(const Rules& rules);

// "79,794 words, 9,643,254 pairs and 45 classes".
std::string contents_of(const Info& info);

// Prints what a command did, and then what the store holds: as a line, or as the member "store".
void print_change(Session& session, Json json, const std::string& sentence, const Info& info);

// "12 tokens in 3 sentences of 1 input", with what was skipped.
std::string describe(const FileReport& report);

Table table_of(std::span<const Pair> pairs, const Labels& labels);

// The id of a word that the user asks about, with a notice if a class has taken its place.
WordId query_word(Session& session, const View& store, std::string_view word);

void notice_split_sentences(Session& session, const FileReport& report);

}  // namespace sheaf::cli
