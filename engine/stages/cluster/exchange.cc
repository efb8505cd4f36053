// Classes by exchange: the search for the classes under which the adjacent pairs are likeliest.
//
// A sweep moves each word to the class that is best for it. Sweeps alone soon stick, so the search
// goes from the common words to the rare, and from many classes to few:
//
// 1. The commonest words are dealt at random into more classes than are wanted, and swept. The
//    others wait in one class.
// 2. Rarer words join, each in its best class, and all are swept again.
// 3. The classes whose merging costs least are merged, a few at a time, with sweeps between.
// 4. The remaining words join. All are swept until that gains next to nothing.
//
// A sweep that lowers the likelihood is taken back, and the next moves fewer words at once.

#include <algorithm>
#include <numeric>
#include <random>
#include <tuple>
#include <utility>

#include "base/fail.h"
#include "engine/stages/cluster/bigram_model.h"

namespace sheaf {
namespace {

using kernels::kFirstOpenClass;

constexpr std::size_t kFirstWords = 1000;
constexpr std::size_t kGrowth = 4;  // Of the words that have joined.
constexpr std::size_t kWordsBeforeMerging = 16'000;
constexpr std::size_t kMostSpareClasses = 90;
constexpr std::size_t kSteps = 16;  // Of a sweep, unless one has had to be taken back.
constexpr std::size_t kMostSteps = 1024;

constexpr std::size_t kFirstSweeps = 10;
constexpr std::size_t kSweepsAfterJoining = 2;
constexpr std::size_t kMostLastSweeps = 40;
constexpr double kLeastGainForToken = 1e-4;

class ExchangeSearch {
 public:
  ExchangeSearch(gpu::Device& device, const Neighbours& neighbours, std::size_t count,
                 const Observer& observer)
      : words_(neighbours.size()),
        end_(gpu::u32(kFirstOpenClass + std::min(count, words_))),
        least_gain_(kLeastGainForToken *
                    std::reduce(neighbours.counts.begin(), neighbours.counts.end())),
        observer_(observer),
        model_(device, neighbours,
               std::min(words_, count + std::min(2 * count, kMostSpareClasses))) {}

  Clustering run(std::uint64_t seed) {
    deal(seed);
    improve(kFirstSweeps);
    while (joined_ < std::min(words_, kWordsBeforeMerging)) {
      join_more();
      improve(kSweepsAfterJoining);
    }
    while (model_.end() > end_) {
      merge_cheapest((model_.end() - end_ + 3) / 4);
      improve(1);
    }
    while (joined_ < words_) join_more();
    const double first = model_.likelihood();
    improve(kMostLastSweeps);
    Classes classes = fill_empty_classes();
    for (std::uint32_t& number : classes) number -= kFirstOpenClass;
    return {std::move(classes), sweeps_, first, model_.likelihood()};
  }

 private:
  // No standard algorithm shuffles them, since those differ from one library to the next.
  void deal(std::uint64_t seed) {
    const std::size_t open = model_.end() - kFirstOpenClass;
    joined_ = std::min(words_, std::max(kFirstWords, kGrowth * open));
    Classes classes(words_, kernels::kWaitingClass);
    std::mt19937_64 random(seed);
    for (std::size_t word = 0; word < joined_; ++word) {
      classes[word] = kFirstOpenClass + word % open;
      std::swap(classes[word], classes[random() % (word + 1)]);
    }
    model_.assign(classes, model_.end());
  }

  void sweep(std::size_t first, std::size_t steps) {
    report_progress(observer_, {"clustering", "sweeps", sweeps_++, 0});
    model_.sweep(first, joined_, steps);
  }

  void join_more() { sweep(std::exchange(joined_, std::min(words_, kGrowth * joined_)), kSteps); }

  // Never lowers the likelihood.
  void improve(std::size_t most_sweeps) {
    if (words_ + kFirstOpenClass == model_.end()) return;  // Each word has a class of its own.
    double best = model_.likelihood();
    for (std::size_t i = 0, steps = kSteps; i < most_sweeps; ++i) {
      const Classes before = model_.classes();
      sweep(0, steps);
      const double gain = model_.likelihood() - best;
      if (gain <= 0) {
        if (model_.classes() == before) return;
        model_.assign(before, model_.end());
        if (steps >= std::min(joined_, kMostSteps)) return;
        steps *= 4;
        continue;
      }
      if (gain < least_gain_) return;
      best = model_.likelihood();
    }
  }

  // No class is in two of the merges, since the first changes what the second would cost.
  void merge_cheapest(std::size_t count) {
    std::vector<BigramModel::Merge> merges = model_.weigh_merges();
    std::ranges::sort(merges, {}, [](const auto& m) { return std::tuple(-m.gain, m.a, m.b); });
    Classes into(model_.end());
    std::iota(into.begin(), into.end(), 0);
    std::vector<bool> taken(into.size());
    std::uint32_t end = model_.end();
    for (const auto& [gain, a, b] : merges) {
      if (taken[a] || taken[b]) continue;
      taken[a] = taken[b] = true;
      into[b] = a;
      if (--end + count == into.size()) break;
    }
    // The classes past the new end move into the places that have come free.
    Classes place = into;
    for (std::uint32_t free = 0, last = end; last < into.size(); ++last) {
      if (into[last] != last) continue;
      while (into[free] == free) ++free;
      place[last] = free++;
    }
    Classes classes = model_.classes();
    for (std::uint32_t& number : classes) number = place[into[number]];
    model_.assign(classes, end);
  }

  // Words with the same neighbours can leave a class empty. Each such gets the rarest word that is
  // not alone. Splitting a class never lowers the likelihood.
  Classes fill_empty_classes() {
    Classes classes = model_.classes();
    std::vector<std::size_t> sizes(end_);
    for (const std::uint32_t number : classes) ++sizes[number];
    auto rarest = classes.rbegin();
    for (std::uint32_t number = kFirstOpenClass; number < end_; ++number) {
      if (sizes[number] > 0) continue;
      while (sizes[*rarest] < 2) ++rarest;
      --sizes[std::exchange(*rarest, number)];
      ++sizes[number];
    }
    model_.assign(classes, end_);
    return classes;
  }

  const std::size_t words_;
  const std::uint32_t end_;  // Of the classes that are wanted.
  const double least_gain_;
  const Observer& observer_;
  BigramModel model_;
  std::size_t joined_ = 0;  // The words that have left the waiting class.
  std::uint32_t sweeps_ = 0;
};

}  // namespace

Clustering cluster_by_exchange(gpu::Device& device, const Neighbours& neighbours, std::size_t count,
                               std::uint64_t seed, const Observer& observer) {
  return ExchangeSearch(device, neighbours, count, observer).run(seed);
}

}  // namespace sheaf
