// One table as TSV, CSV or Matrix Market.
#pragma once

#include "formats/input.h"
#include "formats/output.h"
#include "formats/selection.h"
#include "formats/sink.h"

namespace sheaf::formats {

// `format` is tsv or csv.
void write_table(Selection& selection, Table table, Format format, Output& out);

// Finds the separator, the header and, unless the options name it, the table.
void read_table(Input& input, const ImportOptions& options, Sink& sink);

inline constexpr std::string_view kMatrixBanner = "%%MatrixMarket";

// The files that name the rows and columns of NAME.mtx end like this, after NAME.
inline constexpr std::string_view kVocabularySuffix = ".vocab.tsv";
inline constexpr std::string_view kDisjunctsSuffix = ".disjuncts.tsv";

// The comments that say what a matrix holds begin like this.
inline constexpr std::string_view kTableComment = "% sheaf table: ";
inline constexpr std::string_view kUnorderedComment = "% sheaf rule: unordered";

std::filesystem::path companion_of(const std::filesystem::path& matrix, std::string_view suffix);

// Writes the matrix, and its companion files beside it.
void write_matrix(Selection& selection, Table table, const std::filesystem::path& matrix);

// Makes the engine unordered if the matrix came from an unordered store.
void read_matrix(Input& input, const ImportOptions& options, Engine& engine, Sink& sink);

}  // namespace sheaf::formats
