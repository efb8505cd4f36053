#include "engine/stages/cluster/bigram_model.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/pieces.h"
#include "kernels/exchange.cl.h"

namespace sheaf {
namespace {

using kernels::kEdgeClass;
using kernels::kFirstOpenClass;
using kernels::kNarrowCells;
using kernels::kWaitingClass;

constexpr std::size_t kMostWordsAtOnce = 8192;

std::size_t lanes_per_word(const gpu::Device& device) {
  return device.wide() ? kernels::kLargeGroup : 1;
}

}  // namespace

BigramModel::BigramModel(gpu::Device& device, const Neighbours& neighbours,
                         std::size_t open_classes)
    : device_(device),
      neighbours_(neighbours),
      end_(gpu::u32(kFirstOpenClass + open_classes)),
      stride_(round_up(end_, kNarrowCells)),
      words_at_once_(device.rows_that_fit(kernels::kExchangeScratchLines * stride_ * sizeof(double),
                                          std::min(neighbours.size(), kMostWordsAtOnce))),
      word_counts_(device.upload(neighbours.counts, kExchanging)),
      pairs_(device.zeros<std::uint64_t>(stride_ * stride_, kExchanging)),
      scratch_(device.allocate<std::uint64_t>(
          words_at_once_ * kernels::kExchangeScratchLines * stride_, kExchanging)),
      line_counts_(device.allocate<double>(lines() * stride_, kExchanging)),
      line_terms_(device.allocate<double>(lines() * stride_, kExchanging)) {
  Classes classes(neighbours.size(), kWaitingClass);
  classes.push_back(kEdgeClass);
  classes_ = device.upload(classes, kExchanging);
  chosen_ = device.upload(classes, kExchanging);

  const auto set = [&](std::size_t left, std::size_t right, double count) {
    const auto whole = static_cast<std::uint64_t>(count);
    device.write(pairs_, left * stride_ + right, std::span(&whole, 1));
  };
  const double tokens = std::reduce(neighbours.counts.begin(), neighbours.counts.end());
  set(kEdgeClass, kWaitingClass, neighbours.sentences);
  set(kWaitingClass, kEdgeClass, neighbours.sentences);
  set(kWaitingClass, kWaitingClass, tokens - neighbours.sentences);
  move(0, 1, 0);
}

Classes BigramModel::classes() const {
  Classes classes(neighbours_.size());
  device_.read(classes_, 0, std::span(classes));
  return classes;
}

// Each pair of classes is on two lines. The first line has the totals.
double BigramModel::likelihood() const {
  std::vector<double> terms(lines() * stride_);
  device_.read(line_terms_, 0, std::span(terms));
  const auto line = [&](std::size_t index) { return terms.data() + index * stride_; };
  return std::accumulate(line(2), line(lines()), 0.0) / 2 -
         2 * std::accumulate(line(0), line(1), 0.0);
}

void BigramModel::assign(const Classes& classes, std::uint32_t end) {
  assert(classes.size() == neighbours_.size() && end <= end_ && std::ranges::max(classes) < end);
  device_.write(chosen_, 0, std::span(classes));
  end_ = end;
  move(0, 1, classes.size());
}

void BigramModel::sweep(std::size_t first, std::size_t last, std::size_t steps) {
  for (std::size_t word = first; word < std::min(first + steps, last); ++word) {
    const std::size_t count = divide_up(last - word, steps);
    for (std::size_t done = 0; done < count; done += words_at_once_) {
      kernels::exchange::choose_classes(
          device_, {std::min(count - done, words_at_once_), lanes_per_word(device_)},
          word + done * steps, steps, neighbours_.starts, neighbours_.lists, neighbours_.times,
          word_counts_, classes_, end_, line_counts_, line_terms_, stride_, scratch_, chosen_);
    }
    move(word, steps, count);
  }
}

std::vector<BigramModel::Merge> BigramModel::weigh_merges() const {
  const auto weighed = device_.zeros<double>(end_ * stride_, kExchanging);
  kernels::exchange::weigh_merges(device_, {end_, lanes_per_word(device_)}, end_, line_counts_,
                                  line_terms_, stride_, weighed);
  const std::vector<double> gains = device_.download(weighed);
  std::vector<Merge> merges;
  for (std::uint32_t a = kFirstOpenClass; a < end_; ++a) {
    for (std::uint32_t b = a + 1; b < end_; ++b) merges.push_back({gains[a * stride_ + b], a, b});
  }
  return merges;
}

void BigramModel::move(std::size_t first, std::size_t spacing, std::size_t count) {
  kernels::exchange::move_pairs(device_, {count, lanes_per_word(device_)}, first, spacing,
                                neighbours_.starts, neighbours_.lists, neighbours_.times, classes_,
                                chosen_, stride_, pairs_);
  kernels::exchange::move_words(device_, count, first, spacing, chosen_, classes_);
  kernels::exchange::fill_lines(device_, lines() * stride_ / (device_.wide() ? 1 : kNarrowCells),
                                pairs_, stride_, line_counts_, line_terms_);
}

}  // namespace sheaf
