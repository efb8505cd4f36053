// What the writer and the reader of Matrix Market share.
#pragma once

#include "formats/registry.h"

namespace sheaf::formats {

inline constexpr std::string_view kMatrixBanner = "%%MatrixMarket";

// The files that name the rows and columns of NAME.mtx end like this, after NAME.
inline constexpr std::string_view kVocabularySuffix = ".vocab.tsv";
inline constexpr std::string_view kDisjunctsSuffix = ".disjuncts.tsv";

// The comments that say what a matrix holds begin like this.
inline constexpr std::string_view kTableComment = "% sheaf table: ";
inline constexpr std::string_view kUnorderedComment = "% sheaf rule: unordered";
// Followed by the row and the column of one membership.
inline constexpr std::string_view kSenseComment = "% sheaf sense: ";

std::filesystem::path companion_of(const std::filesystem::path& matrix, std::string_view suffix);

// Those that are there.
Paths companions_of_matrix(const std::filesystem::path& matrix);

// Whether a file only names the rows or columns of a matrix beside it.
bool is_matrix_companion(std::string_view name);

// Whether text that begins like this is a matrix.
bool is_matrix(std::string_view head);

}  // namespace sheaf::formats
