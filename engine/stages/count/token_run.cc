#include "engine/stages/count/token_run.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "gpu/primitives.h"
#include "kernels/count_by_word.cl.h"

namespace sheaf {
namespace {

constexpr const char* kCountingByWord = "counting";

// Each has a count, a place in a list and a tally for every word.
std::size_t worker_count(const gpu::Device& device, std::size_t words) {
  return device.rows_that_fit(4 * 16 * (words + 1), device.info().compute_units);
}

}  // namespace

bool TokenRun::suits(const PoolContext& context, std::size_t tokens) {
  constexpr std::size_t kLeastTokens = 1024;  // It takes some passes over the vocabulary.
  return !context.device.wide() && tokens >= kLeastTokens &&
         context.words < std::size_t{1} << kernels::kRunWordBits;
}

TokenRun::TokenRun(gpu::Device& device, const Pairing& pairing, std::size_t tokens)
    : pairing_(pairing),
      tokens_(device.allocate<std::uint32_t>(
          std::min(64 * tokens, 4 * batch_rows(device)) + pairing.window, kCountingByWord)) {}

// What is appended comes with up to a window of tokens before it.
std::size_t TokenRun::room() const {
  return tokens_.size() - std::min(tokens_.size(), size_ + pairing_.window);
}

void TokenRun::append(const PoolContext& context, const gpu::Buffer<std::uint32_t>& tokens,
                      std::size_t first, std::size_t size,
                      const gpu::Column<std::uint32_t>& word_map) {
  assert(size <= room());
  const std::size_t counted = std::min<std::size_t>(first, pairing_.window);
  kernels::count_by_word::append_tokens(context.device, counted + size, tokens, first - counted,
                                        counted, word_map, word_map.size(), size_, tokens_);
  size_ += counted + size;
  words_ = std::max(words_, context.words);
}

RunIndex::RunIndex(gpu::Device& device, const TokenRun& run)
    : device_(device),
      run_(run),
      workers_(worker_count(device, run.words_)),
      occurrences_(device.allocate<double>(run.words_, kCountingByWord)),
      firsts_(device.zeros<std::uint32_t>(run.words_ + 1, kCountingByWord)),
      positions_(device.allocate<std::uint32_t>(run.size_, kCountingByWord)) {
  const std::size_t words = run.words_;
  const gpu::Rows parts{run.size_, run.size_ / workers_ + 1};
  const auto tallies = device.zeros<std::uint32_t>(workers_ * words, kCountingByWord);
  const auto counted = device.zeros<std::uint32_t>(words, kCountingByWord);
  kernels::count_by_word::tally_words(device, parts, run.tokens_, words, tallies, counted);
  kernels::count_by_word::sum_tallies(device, words, workers_, tallies, counted, firsts_,
                                      occurrences_);
  gpu::exclusive_scan(device, firsts_);
  kernels::count_by_word::list_positions(device, parts, run.tokens_, words, firsts_, tallies,
                                         positions_);
}

Changes RunIndex::occurrences() const {
  return {gpu::iota(device_, occurrences_.size()), occurrences_};
}

void RunIndex::visit_pairs(const Pairing& pairing, bool unordered,
                           const std::function<void(const Changes&)>& visit) const {
  assert(pairing.window <= run_.pairing_.window);
  const std::size_t words = run_.words_;
  if (words == 0) return;
  const kernels::RunPlan plan{
      gpu::u32(run_.size_), gpu::u32(words),
      pairing.window,       gpu::u32(pairing.weight == Weight::distance),
      gpu::u32(unordered),  gpu::u32(words + words / 64 + words / 4096 + 2)};
  const auto device_plan = device_.upload(std::span(&plan, 1), kCountingByWord);
  const auto scratch = device_.zeros<std::uint64_t>(workers_ * plan.scratch_cells, kCountingByWord);
  const auto lists = device_.allocate<std::uint32_t>(workers_ * (words + 1), kCountingByWord);
  const auto count_rows = [&](std::size_t first, const gpu::Buffer<std::uint32_t>& places,
                              const Changes& pairs) {
    kernels::count_by_word::count_rows(device_, {workers_, 1}, device_plan, first,
                                       first + places.size(), run_.tokens_, firsts_, positions_,
                                       device_.zeros<std::uint32_t>(1, kCountingByWord), scratch,
                                       lists, places, pairs.keys, pairs.amounts);
  };

  const auto device_sizes = device_.allocate<std::uint32_t>(words, kCountingByWord);
  count_rows(0, device_sizes, {});
  const std::vector<std::uint32_t> sizes = device_.download(device_sizes);
  const std::size_t most = batch_rows(device_) / 2;  // But for the piece's last row.
  for (std::size_t word = 0; word < words;) {
    const std::size_t first = word;
    std::vector<std::uint32_t> places;
    std::size_t size = 0;
    for (; word < words && size < most; size += sizes[word++]) places.push_back(size);
    if (size == 0) break;
    const Changes pairs{device_.allocate<Key>(size, kCountingByWord),
                        device_.allocate<double>(size, kCountingByWord)};
    count_rows(first, device_.upload(places, kCountingByWord), pairs);
    visit(pairs);
  }
}

}  // namespace sheaf
