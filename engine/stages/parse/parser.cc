#include "engine/stages/parse/parser.h"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"
#include "base/pieces.h"
#include "base/say.h"
#include "engine/stages/parse/head_finder.h"
#include "engine/stages/parse/parse_scorer.h"
#include "engine/stages/parse/parse_steps.h"
#include "engine/state/checks.h"
#include "engine/state/rules.h"
#include "gpu/primitives.h"
#include "kernels/parse.cl.h"
#include "kernels/parse_score.cl.h"

namespace sheaf {
namespace {

constexpr std::size_t kDoublesForPiece = divide_up(sizeof(Piece), sizeof(double));

// Any penalty up to this has a finite product with a distance's logarithm.
constexpr double kMaxPenalty = 1e300;

// What the lengths of a call's sentences come to.
struct Survey {
  std::uint32_t longest_piece = 1;
  std::uint64_t possible_links = 0;
  std::uint64_t split_sentences = 0;
};

Survey survey_of(std::span<const std::uint32_t> lengths, const ParseOptions& options) {
  const std::uint32_t max_length = piece_length(options);
  Survey survey;
  for (const std::uint32_t length : lengths) {
    const std::uint32_t piece = std::min(length, max_length);
    survey.longest_piece = std::max(survey.longest_piece, piece);
    survey.possible_links += std::uint64_t{length} * piece / 2;
    survey.split_sentences += length > max_length;
  }
  if (survey.longest_piece > kMaxPieceLength) {
    fail(ErrorCode::invalid_argument,
         "{} tokens of a sentence would be parsed as one, but the limit is {}; set {} to that or "
         "less",
         survey.longest_piece, kMaxPieceLength, say::option("max_length"));
  }
  return survey;
}

// Takes sentences of up to `most` tokens off the front, and at least one. Empty ones count as one.
Sentences take_batch(Sentences& rest, std::size_t most) {
  std::size_t count = 1;
  std::size_t tokens = rest.lengths[0];
  while (count < std::min(rest.lengths.size(), most) && tokens + rest.lengths[count] <= most) {
    tokens += rest.lengths[count++];
  }
  const Sentences batch{rest.tokens.first(tokens), rest.lengths.first(count)};
  rest = {rest.tokens.subspan(tokens), rest.lengths.subspan(count)};
  return batch;
}

DeviceParses parse_batch(const Workspace& space, Sentences batch, const ParseOptions& options,
                         std::uint32_t longest_piece, const LinkScorer& scorer,
                         const std::optional<HeadFinder>& finder) {
  gpu::Device& device = space.device;
  const ParseKernel kernel(device, options.method);
  const auto tokens = device.upload(batch.tokens, kParsing).as<std::uint32_t>();
  const ParsePlan plan =
      plan_parses(device, kernel, batch.lengths, longest_piece, scorer.most_work());
  DeviceParses parses{tokens, plan.sentence_starts, plan.link_starts,
                      device.allocate<Link>(gpu::u32(plan.links), kParsing)};
  const auto map = space.word_map(options.map_words);
  const PieceWords words = finder ? finder->gather(plan.pieces, tokens, map) : PieceWords{};
  parses.heads = words.heads;
  if (!map.empty()) {
    kernels::parse_score::map_tokens(device, parses.tokens.size(), map, map.size(), parses.tokens);
  }

  const auto work = device.allocate<double>(plan.work_size, kParsing);
  for (const Wave wave : plan.waves) {
    if (finder) {
      scorer.score(words.pieces, wave, words.words, work);
      finder->find_heads(plan.pieces, words, wave, work, parses.links);
    } else {
      scorer.score(plan.pieces, wave, parses.tokens, work);
      kernel.run(plan.pieces, wave, work, parses.links);
    }
  }
  return parses;
}

void close_gaps(gpu::Device& device, DeviceParses& parses) {
  const std::size_t room = parses.links.size();
  const auto places = device.allocate<std::uint32_t>(room + 1, kParsing);
  kernels::parse::flag_links(device, places.size(), parses.links, places);
  gpu::exclusive_scan(device, places);
  const auto packed = device.allocate<Link>(device.read(places, room), kParsing);
  kernels::parse::pack_links(device, room, parses.links, places, packed);
  parses.links = packed;
  parses.link_starts = gpu::gather(device, places, parses.link_starts, kParsing);
}

// First touching the pages of a large result takes one core longer than a GPU takes to parse.
void resize_on_all_cores(std::vector<Link>& links, std::size_t size) {
  constexpr std::size_t kPage = 4 << 10;
  constexpr std::size_t kHugePage = 2 << 20;
  if (size > links.capacity()) links.reserve(std::max(size, 2 * links.size()));
  void* start = links.data() + links.size();
  std::size_t bytes = (size - links.size()) * sizeof(Link);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
    parallel_for(bytes / kHugePage, [&](std::size_t i) {
      volatile char* const pages = static_cast<char*>(start) + i * kHugePage;
      for (std::size_t at = 0; at < kHugePage; at += kPage) pages[at] = 0;
    });
  }
  links.resize(size);
}

void append_parses(gpu::Device& device, const DeviceParses& batch, Parses& parses) {
  const std::size_t links = parses.links.size();
  const std::size_t sentences = parses.counts.size();
  {
    const gpu::Profiler::Step step(device.profiler(), "make room for parses");
    resize_on_all_cores(parses.links, links + batch.links.size());
    parses.counts.resize(sentences + batch.link_starts.size() - 1);
  }
  const auto counts = std::span(parses.counts).subspan(sentences);
  device.read(batch.links, 0, std::span(parses.links).subspan(links));
  device.read(batch.link_starts, 1, counts);
  std::adjacent_difference(counts.begin(), counts.end(), counts.begin());
  parses.heads.resize(parses.heads.size() + batch.heads.size());
  device.read(batch.heads, 0, std::span(parses.heads).last(batch.heads.size()));
}

void check_matrix(std::span<const double> scores, std::size_t length) {
  if (scores.size() != length * length) {
    fail(ErrorCode::invalid_argument, "a sentence of {} tokens needs {} scores, but there are {}",
         length, length * length, scores.size());
  }
  if (length > kMaxPieceLength) {
    fail(ErrorCode::invalid_argument,
         "the sentence has {} tokens, but the limit is {}; parse it in pieces", length,
         kMaxPieceLength);
  }
  for (std::size_t left = 0; left < length; ++left) {
    for (std::size_t right = left + 1; right < length; ++right) {
      if (!std::isnan(scores[left * length + right])) continue;
      fail(ErrorCode::invalid_argument,
           "the score in row {}, column {} is not a number (NaN); use -infinity for the worst link",
           left, right);
    }
  }
}

// One piece and then its scores, so that a single upload carries both.
std::vector<double> pack_matrix(std::span<const double> scores, std::uint32_t length) {
  const Piece piece{length, 0, 0, 0, kDoublesForPiece};
  std::vector<double> packed(piece.work);
  std::memcpy(packed.data(), &piece, sizeof piece);
  for (std::size_t span = 1; span < length; ++span) {
    for (std::size_t left = 0; left + span < length; ++left) {
      packed.push_back(scores[left * length + left + span]);
    }
  }
  return packed;
}

void check_method(ParseMethod method) {
  if (method <= ParseMethod::automatic) return;
  fail(ErrorCode::invalid_argument,
       "a parse method is mst, planar, mpg, pmfg, projective or automatic");
}

}  // namespace

ParseOptions resolve_parse_options(ParseOptions options, const Rules& rules) {
  check_method(options.method);
  if (options.method == ParseMethod::automatic) {
    options.method = keeps_adjacent_pairs(rules) ? ParseMethod::projective : ParseMethod::planar;
  }
  const bool projective = options.method == ParseMethod::projective;
  const double penalty = options.penalty.value_or(projective ? 2 : 1);
  options.penalty = penalty;
  check_not_nan(options.unseen, "the MI for unseen pairs");
  check_not_nan(penalty, "the penalty");
  if (std::abs(penalty) > kMaxPenalty) {
    fail(ErrorCode::invalid_argument, "the penalty is {}, but must be from {} to {}", penalty,
         -kMaxPenalty, kMaxPenalty);
  }
  if (projective) require_adjacent_pairs(rules, "a projective parse");
  return options;
}

std::uint64_t parse_on_device(const Workspace& space, Sentences sentences,
                              const ParseOptions& options,
                              const std::function<void(const DeviceParses&)>& visit) {
  check_lengths(sentences);
  check_words(sentences.tokens, space.vocabulary.size(), /*marks=*/2);  // And kUnknownPunctuation.
  const Survey survey = survey_of(sentences.lengths, options);

  // The projective parser weighs MI before it takes the penalty off.
  std::optional<HeadFinder> finder;
  if (options.method == ParseMethod::projective) {
    finder.emplace(space.device, habits_of(space), options.penalty.value(), survey.longest_piece);
  }
  const LinkScorer scorer(space, finder ? 0 : options.penalty.value(), options.unseen,
                          survey.longest_piece, survey.possible_links, sentences.tokens,
                          options.map_words);
  while (!sentences.lengths.empty()) {
    const Sentences batch = take_batch(sentences, batch_rows(space.device));
    DeviceParses parses = parse_batch(space, batch, options, survey.longest_piece, scorer, finder);
    if (options.method == ParseMethod::mpg) close_gaps(space.device, parses);
    visit(parses);
  }
  return survey.split_sentences;
}

Parses parse_sentences(const Workspace& space, Sentences sentences, const ParseOptions& options) {
  Parses parses;
  check_lengths(sentences);
  in_parse_steps(space, sentences, options, [&](Sentences step) {
    parses.split_sentences += parse_on_device(space, step, options, [&](const auto& batch) {
      append_parses(space.device, batch, parses);
    });
  });
  return parses;
}

std::vector<Link> parse_matrix(gpu::Device& device, std::span<const double> scores,
                               std::uint32_t length, ParseMethod method) {
  check_method(method);
  if (method == ParseMethod::automatic) method = ParseMethod::planar;
  check_matrix(scores, length);
  if (length < 2) return {};

  const ParseKernel kernel(device, method);
  const std::vector<double> packed = pack_matrix(scores, length);
  const auto work = device.allocate<double>(kDoublesForPiece + kernel.work_size(length), kParsing);
  const auto found = device.allocate<Link>(kernel.most_links(length), kParsing);
  device.write(work, 0, std::span(packed));
  if (method == ParseMethod::projective) {
    const auto piece = device.slice(work.as<Piece>(), 0, 1, kParsing);
    // Unknown words have no habits, so the scores alone decide.
    const HeadFinder finder(device, {.by_word = device.zeros<kernels::WordHabits>(1, kParsing)}, 0,
                            length);
    const auto tokens = device.upload(std::vector(length, index_of(kNoWord)), kParsing);
    finder.find_heads(piece, finder.gather(piece, tokens, {}),
                      {.pieces = 1, .is_long = kernel.is_long(length)}, work, found);
  } else {
    kernel.run(work.as<Piece>(), {.pieces = 1}, work, found);
  }
  std::vector<Link> links = device.download(found);
  std::erase(links, Link{});
  return links;
}

}  // namespace sheaf
