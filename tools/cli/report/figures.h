// The parts of the report's page. Colours and fonts come from the style sheet.
#pragma once

#include "cli/samples.h"

namespace sheaf::cli {

extern const std::string_view kStyleSheet;

// Any text, safe between tags and in a quoted attribute.
std::string html(std::string_view text);

// `words` are the commonest first, all with a count.
std::string rank_frequency_svg(std::span<const Word> words);

// `bins` are `width` wide, begin at `low`, and are not all empty.
std::string histogram_svg(std::span<const std::uint64_t> bins, double low, double width);

// A word of the map. Words of one class have one hue, in degrees.
struct MapWord {
  std::string label{};
  std::string word_class{};  // Empty if it has none.
  double hue = 0;
};

// There is a word for each of the vectors, the commonest first.
std::string map_svg(std::span<const MapWord> words, const DenseVectors& vectors);

// An arc with a head has an arrow at its dependent. The token at `head`, if there is one, stands
// out.
std::string arcs_svg(const SampleParse& parse, std::optional<std::size_t> head = {});

}  // namespace sheaf::cli
