// How a batch of sentences is laid out for the parsers' kernels.
#pragma once

#include "base/keys.h"
#include "gpu/device.h"
#include "kernels/shared.h"
#include "sheaf/grammar.h"

namespace sheaf {

// What an out-of-memory message says that the memory was for.
inline constexpr const char* kParsing = "parsing";

// The most tokens that are parsed as one.
inline constexpr std::uint32_t kMaxPieceLength = 4096;

using kernels::Piece;

// Consecutive pieces that share the work area.
struct Wave {
  std::uint32_t first_piece = 0;
  std::uint32_t first_work = 0;
  std::uint32_t pieces = 0;
  bool is_long = false;  // As in ParseKernel.

  kernels::WaveStart start() const { return make_key(first_work, first_piece); }
};

// A method's kernel on a device, and the room that it needs.
class ParseKernel {
 public:
  ParseKernel(gpu::Device& device, ParseMethod method) : device_(device), method_(method) {}

  // Only mpg can keep fewer links. It then fills up with (0, 0).
  std::size_t most_links(std::size_t length) const;

  // In doubles, for the scores and the state.
  std::size_t work_size(std::size_t length) const;

  // A chart takes the cube of its length, so a warp would keep the whole GPU waiting for a long
  // one. Such pieces have waves of their own, with a large group of lanes for each.
  bool is_long(std::size_t length) const {
    return method_ == ParseMethod::projective && device_.wide() &&
           length > 2 * kernels::kParseLanes;
  }

  // For the greedy methods. HeadFinder runs the projective one.
  void run(const gpu::Buffer<Piece>& pieces, Wave wave, const gpu::Buffer<double>& work,
           const gpu::Buffer<Link>& links) const;

 private:
  gpu::Device& device_;
  ParseMethod method_;
};

// The size of the work-group that takes one piece.
inline std::size_t lanes_per_piece(const gpu::Device& device) {
  return device.wide() ? kernels::kParseLanes : 1;
}

struct ParsePlan {
  gpu::Buffer<std::uint32_t> sentence_starts{};
  gpu::Buffer<std::uint32_t> link_starts{};  // With room for the most links.
  std::size_t links = 0;
  gpu::Buffer<Piece> pieces{};  // Longest first, so that no long one is left to run alone.
  std::vector<Wave> waves{};
  std::size_t work_size = 0;
};

// A wave takes at most `most_work` doubles, unless a single piece needs more.
ParsePlan plan_parses(gpu::Device& device, const ParseKernel& kernel,
                      std::span<const std::uint32_t> lengths, std::uint32_t max_length,
                      std::size_t most_work);

}  // namespace sheaf
