// Counting, MI and the key-value calls, written plainly, to compare an engine with. It stores
// every value. The formula of MI is the library's, which has a test of its own, so bits compare.
#pragma once

#include <cmath>
#include <map>

#include "base/mi.h"
#include "sheaf/engine.h"

namespace sheaf::test {

struct PairModel {
  struct Record {
    double count = 0;
    double mi = kNoMi;
    bool dirty = false;
  };
  struct Sums {
    std::map<WordId, double> left, right;
    double total = 0;
  };

  bool unordered = false;
  Weight weight = Weight::flat;
  std::map<std::pair<WordId, WordId>, Record> pairs{};
  std::map<WordId, double> occurrences{};

  std::pair<WordId, WordId> key(WordId left, WordId right) const {
    return unordered && right < left ? std::pair(right, left) : std::pair(left, right);
  }

  Record get(WordId left, WordId right) const {
    const auto found = pairs.find(key(left, right));
    return found == pairs.end() ? Record{} : found->second;
  }

  void set(WordId left, WordId right, double count, double mi = kNoMi) {
    Record& record = pairs[key(left, right)];
    if (std::isnan(mi)) {
      record.dirty |= record.count != count;
    } else {
      record.mi = mi;
    }
    record.count = count;
    if (count == 0) pairs.erase(key(left, right));
  }

  void add(WordId left, WordId right, double count, double mi = kNoMi) {
    if (count > 0) set(left, right, get(left, right).count + count, mi);
  }

  void count(Sentences sentences, std::uint32_t window) {
    const WordId* words = sentences.tokens.data();
    for (const std::uint32_t length : sentences.lengths) {
      for (std::uint32_t i = 0; i < length; ++i) {
        ++occurrences[words[i]];
        for (std::uint32_t d = 1; d <= window && i + d < length; ++d) {
          if (unordered && words[i] == words[i + d]) continue;
          const std::uint32_t amount = weight == Weight::flat ? 1 : window / d;
          add(words[i], words[i + d], amount);
        }
      }
      words += length;
    }
  }

  Sums sums() const {
    Sums sums;
    for (const auto& [words, record] : pairs) {
      sums.left[words.first] += record.count;
      sums.right[words.second] += record.count;
      sums.total += record.count;
      if (!unordered) continue;
      sums.left[words.second] += record.count;
      sums.right[words.first] += record.count;
    }
    return sums;
  }

  std::size_t compute_mi(MiPass pass) {
    Sums by_word = sums();
    std::size_t computed = 0;
    for (auto& [words, record] : pairs) {
      if (pass == MiPass::dirty && !record.dirty) continue;
      record.mi = mi_of(record.count, by_word.left[words.first], by_word.right[words.second],
                        (unordered ? 2 : 1) * by_word.total);
      record.dirty = false;
      ++computed;
    }
    return computed;
  }

  std::size_t trim(const TrimOptions& options) {
    Sums before = sums();
    const std::size_t removed = std::erase_if(pairs, [&](const auto& pair) {
      return pair.second.count < options.min_count ||
             before.left[pair.first.first] < options.min_word_count ||
             before.right[pair.first.second] < options.min_word_count;
    });
    compute_mi(MiPass::all);
    return removed;
  }
};

}  // namespace sheaf::test
