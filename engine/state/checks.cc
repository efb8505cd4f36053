#include "engine/state/checks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"

namespace sheaf {
namespace {

// A shift of 1 wraps kNoWord round to 0, so that it is never the highest.
void check_highest(std::span<const WordId> ids, std::size_t vocabulary_size, std::uint32_t shift) {
  const auto check_part = [&](std::span<const WordId> part) {
    std::uint32_t highest = 0;
    for (const WordId id : part) highest = std::max(highest, index_of(id) + shift);
    if (!part.empty() && highest >= shift) check_word(WordId{highest - shift}, vocabulary_size);
  };
  constexpr std::size_t kPart = 1 << 20;
  if (ids.size() <= kPart) return check_part(ids);
  parallel_for((ids.size() + kPart - 1) / kPart, [&](std::size_t i) {
    check_part(ids.subspan(i * kPart, std::min(kPart, ids.size() - i * kPart)));
  });
}

}  // namespace

void check_word(WordId id, std::size_t vocabulary_size) {
  if (index_of(id) >= vocabulary_size) {
    fail(ErrorCode::invalid_argument,
         "there is no word with id {}: the vocabulary has {} entries; get ids by interning words",
         index_of(id), vocabulary_size);
  }
}

void check_words(std::span<const WordId> ids, std::size_t vocabulary_size) {
  check_highest(ids, vocabulary_size, 0);
}

void check_words_or_gaps(std::span<const WordId> ids, std::size_t vocabulary_size) {
  check_highest(ids, vocabulary_size, 1);
}

void check_disjunct_id(DisjunctId id, std::size_t disjunct_count) {
  if (index_of(id) >= disjunct_count) {
    fail(ErrorCode::invalid_argument,
         "there is no disjunct with id {}: the store has {}; get ids by interning disjuncts",
         index_of(id), disjunct_count);
  }
}

void check_disjuncts(std::span<const Disjunct> disjuncts, std::size_t vocabulary_size) {
  for (const Disjunct& disjunct : disjuncts) {
    if (!disjunct.connectors.empty() && disjunct.hash != 0) {
      fail(ErrorCode::invalid_argument,
           "a disjunct has connectors and a hash; give one or the other");
    }
    for (const Connector& connector : disjunct.connectors) {
      check_word(connector.word, vocabulary_size);
      if (connector.side > Side::right) {
        fail(ErrorCode::invalid_argument, "a connector's side must be left or right");
      }
    }
  }
}

void check_lengths(Sentences sentences) {
  const std::size_t total =
      std::accumulate(sentences.lengths.begin(), sentences.lengths.end(), std::size_t{0});
  if (total != sentences.tokens.size()) {
    fail(ErrorCode::invalid_argument,
         "the sentences' lengths add up to {}, but there are {} tokens", total,
         sentences.tokens.size());
  }
}

void check_sentences(Sentences sentences, std::size_t vocabulary_size) {
  check_lengths(sentences);
  check_words(sentences.tokens, vocabulary_size);
}

void check_count(double count) {
  if (count == 0 || (count >= kMinCount && count <= kMaxCount)) return;
  fail(ErrorCode::invalid_argument, "a count is {}, but must be 0 or from {} to {}", count,
       kMinCount, kMaxCount);
}

void check_not_nan(double value, std::string_view name) {
  if (std::isnan(value)) fail(ErrorCode::invalid_argument, "{} is not a number", name);
}

}  // namespace sheaf
