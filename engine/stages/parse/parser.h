// Parsing on the device, for the stages that build on it.
#pragma once

#include <functional>

#include "engine/state/core.h"

namespace sheaf {

// Some consecutive sentences with their links. An empty sentence keeps its place.
struct DeviceParses {
  gpu::Buffer<std::uint32_t> tokens;           // After the substitution map; NO_WORD is allowed.
  gpu::Buffer<std::uint32_t> sentence_starts;  // One more than there are sentences.
  gpu::Buffer<std::uint32_t> link_starts;      // The same.
  // Positions within the sentence, left < right, ordered by left and then right.
  gpu::Buffer<Link> links;
};

// The most tokens that are parsed as one.
inline std::uint32_t piece_length(const ParseOptions& options) {
  if (options.max_length != 0) return options.max_length;
  return options.method == ParseMethod::pmfg ? 64 : 256;
}

// Throws ErrorCode::invalid_argument.
void check_parse_options(const ParseOptions& options);

// Throws ErrorCode::not_ready unless some pair has MI. Cheap.
void check_ready_to_parse(detail::Core& core);

// Makes both checks and checks the sentences. Then parses them in order, in batches of whole
// sentences that fit the device's budget. Returns how many sentences went in pieces.
std::uint64_t parse_on_device(detail::Core& core, Sentences sentences, const ParseOptions& options,
                              const std::function<void(const DeviceParses&)>& visit);

}  // namespace sheaf
