// The calls of Engine that run a stage. Each says whether it reads or changes, and hands over.

#include <algorithm>

#include "base/fail.h"
#include "engine/inputs/overlap.h"
#include "engine/stages/cluster/cluster.h"
#include "engine/stages/dense_vectors/dense_vectors.h"
#include "engine/stages/mi/mi.h"
#include "engine/stages/parse/parse_steps.h"
#include "engine/stages/sections/section_links.h"
#include "engine/stages/senses/vote.h"
#include "engine/stages/similar/similar.h"
#include "engine/stages/substitute/substitution.h"
#include "engine/stages/trim/trim.h"
#include "engine/state/checks.h"
#include "engine/state/core.h"
#include "engine/state/rules.h"

namespace sheaf {

void Engine::count(Sentences sentences, const CountOptions& options) {
  check_lengths(sentences);
  if (options.window != 0) check_rules({.window = options.window});
  core().change([&] {
    if (!sentences.tokens.empty()) core().buffer_for_last_step().count(sentences, options);
  });
}

std::uint64_t Engine::compute_mi(MiPass pass) {
  if (pass > MiPass::none) fail(ErrorCode::invalid_argument, "an MI pass is all, dirty or none");
  return core().change([&]() -> std::uint64_t {
    if (pass == MiPass::none) return 0;
    if (pass == MiPass::all) return compute_all_mi(core().workspace());
    return compute_dirty_mi(core().workspace_to_read(Needs::pairs));
  });
}

Histogram Engine::mi_histogram(const HistogramOptions& options) const {
  return core().read([&] { return histogram_of_mi(core().workspace(), options); });
}

std::uint64_t Engine::count_pairs(const PairFilter& filter) const {
  return core().read([&] { return count_matching_pairs(core().workspace(), filter); });
}

std::vector<Pair> Engine::filter_pairs(const PairFilter& filter) const {
  return core().read([&] { return list_matching_pairs(core().workspace(), filter); });
}

std::vector<double> Engine::mi_of(std::span<const double> counts, std::span<const double> left_sums,
                                  std::span<const double> right_sums, double total) const {
  return core().read(
      [&] { return mi_of_arrays(core().device(), counts, left_sums, right_sums, total); });
}

TrimReport Engine::trim_pairs(const TrimOptions& options) {
  return core().change([&] {
    const Workspace space = core().workspace();
    const TrimReport report = trim_pool(space.context(), space.pools.pairs, options);
    if (report.removed > 0) space.metadata.ledger.note_trimmed_pairs();
    compute_all_mi(space);
    return report;
  });
}

TrimReport Engine::trim_sections(const TrimOptions& options) {
  return core().change([&] {
    const Workspace space = core().workspace();
    return trim_pool(space.context(), space.pools.sections, options);
  });
}

Parses Engine::parse(Sentences sentences, const ParseOptions& options) const {
  return core().read([&] {
    const ParseOptions resolved = resolve_parse_options(options, core().rules());
    return parse_sentences(core().prepare_to_parse(resolved.method), sentences, resolved);
  });
}

std::vector<Link> Engine::parse_scores(std::span<const double> scores, std::uint32_t length,
                                       ParseMethod method) const {
  return core().read([&] { return parse_matrix(core().device(), scores, length, method); });
}

std::uint64_t Engine::count_sections(Sentences sentences, const ParseOptions& options) {
  return core().change([&]() -> std::uint64_t {
    const Rules rules = core().rules();
    const ParseOptions parser = resolve_parse_options(
        keeps_adjacent_pairs(rules) ? inputs::with_method_of(core().metadata().ledger, options)
                                    : options,
        rules);
    check_sentences(sentences, core().vocabulary().size());
    in_parse_steps(core().prepare_to_parse(parser.method), sentences, parser, [&](Sentences step) {
      const bool is_all = step.lengths.size() == sentences.lengths.size();
      (is_all ? core().buffer_for_last_step() : core().buffer())
          .count_sections(step, {}, {true, parser});
    });
    return std::ranges::count_if(
        sentences.lengths, [most = piece_length(parser)](auto length) { return length > most; });
  });
}

void Engine::count_linked_sections(Sentences sentences, Links links, const CountOptions& options) {
  core().change([&] {
    check_sentences(sentences, core().vocabulary().size());
    std::vector<Link> copy;
    core().buffer_for_last_step().count_sections(sentences, checked_links(sentences, links, copy),
                                                 {false, {.map_words = options.map_words}});
  });
}

std::vector<Similarity> Engine::similar(const SimilarOptions& options) const {
  return core().read([&] { return find_similar(core().workspace(), options); });
}

std::vector<RowSimilarity> Engine::dense_cosine(DenseMatrix matrix,
                                                const DenseOptions& options) const {
  return core().read(
      [&] { return find_similar_rows(core().device(), matrix, options, core().observer()); });
}

DenseVectors Engine::word_vectors(const DenseVectorOptions& options) const {
  return core().read([&] { return find_dense_vectors(core().workspace(), options); });
}

ClusterReport Engine::cluster(const ClusterOptions& options) {
  return core().change([&] { return cluster_words(core().workspace(), options); });
}

void Engine::set_memberships(std::span<const Membership> memberships) {
  core().change([&] { assign_classes(core().vocabulary(), memberships, core().metadata()); });
}

VoteReport Engine::vote(std::span<const WordId> members) {
  return core().change([&] { return merge_by_vote(core().workspace(), members).report; });
}

SubstitutionReport Engine::substitute() {
  return core().change([&] { return substitute_classes(core().workspace()); });
}

}  // namespace sheaf
