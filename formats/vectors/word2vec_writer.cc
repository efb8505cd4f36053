// word2vec's files. Both forms begin with a line "WORDS DIMENSIONS". Each word then has a line of
// its own: the word, a space, and its values as decimals or as floats in little-endian order.

#include <fmt/ranges.h>

#include <bit>
#include <iostream>

#include "base/scan.h"
#include "engine/state/core.h"
#include "formats/vectors/vectors.h"
#include "formats/writing/staged_output.h"

namespace sheaf::formats {
namespace {

bool names_binary_vectors(const std::filesystem::path& output) {
  const std::string extension = ascii_lower(output.extension().native());
  if (extension == ".bin") return true;
  if (extension == ".vec" || extension == ".txt" || extension.empty()) return false;
  fail(ErrorCode::invalid_argument,
       "word vectors are not written as a {} file; name a .vec or .txt file for text, or a .bin "
       "file",
       extension);
}

void write_word2vec(const DenseVectors& vectors, std::span<const std::string> labels, bool binary,
                    Output out) {
  static_assert(std::endian::native == std::endian::little);
  out << fmt::format("{} {}\n", labels.size(), vectors.dimensions);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::span<const float> row = vectors.row(i);
    out << labels[i] << ' ';
    if (binary) {
      out << std::string_view(reinterpret_cast<const char*>(row.data()), row.size_bytes());
    } else {
      out << fmt::format("{}", fmt::join(row, " "));
    }
    out << '\n';
  }
  out.finish();
}

}  // namespace

Report export_word_vectors(const Engine& engine, const VectorExportOptions& options) {
  const bool binary = names_binary_vectors(options.output);
  Report report;
  const auto write = [&](auto& place) {
    const DenseVectors vectors = engine.word_vectors(options.vectors);
    const std::vector<Word> words = engine.words(vectors.words);
    write_word2vec(vectors, labels_without_spaces(words, engine.core().observer()), binary,
                   Output(place));
    report.words = words.size();
  };
  if (is_standard_output(options.output)) {
    write(options.stream != nullptr ? *options.stream : std::cout);
  } else {
    publish_output(options.output, write);
  }
  return report;
}

}  // namespace sheaf::formats
