// Parsing links the words of each sentence by their scores. For a batch of sentences:
//
// 1. The plan cuts sentences that are too long into pieces, orders the pieces by length, and deals
//    them into waves that each fill one work area (parse_plan.h).
// 2. The scorer writes the score of every possible link of a wave (parse_scorer.h).
// 3. One work-group for each piece keeps the links that the method allows (kernels/parse*.cl), or
//    finds the best projective tree (head_finder.h).
#pragma once

#include <functional>

#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// Some consecutive sentences with their links. An empty sentence keeps its place.
struct DeviceParses {
  gpu::Buffer<std::uint32_t> tokens;           // After the substitution map; NO_WORD is allowed.
  gpu::Buffer<std::uint32_t> sentence_starts;  // One more than there are sentences.
  gpu::Buffer<std::uint32_t> link_starts;      // The same.
  // Positions within the sentence, left < right, ordered by left and then right.
  gpu::Buffer<Link> links;
  gpu::Buffer<std::uint32_t> heads{};  // As in Parses.
};

// The most tokens that are parsed as one.
inline std::uint32_t piece_length(const ParseOptions& options) {
  if (options.max_length != 0) return options.max_length;
  return options.method == ParseMethod::pmfg ? 64 : 256;
}

// The options with the method and the penalty that they mean in a store with these rules. Throws
// ErrorCode::invalid_argument, or ErrorCode::not_ready if the method needs adjacent pairs.
ParseOptions resolve_parse_options(ParseOptions options, const Rules& rules);

// Checks the sentences, and parses them in order, in batches of whole sentences that fit the
// device's budget. Returns how many sentences went in pieces. The options are resolved.
std::uint64_t parse_on_device(const Workspace& space, Sentences sentences,
                              const ParseOptions& options,
                              const std::function<void(const DeviceParses&)>& visit);

// The same, with the links brought to the host.
Parses parse_sentences(const Workspace& space, Sentences sentences, const ParseOptions& options);

// One sentence, from a square matrix of scores.
std::vector<Link> parse_matrix(gpu::Device& device, std::span<const double> scores,
                               std::uint32_t length, ParseMethod method);

}  // namespace sheaf
