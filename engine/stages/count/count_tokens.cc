#include "engine/stages/count/count_tokens.h"

#include <numeric>

#include "engine/state/checks.h"
#include "gpu/primitives.h"
#include "kernels/count.cl.h"

namespace sheaf {

gpu::Buffer<std::uint32_t> TokenUploader::upload(const PoolContext& context, std::size_t first,
                                                 std::size_t last) {
  gpu::Device& device = context.device;
  const auto ids = sentences_.tokens.subspan(first, last - first);
  auto tokens = device.upload(ids, "tokens").as<std::uint32_t>();
  const auto unknown = device.zeros<std::uint32_t>(1, "tokens");
  kernels::count::find_unknown(device, {ids.size(), device.chunk()}, tokens, context.words,
                               unknown);

  place_ = advance(place_, first, sentences_.lengths.size());
  for (Place from = place_, to; from.token < last; from = to) {
    to = advance(from, last, batch_rows(device));
    const auto starts = device.upload(
        sentences_.lengths.subspan(from.sentence, to.sentence - from.sentence), "tokens");
    gpu::exclusive_scan(device, starts);
    kernels::count::mark_starts(device, starts.size(), starts, from.token - first, tokens);
  }
  if (device.read(unknown, 0) != 0) check_words(ids, context.words, /*marks=*/1);
  return tokens;
}

TokenUploader::Place TokenUploader::advance(Place from, std::size_t token, std::size_t most) const {
  constexpr std::size_t kStride = 256;  // Summed with vector instructions.
  const std::uint32_t* lengths = sentences_.lengths.data();
  const std::size_t end = std::min(from.sentence + most, sentences_.lengths.size());
  for (; from.sentence + kStride <= end; from.sentence += kStride) {
    const std::size_t next =
        std::accumulate(lengths + from.sentence, lengths + from.sentence + kStride, from.token);
    if (next >= token) break;
    from.token = next;
  }
  while (from.sentence < end && from.token < token) from.token += lengths[from.sentence++];
  return from;
}

}  // namespace sheaf
