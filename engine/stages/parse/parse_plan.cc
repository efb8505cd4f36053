#include "engine/stages/parse/parse_plan.h"

#include <algorithm>

#include "gpu/primitives.h"
#include "kernels/parse.cl.h"
#include "kernels/parse_plan.cl.h"
#include "kernels/parse_pmfg.cl.h"

namespace sheaf {
namespace {

using kernels::LengthGroup;

std::vector<std::size_t> count_pieces_by_length(std::span<const std::uint32_t> lengths,
                                                std::uint32_t max_length) {
  std::vector<std::size_t> counts(max_length + 1);
  for (const std::uint32_t length : lengths) {
    if (length > max_length) counts[max_length] += length / max_length;
    ++counts[length > max_length ? length % max_length : length];
  }
  return counts;
}

// Sets the plan's waves and sizes, which follow from the counts alone.
std::vector<LengthGroup> lay_out(const ParseKernel& kernel, std::span<const std::size_t> counts,
                                 std::size_t most_work, ParsePlan& plan) {
  std::vector<LengthGroup> groups(counts.size());
  std::uint32_t next_piece = 0;
  std::uint32_t next_work = 0;
  std::size_t used = most_work;
  for (std::size_t length = counts.size() - 1; length > 1; --length) {
    const std::size_t work = kernel.work_size(length);
    groups[length] = {gpu::u32(kernel.most_links(length)), gpu::u32(work), next_piece, next_work,
                      0};
    plan.links += counts[length] * groups[length].links;
    for (std::size_t left = counts[length]; left > 0;) {
      if (used + work > most_work || plan.waves.back().is_long != kernel.is_long(length)) {
        plan.waves.push_back({next_piece, next_work, 0, kernel.is_long(length)});
        used = 0;
      }
      const std::size_t taken = std::clamp<std::size_t>((most_work - used) / work, 1, left);
      plan.waves.back().pieces += taken;
      next_piece += taken;
      next_work += taken * work;
      used += taken * work;
      left -= taken;
      plan.work_size = std::max(plan.work_size, used);
    }
  }
  return groups;
}

}  // namespace

std::size_t ParseKernel::most_links(std::size_t length) const {
  if (length < 3) return length / 2;
  if (method_ == ParseMethod::pmfg) return 3 * length - 6;
  return method_ == ParseMethod::mpg ? 2 * length - 3 : length - 1;
}

// As start_parse, lay_out_chart and the pmfg kernel lay it out.
std::size_t ParseKernel::work_size(std::size_t length) const {
  const std::size_t arcs = length * (length - 1) / 2;
  if (method_ == ParseMethod::projective) return 5 * arcs + 7 * length + 6 * kernels::kNarrowCells;
  const std::size_t greedy = arcs + 4 * length;
  if (method_ != ParseMethod::pmfg) return greedy;
  const std::size_t face_sets =
      kernels::kFaceSets * ((length + 31) / 32) * lanes_per_piece(device_);
  return greedy + face_sets + 8 * length + (arcs + 1) / 2;
}

void ParseKernel::run(const gpu::Buffer<Piece>& pieces, Wave wave, const gpu::Buffer<double>& work,
                      const gpu::Buffer<Link>& links) const {
  constexpr std::array kByMethod{kernels::parse::mst, kernels::parse::planar, kernels::parse::mpg,
                                 kernels::parse_pmfg::pmfg};
  kByMethod.at(static_cast<std::size_t>(method_))(device_, {wave.pieces, lanes_per_piece(device_)},
                                                  pieces, wave.start(), work, links);
}

ParsePlan plan_parses(gpu::Device& device, const ParseKernel& kernel,
                      std::span<const std::uint32_t> lengths, std::uint32_t max_length,
                      std::size_t most_work) {
  ParsePlan plan;
  const auto counts = count_pieces_by_length(lengths, max_length);
  const auto groups = device.upload(lay_out(kernel, counts, most_work, plan), kParsing);

  plan.sentence_starts = device.zeros<std::uint32_t>(lengths.size() + 1, kParsing);
  device.write(plan.sentence_starts, 0, lengths);
  gpu::exclusive_scan(device, plan.sentence_starts);
  plan.link_starts = device.allocate<std::uint32_t>(lengths.size() + 1, kParsing);
  kernels::parse_plan::count_links(device, plan.link_starts.size(), plan.sentence_starts,
                                   max_length, groups, plan.link_starts);
  gpu::exclusive_scan(device, plan.link_starts);
  if (plan.waves.empty()) return plan;

  const Wave last = plan.waves.back();
  plan.pieces = device.allocate<Piece>(last.first_piece + last.pieces, kParsing);
  kernels::parse_plan::place_pieces(device, lengths.size(), plan.sentence_starts, plan.link_starts,
                                    max_length, groups, plan.pieces);
  return plan;
}

}  // namespace sheaf
