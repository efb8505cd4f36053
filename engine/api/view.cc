#include "sheaf/view.h"

#include <algorithm>

#include "base/fail.h"
#include "base/say.h"
#include "engine/api/source.h"
#include "engine/collocations/collocations.h"
#include "engine/state/checks.h"
#include "engine/state/rules.h"
#include "engine/text/fold.h"

namespace sheaf {
namespace {

constexpr std::string_view kClassPrefix = "class:";

// Runs a read against one state, and returns its result.
template <class Read>
auto held(detail::Source& source, const Read& read) {
  decltype(read()) result;
  source.hold([&] { result = read(); });
  return result;
}
template <class Result>
Result held(detail::Source& source, Result (detail::Source::*read)()) {
  return held(source, [&] { return (source.*read)(); });
}

std::vector<WordId> find_all(detail::Source& source, std::span<const std::string> texts,
                             bool is_class) {
  std::vector<WordId> ids(texts.size());
  source.hold([&] {
    for (std::size_t i = 0; i < texts.size(); ++i) ids[i] = source.find_word(texts[i], is_class);
  });
  return ids;
}

// Whether it would read as a class once its leading backslashes were gone.
bool looks_like_class(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of('\\'), text.size())).starts_with(kClassPrefix);
}

}  // namespace

View::View(std::unique_ptr<detail::Source> source) : source_(std::move(source)) {}
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

detail::Source& View::source() const {
  if (!source_) fail(ErrorCode::closed, "this object has been moved from; use the one it went to");
  return *source_;
}

Info View::info() const { return held(source(), &detail::Source::info); }

Rules View::rules() const { return held(source(), &detail::Source::rules); }

std::vector<Word> View::words() const {
  return held(source(), [&] {
    std::vector<WordId> ids(source().vocabulary_size());
    for (std::uint32_t id = 0; id < ids.size(); ++id) ids[id] = WordId{id};
    return source().words(ids);
  });
}

std::vector<Word> View::words(std::span<const WordId> ids) const {
  return held(source(), [&] {
    check_words(ids, source().vocabulary_size());
    return source().words(ids);
  });
}

std::vector<WordId> View::find_words(std::span<const std::string> texts) const {
  return find_all(source(), texts, false);
}

std::vector<WordId> View::find_classes(std::span<const std::string> names) const {
  return find_all(source(), names, true);
}

std::vector<WordId> View::find_tokens(std::span<const std::string> tokens) const {
  return held(source(), [&] { return find_words(under_case_rule(tokens, source().rules())); });
}

WordId View::lookup(std::string_view query) const {
  return held(source(), [&] {
    const Word word = word_of_label(query);
    const Case letter_case =
        word.is_class ? Case::keep : source().rules().letter_case.value_or(Case::keep);
    // A store may hold tokens as they came, or as the reading of raw text made them.
    for (const auto fold : {fold_case, fold_query}) {
      const WordId id = source().find_word(fold(word.text, letter_case), word.is_class);
      if (id != kNoWord) return id;
    }
    fail(ErrorCode::not_found, "the store has no {} '{}'; {} lists them",
         word.is_class ? "class" : "word", word.text, say::call("words"));
  });
}

std::vector<Pair> View::get_pairs(std::span<const PairKey> keys) const {
  return held(source(), [&] {
    const std::size_t words = source().vocabulary_size();
    const bool unordered = source().rules().unordered.value_or(false);
    std::vector<Key> packed(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      check_word(keys[i].left, words);
      check_word(keys[i].right, words);
      packed[i] = pair_key(keys[i].left, keys[i].right, unordered);
    }
    return source().get_pairs(packed);
  });
}

void View::scan_pairs(const std::function<void(std::span<const Pair>)>& visit,
                      WordRange left_words) const {
  source().hold([&] { source().scan(storage::Table::pairs, KeyRange::of(left_words), visit); });
}

void View::scan_adjacent_pairs(const std::function<void(std::span<const Pair>)>& visit,
                               WordRange left_words) const {
  source().hold([&] {
    require_adjacent_pairs(source().rules(), "this");
    source().scan(storage::Table::adjacent_pairs, KeyRange::of(left_words), visit);
  });
}

std::vector<Pair> View::strongest_pairs(const StrongestOptions& options) const {
  std::vector<Pair> pairs;
  for (const ScoredPair& pair :
       collocations({options.word, Association::mi, options.top, options.min_count})) {
    pairs.push_back({pair.left, pair.right, pair.count, pair.mi});
  }
  return pairs;
}

std::vector<ScoredPair> View::collocations(const CollocationOptions& options) const {
  return held(source(), [&] { return find_collocations(source(), options); });
}

std::vector<Disjunct> View::disjuncts(std::span<const DisjunctId> ids) const {
  return held(source(), [&] {
    const std::size_t count = source().disjunct_count();
    for (const DisjunctId id : ids) check_disjunct_id(id, count);
    return source().disjuncts(ids);
  });
}

std::vector<DisjunctId> View::find_disjuncts(std::span<const Disjunct> disjuncts) const {
  return held(source(), [&] {
    check_disjuncts(disjuncts, source().vocabulary_size());
    return source().find_disjuncts(disjuncts);
  });
}

std::vector<double> View::get_sections(std::span<const SectionKey> keys) const {
  return held(source(), [&] {
    const std::size_t words = source().vocabulary_size();
    const std::size_t disjuncts = source().disjunct_count();
    std::vector<Key> packed(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      check_word(keys[i].word, words);
      check_disjunct_id(keys[i].disjunct, disjuncts);
      packed[i] = make_key(keys[i].word, keys[i].disjunct);
    }
    return source().get_sections(packed);
  });
}

void View::scan_sections(const std::function<void(std::span<const Section>)>& visit,
                         WordRange words) const {
  source().hold([&] { source().scan(storage::Table::sections, KeyRange::of(words), visit); });
}

std::vector<Membership> View::memberships() const {
  return held(source(), &detail::Source::memberships);
}

std::vector<WordId> View::substitution_map() const {
  return held(source(), [&] {
    std::vector<WordId> map = source().substitution_map();
    while (map.size() < source().vocabulary_size()) map.push_back(WordId(map.size()));
    return map;
  });
}

std::vector<Input> View::inputs() const { return held(source(), &detail::Source::inputs); }

std::string View::learner_state() const { return held(source(), &detail::Source::learner_state); }

std::string label_of(const Word& word) {
  if (word.is_class) return std::string(kClassPrefix) + word.text;
  return looks_like_class(word.text) ? '\\' + word.text : word.text;
}

Word word_of_label(std::string_view label) {
  if (label.starts_with(kClassPrefix))
    return {std::string(label.substr(kClassPrefix.size())), true};
  return {std::string(label.substr(looks_like_class(label) ? 1 : 0))};
}

}  // namespace sheaf
