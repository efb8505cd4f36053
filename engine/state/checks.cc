#include "engine/state/checks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.h"
#include "base/pieces.h"

namespace sheaf {

void check_word(WordId id, std::size_t vocabulary_size) {
  if (index_of(id) >= vocabulary_size) {
    fail(ErrorCode::invalid_argument,
         "there is no word with id {}: the vocabulary has {} entries; get ids by interning words",
         index_of(id), vocabulary_size);
  }
}

// The marks wrap round to the lowest numbers, so that one maximum finds any id that is too high.
void check_words(std::span<const WordId> ids, std::size_t vocabulary_size, std::uint32_t marks) {
  const auto check_piece = [&](std::size_t first, std::size_t size) {
    std::uint32_t highest = 0;
    for (const WordId id : ids.subspan(first, size))
      highest = std::max(highest, index_of(id) + marks);
    if (size > 0 && highest >= marks) check_word(WordId{highest - marks}, vocabulary_size);
  };
  constexpr std::size_t kPiece = 1 << 20;
  ids.size() <= kPiece ? check_piece(0, ids.size())
                       : for_each_piece(ids.size(), kPiece, check_piece);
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
