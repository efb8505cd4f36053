#include "cli/showcase.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace sheaf::cli {
namespace {

constexpr std::size_t kCompany = 10;        // Collocates or similar words.
constexpr std::uint32_t kCandidates = 200;  // For those, before rare and function words go.

// Similar words are sought among so many of the commonest, which a reader will know.
constexpr std::size_t kKnownWords = 5000;

// Judging a class takes a question to the device, so only the largest are judged.
constexpr std::size_t kJudgedClasses = 48;

// As `sheaf similar` finds them, but over pairs if the sections are behind the counts.
class SimilarWords {
 public:
  SimilarWords(const Engine& engine, const Labels& labels, double known_count, Console& console)
      : engine_(engine), labels_(labels), known_count_(known_count), console_(console) {
    if (engine.info().sections_stale) vectors_.over = Features::pairs;
  }

  // Those that have a count of at most `most`.
  std::vector<WordId> of(WordId word, double most = HUGE_VAL) {
    if (!has_vectors_) return {};
    std::vector<WordId> words;
    try {
      const auto results = engine_.similar({.vectors = vectors_, .word = word, .top = kCandidates});
      has_vectors_ = !results.empty();  // The engine has said why, and once is enough.
      for (const Similarity& result : results) {
        const double count = labels_.count(result.b);
        if (words.size() < kCompany && count >= known_count_ && count <= most &&
            is_word(labels_[result.b])) {
          words.push_back(result.b);
        }
      }
    } catch (const Error& error) {
      if (error.code() != ErrorCode::out_of_memory) throw;
      console_.notice(
          "Similar words are not shown, since the words' vectors do not fit the device.");
      has_vectors_ = false;
    }
    return words;
  }

 private:
  const Engine& engine_;
  const Labels& labels_;
  const double known_count_;
  Console& console_;
  VectorOptions vectors_{.min_count = 0};
  bool has_vectors_ = true;
};

// Those that have a count of at most `most`.
std::vector<WordId> collocates_of(const View& store, const Labels& labels, WordId word,
                                  double most) {
  std::vector<WordId> partners;
  for (const ScoredPair& pair : store.collocations({.word = word, .top = kCandidates})) {
    const WordId partner = pair.left == word ? pair.right : pair.left;
    if (partners.size() < kCompany && labels.count(partner) <= most &&
        std::ranges::count(partners, partner) == 0) {
      partners.push_back(partner);
    }
  }
  return partners;
}

// Function words make up half of a text, and small classes. So these are the commonest words past
// that half, one from each of the largest classes. Words without a class fill up the rest.
std::vector<WordId> content_words(std::span<const WordId> commonest, const Labels& labels,
                                  std::span<const WordClass> largest_first, std::size_t count) {
  const std::span<const WordId> candidates = commonest.subspan(function_words(commonest, labels));
  const std::set<WordId> wanted(candidates.begin(), candidates.end());
  std::vector<WordId> chosen;
  const auto choose = [&](WordId word) {
    if (chosen.size() < count && std::ranges::count(chosen, word) == 0) chosen.push_back(word);
  };
  for (const WordClass& word_class :
       largest_first.first(std::min(largest_first.size(), 2 * count))) {
    const auto found = std::ranges::find_if(word_class.members,
                                            [&](WordId word) { return wanted.contains(word); });
    if (found != word_class.members.end()) choose(*found);
  }
  std::ranges::for_each(candidates, choose);
  return chosen;
}

// A class is clear if the words most like its commonest member are in it too: its words then share
// their meaning as well as their place in a sentence.
void put_clearest_first(std::vector<WordClass>& classes, SimilarWords& similar) {
  std::map<WordId, std::ptrdiff_t> agreeing;
  for (const auto& [id, members] :
       std::span(classes).first(std::min(classes.size(), kJudgedClasses))) {
    agreeing[id] = std::ranges::count_if(
        similar.of(members.front()),
        [&all = members](WordId word) { return std::ranges::find(all, word) != all.end(); });
  }
  std::ranges::stable_sort(classes, std::greater{}, [&](auto& item) { return agreeing[item.id]; });
}

}  // namespace

Showcase showcase_of(const Engine& engine, const Labels& labels, std::size_t words,
                     Console& console) {
  Showcase showcase{.classes = classes_of(engine, labels)};
  const std::vector<WordId> commonest = commonest_words(labels, kKnownWords);
  if (commonest.empty() || engine.info().pairs == 0) return showcase;

  SimilarWords similar(engine, labels, labels.count(commonest.back()), console);
  const double content_count = labels.count(commonest[function_words(commonest, labels)]);
  for (const WordId word : content_words(commonest, labels, showcase.classes, words)) {
    std::vector<WordId> collocates = collocates_of(engine, labels, word, content_count);
    if (!collocates.empty())
      showcase.words.push_back({word, std::move(collocates), similar.of(word, content_count)});
  }
  put_clearest_first(showcase.classes, similar);
  return showcase;
}

}  // namespace sheaf::cli
