// The host's side of the projective parser, which kernels/parse_projective.cl describes.
#pragma once

#include "engine/stages/parse/parse_plan.h"
#include "engine/stages/parse/word_habits.h"

namespace sheaf {

// The pieces of a batch without their punctuation, and the heads of all its tokens.
struct PieceWords {
  gpu::Buffer<Piece> pieces{};
  gpu::Buffer<std::uint32_t> words{};   // After the substitution map.
  gpu::Buffer<std::uint32_t> places{};  // Each word's position in its sentence.
  gpu::Buffer<std::uint32_t> heads{};   // Final once every wave has had find_heads.
};

class HeadFinder {
 public:
  // For pieces of up to `longest` tokens.
  HeadFinder(gpu::Device& device, Habits habits, double penalty, std::uint32_t longest);

  // `tokens` are as the caller gave them, since a class no longer shows what is punctuation.
  PieceWords gather(const gpu::Buffer<Piece>& pieces, const gpu::Buffer<std::uint32_t>& tokens,
                    const gpu::Column<std::uint32_t>& word_map) const;

  // `work` holds the MI of the wave's words, as the scorer writes it.
  void find_heads(const gpu::Buffer<Piece>& pieces, const PieceWords& words, Wave wave,
                  const gpu::Buffer<double>& work, const gpu::Buffer<Link>& links) const;

 private:
  gpu::Device& device_;
  Habits habits_;
  gpu::Buffer<double> penalties_;  // By distance.
};

}  // namespace sheaf
