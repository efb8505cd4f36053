#include "engine/stages/parse/head_finder.h"

#include "engine/stages/parse/parse_scorer.h"
#include "kernels/parse_projective.cl.h"

namespace sheaf {

HeadFinder::HeadFinder(gpu::Device& device, Habits habits, double penalty, std::uint32_t longest)
    : device_(device),
      habits_(std::move(habits)),
      penalties_(device.upload(distance_penalties(penalty, longest), kParsing)) {}

PieceWords HeadFinder::gather(const gpu::Buffer<Piece>& pieces,
                              const gpu::Buffer<std::uint32_t>& tokens,
                              const gpu::Column<std::uint32_t>& word_map) const {
  const auto by_token = [&] { return device_.allocate<std::uint32_t>(tokens.size(), kParsing); };
  PieceWords words{device_.allocate<Piece>(pieces.size(), kParsing), by_token(), by_token(),
                   by_token()};
  device_.fill_bytes(words.heads, 0xFF);  // For the walls, and the tokens that are in no piece.
  kernels::parse_projective::gather_words(
      device_, pieces.size(), pieces, tokens, habits_.marks, habits_.marks.size(), habits_.wall,
      word_map, word_map.size(), words.pieces, words.words, words.places, words.heads);
  return words;
}

void HeadFinder::find_heads(const gpu::Buffer<Piece>& pieces, const PieceWords& words, Wave wave,
                            const gpu::Buffer<double>& work, const gpu::Buffer<Link>& links) const {
  const gpu::Groups groups{wave.pieces,
                           wave.is_long ? kernels::kLargeGroup : lanes_per_piece(device_)};
  kernels::parse_projective::find_heads(
      device_, groups, words.pieces, wave.start(), work, words.words, words.places, habits_.by_word,
      habits_.by_word.size() - 1, kMiWeight, penalties_, words.heads);
  kernels::parse_projective::write_links(device_, groups, pieces, wave.start(), words.heads, links);
}

}  // namespace sheaf
