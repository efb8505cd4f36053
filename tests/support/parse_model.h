// The parsers as their definitions read, on the CPU.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sheaf/grammar.h"

namespace sheaf::test {

using LinkScore = std::function<double(std::uint32_t left, std::uint32_t right)>;

// NaN for a pair that has none.
using PairMi = std::function<double(WordId left, WordId right)>;

// Whether a graph is planar. Only pmfg needs one; tests/support/boost_planarity.h has it.
using PlanarityTest = std::function<bool(std::uint32_t vertices, std::span<const Link>)>;

struct ScoredLink {
  double score;
  Link link;
};

// By falling score, then the shorter, then the one further left.
inline std::vector<ScoredLink> links_in_order(std::uint32_t length, const LinkScore& score) {
  std::vector<ScoredLink> links;
  for (std::uint32_t span = 1; span < length; ++span) {
    for (std::uint32_t left = 0; left + span < length; ++left) {
      links.push_back({score(left, left + span), {left, left + span}});
    }
  }
  std::ranges::stable_sort(links, std::greater(), &ScoredLink::score);
  return links;
}

inline bool crosses_any(Link a, std::span<const Link> others) {
  return std::ranges::any_of(others, [a](Link b) {
    return (a.left < b.left && b.left < a.right && a.right < b.right) ||
           (b.left < a.left && a.left < b.right && b.right < a.right);
  });
}

inline std::vector<Link> model_tree(std::uint32_t length, std::span<const ScoredLink> ordered,
                                    bool may_cross) {
  std::vector<std::uint32_t> component(length);
  std::iota(component.begin(), component.end(), 0);
  std::vector<Link> kept;
  for (const auto& [score, link] : ordered) {
    const std::uint32_t joined = component[link.left];
    const std::uint32_t absorbed = component[link.right];
    if (joined == absorbed || (!may_cross && crosses_any(link, kept))) continue;
    std::ranges::replace(component, absorbed, joined);
    kept.push_back(link);
    if (kept.size() + 1 == length) break;
  }
  return kept;
}

inline std::vector<Link> model_parse(std::uint32_t length, const LinkScore& score_of,
                                     ParseMethod method, const PlanarityTest& is_planar = {}) {
  const std::vector<ScoredLink> ordered = links_in_order(length, score_of);
  std::vector<Link> kept;
  if (method == ParseMethod::pmfg) {
    for (const auto& [score, link] : ordered) {
      kept.push_back(link);
      if (!is_planar(length, kept)) kept.pop_back();
      if (kept.size() + 6 == 3 * length) break;
    }
  } else {
    kept = model_tree(length, ordered, method == ParseMethod::mst);
  }
  if (method == ParseMethod::mpg) {
    for (const auto& [score, link] : ordered) {
      const bool is_new = std::ranges::find(kept, link) == kept.end();
      if (score > 0 && is_new && !crosses_any(link, kept)) kept.push_back(link);
    }
  }
  std::ranges::sort(kept, {}, [](Link link) { return std::pair(link.left, link.right); });
  return kept;
}

// `mi` gets the tokens as they are, kNoWord included, so it has to apply any substitutions itself.
inline Parses model_parses(Sentences sentences, const PairMi& mi, const ParseOptions& options = {},
                           const PlanarityTest& is_planar = {}) {
  const std::uint32_t usual = options.method == ParseMethod::pmfg ? 64 : 256;
  const std::uint32_t most = options.max_length == 0 ? usual : options.max_length;
  Parses parses;
  const WordId* tokens = sentences.tokens.data();
  for (const std::uint32_t length : sentences.lengths) {
    const std::size_t before = parses.links.size();
    for (std::uint32_t first = 0, size = 0; first < length; first += size) {
      const auto score = [&](std::uint32_t left, std::uint32_t right) {
        const double stored = mi(tokens[first + left], tokens[first + right]);
        // Volatile, so that no compiler fuses the product with the difference.
        const volatile double penalty = options.penalty.value_or(1) * std::log2(right - left);
        return (std::isnan(stored) ? options.unseen : stored) - penalty;
      };
      size = std::min(most, length - first);
      for (const Link link : model_parse(size, score, options.method, is_planar)) {
        parses.links.push_back({first + link.left, first + link.right});
      }
    }
    parses.counts.push_back(parses.links.size() - before);
    parses.split_sentences += length > most;
    tokens += length;
  }
  return parses;
}

}  // namespace sheaf::test
