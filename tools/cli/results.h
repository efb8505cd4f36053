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

  // Of these words alone, which spares reading the vocabulary.
  Labels(const View& view, std::vector<WordId> ids);

  std::size_t size() const { return labels_.size(); }
  const std::string& operator[](WordId id) const { return labels_[place_of(id)]; }

  // Its occurrences or, if it came with none, the mean of its two sums.
  double count(WordId id) const { return counts_[place_of(id)]; }

 private:
  void add(std::span<const Word> words);
  std::size_t place_of(WordId id) const;

  std::vector<WordId> ids_;  // Rising. Empty for all words.
  std::vector<std::string> labels_;
  std::vector<double> counts_;
};

// A report as an object, or one of its fields. The rules are members of the object that holds them.
template <class T>
Json json_of(T value) {
  if constexpr (HasFields<T>) {
    Json object = Json::object();
    const auto set = [&](const auto& part, const Field& field) {
      object[std::string(field.keyword)] = json_of(part);
    };
    for_each_field(value, [&]<class Part>(Part& part, const Field& field) {
      if constexpr (std::is_same_v<Part, Rules>) {
        for_each_field(part, set);
      } else {
        set(part, field);
      }
    });
    return object;
  } else if constexpr (HasChoices<T>) {
    return name_of_choice(value);
  } else if constexpr (std::is_same_v<T, Held<T>>) {
    return value;
  } else {
    return value ? json_of(*value) : Json();
  }
}

Json json_of(const Pair& pair, const Labels& labels);

// The flags that would fix these rules.
std::string flags_of(Rules rules);

// "79,794 words, 9,643,254 pairs and 45 classes".
std::string contents_of(const Info& info);

// Prints what a command did, and then what the store holds: as a line, or as the member "store".
void print_change(Session& session, Json json, const std::string& sentence, const Info& info);

// "12 tokens in 3 sentences of 1 input", with what was skipped.
std::string describe(const FileReport& report);

// The id of a word that the user asks about, with a notice if a class has taken its place.
WordId query_word(Session& session, const View& store, std::string_view word);

void notice_split_sentences(Session& session, const FileReport& report);

}  // namespace sheaf::cli
