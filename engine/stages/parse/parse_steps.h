// A CPU can take minutes over what a GPU parses at once, and a launch cannot be interrupted. So on
// a CPU, parsing goes in steps of some tenths of a second, between which a caller can stop it.
#pragma once

#include "base/fail.h"
#include "engine/stages/parse/parser.h"

namespace sheaf {

// How much of one step a sentence takes. On a GPU that is nothing.
class StepShare {
 public:
  StepShare(const gpu::Device& device, const ParseOptions& options)
      : piece_(piece_length(options)) {
    // Time grows with a sentence's length times that of its pieces. A core does about this much of
    // that in a fifth of a second.
    const double effort = options.method == ParseMethod::pmfg ? 1e6 : 8e6;
    if (!device.wide()) per_effort_ = 1 / (effort * std::max(device.info().compute_units, 1U));
  }

  double operator()(std::uint32_t length) const {
    return per_effort_ * length * std::min(length, piece_);
  }

  // So many tokens are at most one step, however long their sentences are.
  std::size_t tokens_in_a_step() const {
    return per_effort_ > 0 ? static_cast<std::size_t>(1 / (per_effort_ * piece_)) : SIZE_MAX;
  }

 private:
  std::uint32_t piece_;
  double per_effort_ = 0;
};

// Visits the sentences a step at a time, and reports progress between steps. A step ends with the
// sentence that fills it. The caller has checked the lengths.
template <class Visit>
void in_parse_steps(const Workspace& space, Sentences sentences, const ParseOptions& options,
                    const Visit& visit) {
  if (space.device.wide()) return visit(sentences);
  const StepShare share(space.device, options);
  const std::size_t total = sentences.lengths.size();
  for (Sentences rest = sentences;;) {
    std::size_t count = 0;
    std::size_t tokens = 0;
    for (double filled = 0; filled < 1 && count < rest.lengths.size(); ++count) {
      filled += share(rest.lengths[count]);
      tokens += rest.lengths[count];
    }
    visit(Sentences{rest.tokens.first(tokens), rest.lengths.first(count)});
    rest = {rest.tokens.subspan(tokens), rest.lengths.subspan(count)};
    if (rest.lengths.empty()) return;
    report_progress(space.observer, {"parsing", "sentences", total - rest.lengths.size(), total});
  }
}

}  // namespace sheaf
