#pragma once

#include "base/keys.h"
#include "gpu/device.h"
#include "kernels/shared.h"

namespace sheaf {

// What work on a pool needs to know of its engine.
struct PoolContext {
  gpu::Device& device;
  std::size_t words = 0;  // The size of the vocabulary.
  bool unordered = false;
};

// Pairs have MI and sums on both sides, sections have a sum for each word, and adjacent pairs and a
// plain pool have counts alone.
enum class PoolKind : std::uint8_t { pairs, sections, adjacent_pairs, plain };

constexpr bool has_sums(PoolKind kind) {
  return kind == PoolKind::pairs || kind == PoolKind::sections;
}

using kernels::kDirty, kernels::kUnsavedCount, kernels::kUnsavedMi;

// The rows of one range of keys, in key order. Every count is above 0.
struct Segment {
  Key first = 0;  // No key here is below it, and every key of the segments before is.
  gpu::Column<Key> keys{};
  gpu::Column<double> counts{};
  gpu::Column<double> mi{};           // NaN for a row without MI. May be empty if none has any.
  gpu::Column<std::uint8_t> marks{};  // May be empty if no row has any.
  bool saved = false;                 // No row has an unsaved mark.

  std::size_t size() const { return keys.size(); }
};

// The most rows in a segment.
std::size_t segment_rows(const gpu::Device& device);

// How many changes can be sorted and applied at once within the device's budget.
std::size_t batch_rows(const gpu::Device& device);

// A new MI column of NaNs.
gpu::Buffer<double> without_mi(gpu::Device& device, std::size_t size);

// A segment's marks, without all but the `kept` ones.
gpu::Column<std::uint8_t> marks_among(gpu::Device& device, const Segment& segment,
                                      std::uint8_t kept);

// Adds a segment after the others, split if it is too large or joined to the last if both are
// small.
void append_segment(gpu::Device& device, std::vector<Segment>& segments, const Segment& segment);

// The listed rows of a segment, without their marks.
Segment gather_rows(gpu::Device& device, const Segment& segment,
                    const gpu::Buffer<std::uint32_t>& rows);

}  // namespace sheaf
