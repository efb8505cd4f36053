// Checks of a caller's arguments. Each throws ErrorCode::invalid_argument.
#pragma once

#include "sheaf/types.h"

namespace sheaf {

void check_word(WordId id, std::size_t vocabulary_size);
// So many of the highest ids are marks, which pass: kNoWord is the first.
void check_words(std::span<const WordId> ids, std::size_t vocabulary_size, std::uint32_t marks = 0);
void check_disjunct_id(DisjunctId id, std::size_t disjunct_count);

// That every connector names a word and a side, and that only an opaque disjunct has a hash.
void check_disjuncts(std::span<const Disjunct> disjuncts, std::size_t vocabulary_size);

// That the lengths add up to the number of tokens.
void check_lengths(Sentences sentences);

// That too, and every token.
void check_sentences(Sentences sentences, std::size_t vocabulary_size);

// 0, or from kMinCount to kMaxCount.
void check_count(double count);

// For a threshold or a minimum, by the name that the caller knows.
void check_not_nan(double value, std::string_view name);

}  // namespace sheaf
