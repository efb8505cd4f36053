#include "engine/stages/parse_plan.h"

#include <algorithm>
#include <numeric>

namespace sheaf {
namespace {

// Calls `visit` with the position and the length of each piece of a sentence.
template <class Visit>
void for_each_piece(std::uint32_t length, std::uint32_t max_length, const Visit& visit) {
  for (std::size_t position = 0; position + 1 < length && max_length > 1; position += max_length) {
    visit(static_cast<std::uint32_t>(position),
          static_cast<std::uint32_t>(std::min<std::size_t>(max_length, length - position)));
  }
}

// For each length, how many pieces are longer.
std::vector<std::uint32_t> count_longer(std::span<const std::uint32_t> lengths,
                                        std::uint32_t max_length) {
  std::vector<std::uint32_t> counts(max_length + 1);
  for (const std::uint32_t length : lengths) {
    for_each_piece(length, max_length, [&](std::uint32_t, std::uint32_t size) { ++counts[size]; });
  }
  std::exclusive_scan(counts.rbegin(), counts.rend(), counts.rbegin(), 0U);
  return counts;
}

}  // namespace

std::size_t ParseKernel::most_links(std::size_t length) const {
  if (length < 3) return length / 2;
  if (method_ == ParseMethod::pmfg) return 3 * length - 6;
  return method_ == ParseMethod::mpg ? 2 * length - 3 : length - 1;
}

// As start_parse and the pmfg kernel lay it out.
std::size_t ParseKernel::work_size(std::size_t length) const {
  const std::size_t arcs = length * (length - 1) / 2;
  const std::size_t greedy = arcs + 4 * length;
  if (method_ != ParseMethod::pmfg) return greedy;
  const std::size_t face_sets = 6 * ((length + 31) / 32) * lanes_per_piece(device_);
  return greedy + face_sets + 8 * length + (arcs + 1) / 2;
}

void ParseKernel::run(const gpu::Buffer<Piece>& pieces, Wave wave, const gpu::Buffer<double>& work,
                      const gpu::Buffer<Link>& links) const {
  constexpr std::array kNames{"parse.mst", "parse.planar", "parse.mpg", "parse_pmfg.pmfg"};
  device_.run_groups(kNames.at(static_cast<std::size_t>(method_)), wave.pieces,
                     lanes_per_piece(device_), pieces, wave.first_piece, work, links);
}

ParsePlan::ParsePlan(const ParseKernel& kernel, std::span<const std::uint32_t> lengths,
                     std::uint32_t max_length, std::size_t most_work)
    : sentence_starts(lengths.size() + 1), link_starts(lengths.size() + 1) {
  std::vector<std::uint32_t> places = count_longer(lengths, max_length);
  pieces.resize(places[0]);
  std::size_t tokens = 0;
  std::size_t links = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    for_each_piece(lengths[i], max_length, [&](std::uint32_t position, std::uint32_t length) {
      pieces[places[length]++] = {length, position, gpu::u32(tokens + position), gpu::u32(links),
                                  0};
      links += kernel.most_links(length);
    });
    tokens += lengths[i];
    sentence_starts[i + 1] = gpu::u32(tokens);
    link_starts[i + 1] = gpu::u32(links);
  }

  std::size_t used = 0;
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    const std::size_t size = kernel.work_size(pieces[i].length);
    if (i == 0 || used + size > most_work) {
      waves.push_back({.first_piece = i});
      used = 0;
    }
    ++waves.back().pieces;
    pieces[i].work = static_cast<std::uint32_t>(used);
    used += size;
    work_size = std::max(work_size, used);
  }
}

}  // namespace sheaf
