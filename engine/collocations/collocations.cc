// Lists the best pairs by an association measure, in one pass over a Source. So it works on a
// Reader, and needs memory only for the vocabulary and the list.
//
// 1. `PairMargins` has each word's sums, and whether the filters leave it out. For one word's
// pairs, it
//    reads only that word's partners.
// 2. Each pair that passes is scored and offered to `BestPairs`.

#include "engine/collocations/collocations.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "base/fail.h"
#include "engine/collocations/association.h"
#include "engine/state/checks.h"
#include "engine/state/rules.h"
#include "engine/text/fold.h"
#include "engine/text/unicode.h"

namespace sheaf {
namespace {

// The best pairs of those that reach a least count. That count is the highest of `steps`, which
// rise, that any pair has reached.
class BestPairs {
 public:
  BestPairs(std::size_t top, std::vector<double> steps) : top_(top), steps_(std::move(steps)) {}

  double least_count() const { return steps_[step_]; }

  void offer(const ScoredPair& pair) {
    assert(pair.count >= least_count());
    for (; step_ + 1 < steps_.size() && pair.count >= steps_[step_ + 1]; ++step_) heap_.clear();
    if (heap_.size() == top_) {
      if (!is_better(pair, heap_.front())) return;
      std::ranges::pop_heap(heap_, is_better);
      heap_.pop_back();
    }
    heap_.push_back(pair);
    std::ranges::push_heap(heap_, is_better);
  }

  std::vector<ScoredPair> take() {
    std::ranges::sort_heap(heap_, is_better);
    return std::move(heap_);
  }

 private:
  static bool is_better(const ScoredPair& a, const ScoredPair& b) {
    return std::tie(b.score, b.count, a.left, a.right) <
           std::tie(a.score, a.count, b.left, b.right);
  }

  const std::size_t top_;
  const std::vector<double> steps_;
  std::size_t step_ = 0;
  std::vector<ScoredPair> heap_;  // With the worst on top.
};

std::vector<double> least_counts(const CollocationOptions& options) {
  if (options.min_count) return {*options.min_count};
  if (options.by == Association::mi) return {0};
  return {0, 2, 5};
}

// By word id.
struct PairMargins {
  explicit PairMargins(std::size_t words) : left(words), right(words), left_out(words) {}

  std::vector<double> left, right;
  std::vector<bool> left_out;
  double total = 0;
};

class CollocationSearch {
 public:
  CollocationSearch(detail::Source& source, const CollocationOptions& options)
      : source_(source),
        options_(options),
        filters_(options.by != Association::mi),
        margins_(source.vocabulary_size()),
        best_(options.top, least_counts(options)) {}

  // A list is written for any text, so most stores lack some of its words.
  void leave_out(std::span<const std::string> stop_words) {
    const Case letter_case = source_.rules().letter_case.value_or(Case::keep);
    for (const std::string& label : stop_words) {
      const Word word = word_of_label(label);
      for (const auto fold : {fold_case, fold_query}) {
        const std::string text = fold(word.text, word.is_class ? Case::keep : letter_case);
        const WordId id = source_.find_word(text, word.is_class);
        if (id != kNoWord) margins_.left_out[index_of(id)] = true;
      }
    }
  }

  std::vector<ScoredPair> among_all_pairs() {
    read_margins(std::vector<bool>(margins_.left.size(), true));
    scan([&](const Pair& pair) { consider(pair); });
    return best_.take();
  }

  std::vector<ScoredPair> among_pairs_of(WordId word) {
    std::vector<Pair> pairs;
    std::vector<bool> is_met(margins_.left.size());
    scan([&](const Pair& pair) {
      if (pair.left != word && pair.right != word) return;
      pairs.push_back(pair);
      is_met[index_of(pair.left)] = is_met[index_of(pair.right)] = true;
    });
    read_margins(is_met);
    margins_.left_out[index_of(word)] = false;  // Whoever asks for it wants it.
    for (const Pair& pair : pairs) consider(pair);
    return best_.take();
  }

 private:
  template <class Visit>
  void scan(const Visit& visit) {
    const auto each = [&](std::span<const Pair> pairs) { std::ranges::for_each(pairs, visit); };
    if (options_.adjacent) {
      source_.scan<Pair>(storage::Table::adjacent_pairs, {}, each);
    } else {
      source_.scan_pairs_for_ranking(options_.word, each);
    }
  }

  void read_margins(const std::vector<bool>& wanted) {
    if (filters_) read_words(wanted);
    if (options_.adjacent) add_up_adjacent_pairs();
  }

  void read_words(const std::vector<bool>& wanted) {
    std::vector<WordId> ids;
    for (std::uint32_t id = 0; id < wanted.size(); ++id) {
      if (wanted[id]) ids.push_back(WordId{id});
    }
    const std::vector<Word> words = source_.words(ids);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const std::uint32_t id = index_of(ids[i]);
      margins_.left[id] = words[i].left_sum;
      margins_.right[id] = words[i].right_sum;
      if (!options_.punctuation && !words[i].is_class && text::is_punctuation(words[i].text)) {
        margins_.left_out[id] = true;
      }
    }
    // An unordered store is a symmetric matrix that holds each pair twice.
    const Info info = source_.info();
    margins_.total = info.observations * (info.rules.unordered == true ? 2 : 1);
  }

  // Their sums are not stored.
  void add_up_adjacent_pairs() {
    std::ranges::fill(margins_.left, 0);
    std::ranges::fill(margins_.right, 0);
    margins_.total = 0;
    scan([&](const Pair& pair) {
      margins_.left[index_of(pair.left)] += pair.count;
      margins_.right[index_of(pair.right)] += pair.count;
      margins_.total += pair.count;
    });
  }

  void consider(const Pair& pair) {
    if (pair.count < best_.least_count()) return;
    const std::uint32_t left = index_of(pair.left), right = index_of(pair.right);
    if (margins_.left_out[left] || margins_.left_out[right] || (filters_ && left == right)) return;
    const Contingency table{pair.count, margins_.left[left], margins_.right[right], margins_.total};
    const double mi = options_.adjacent ? association_of(Association::mi, table) : pair.mi;
    const double score = options_.by == Association::mi ? mi : association_of(options_.by, table);
    best_.offer({pair.left, pair.right, pair.count, mi, score});
  }

  detail::Source& source_;
  const CollocationOptions& options_;
  const bool filters_;  // Whether punctuation and a word with itself are left out.
  PairMargins margins_;
  BestPairs best_;
};

}  // namespace

std::vector<ScoredPair> find_collocations(detail::Source& source,
                                          const CollocationOptions& options) {
  if (options.by > Association::count) {
    fail(ErrorCode::invalid_argument, "pairs are ranked by logdice, loglik, npmi, t, mi or count");
  }
  check_not_nan(options.min_count.value_or(0), "the least count");
  if (options.word != kNoWord) check_word(options.word, source.vocabulary_size());
  if (options.adjacent) require_adjacent_pairs(source.rules(), "this ranking");
  if (options.top == 0) return {};

  CollocationSearch search(source, options);
  search.leave_out(options.stop);
  return options.word == kNoWord ? search.among_all_pairs() : search.among_pairs_of(options.word);
}

}  // namespace sheaf
