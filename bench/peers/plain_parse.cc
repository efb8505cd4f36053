// Prim's algorithm for `mst`. For `planar`, Kruskal's over a heap, with a test for crossings in
// constant time. Each core takes blocks of sentences.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/parallel.h"
#include "bench/peers/plain.h"

namespace sheaf::bench {
namespace {

constexpr std::uint32_t kPiece = 256;
constexpr std::size_t kBlockSentences = 4096;

struct Offer {
  double score = -HUGE_VAL;
  Link link{};

  // Of equal scores, the longer link is the worse, and then the one further right.
  bool operator<(const Offer& other) const {
    if (score != other.score) return score < other.score;
    return std::pair(link.right - link.left, link.left) >
           std::pair(other.link.right - other.link.left, other.link.left);
  }
};

class PlainParser {
 public:
  explicit PlainParser(const PlainTable& mi) : mi_(mi) {
    for (std::uint32_t span = 1; span < kPiece; ++span) penalties_[span] = std::log2(span);
  }

  void parse(std::span<const WordId> sentence, ParseMethod method, Parses& parses) {
    const std::size_t before = parses.links.size();
    for (std::uint32_t first = 0; first < sentence.size(); first += kPiece) {
      words_ = sentence.subspan(first, std::min<std::size_t>(kPiece, sentence.size() - first));
      kept_.clear();
      method == ParseMethod::mst ? grow_tree() : join_without_crossing();
      std::ranges::sort(kept_, {}, [](Link link) { return std::pair(link.left, link.right); });
      for (const Link link : kept_) parses.links.push_back({first + link.left, first + link.right});
    }
    parses.counts.push_back(parses.links.size() - before);
  }

 private:
  Offer offer(std::uint32_t a, std::uint32_t b) const {
    const auto [left, right] = std::minmax(a, b);
    return {mi_[make_key(words_[left], words_[right])] - penalties_[right - left], {left, right}};
  }

  void grow_tree() {
    outside_.clear();
    for (std::uint32_t i = 1; i < words_.size(); ++i) outside_.emplace_back(Offer{}, i);
    for (std::uint32_t newest = 0; !outside_.empty(); outside_.pop_back()) {
      for (auto& [best, i] : outside_) best = std::max(best, offer(newest, i));
      const auto by_offer = [](const auto& a, const auto& b) { return a.first < b.first; };
      std::swap(*std::ranges::max_element(outside_, by_offer), outside_.back());
      kept_.push_back(outside_.back().first.link);
      newest = outside_.back().second;
    }
  }

  void join_without_crossing() {
    const auto size = static_cast<std::uint32_t>(words_.size());
    heap_.clear();
    for (std::uint32_t left = 0; left < size; ++left) {
      for (std::uint32_t right = left + 1; right < size; ++right) {
        heap_.push_back(offer(left, right));
      }
      component_[left] = left;
      under_[left] = {0, size};
    }
    for (std::make_heap(heap_.begin(), heap_.end()); kept_.size() + 1 < size; heap_.pop_back()) {
      std::pop_heap(heap_.begin(), heap_.end());
      const auto [left, right] = heap_.back().link;
      const std::uint32_t joined = component_[left];
      const std::uint32_t absorbed = component_[right];
      if (joined == absorbed || right > under_[left].right || left < under_[right].left) continue;
      std::replace(component_.begin(), component_.begin() + size, absorbed, joined);
      for (std::uint32_t i = left + 1; i < right; ++i) {
        under_[i] = {std::max(under_[i].left, left), std::min(under_[i].right, right)};
      }
      kept_.push_back({left, right});
    }
  }

  const PlainTable& mi_;
  std::array<double, kPiece> penalties_{};
  std::span<const WordId> words_;
  std::vector<Link> kept_;
  std::vector<std::pair<Offer, std::uint32_t>> outside_;  // Positions, with their best way in.
  std::vector<Offer> heap_;
  std::array<std::uint32_t, kPiece> component_{};
  std::array<Link, kPiece> under_{};  // The innermost kept arc over each position.
};

}  // namespace

Parses plain_parse(Sentences sentences, const PlainTable& mi, ParseMethod method) {
  const std::span lengths = sentences.lengths;
  std::vector<std::size_t> starts(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), std::size_t{0});
  std::vector<Parses> blocks(lengths.size() / kBlockSentences + 1);
  parallel_for(blocks.size(), [&](std::size_t block) {
    PlainParser parser(mi);
    const std::size_t end = std::min((block + 1) * kBlockSentences, lengths.size());
    for (std::size_t i = block * kBlockSentences; i < end; ++i) {
      parser.parse(sentences.tokens.subspan(starts[i], lengths[i]), method, blocks[block]);
    }
  });
  Parses all;
  all.links.reserve(sentences.tokens.size());
  for (const Parses& block : blocks) {
    all.links.insert(all.links.end(), block.links.begin(), block.links.end());
    all.counts.insert(all.counts.end(), block.counts.begin(), block.counts.end());
  }
  return all;
}

}  // namespace sheaf::bench
