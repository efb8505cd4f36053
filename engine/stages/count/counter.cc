#include "engine/stages/count/counter.h"

#include <algorithm>

#include "base/fail.h"
#include "engine/stages/count/count_tokens.h"
#include "engine/state/checks.h"
#include "engine/state/pending.h"
#include "engine/state/rules.h"

namespace sheaf {
namespace {

constexpr std::size_t kMostGatheredTokens = 1 << 22;

// Fixes the rules that counting needs, unless `take` throws.
void count_by_rules(detail::Core& core, const CountOptions& options,
                    const std::function<void(Counter&, const Pairing&)>& take) {
  Pending& pending = core.pending();
  if (pending.pair_changes.replaces()) pending.pair_changes.flush(core);

  Rules rules = core.facts().rules;
  rules.weight = rules.weight.value_or(Weight::flat);
  rules.unordered = rules.unordered.value_or(false);
  if (options.window == 0) rules.window = rules.window.value_or(kDefaultWindow);
  take(pending.counter,
       {options.window == 0 ? *rules.window : options.window, *rules.weight, options.map_words});
  core.facts().rules = rules;
}

}  // namespace

void Counter::gather(detail::Core& core, Sentences sentences, const Pairing& pairing) {
  if (sentences.tokens.size() > kMostGatheredTokens) {
    return core.transact([&] { count(core, sentences, pairing); });
  }
  check_words(sentences.tokens, core.vocabulary().size());
  if (pairing != pairing_ || tokens_.size() + sentences.tokens.size() > kMostGatheredTokens) {
    count_gathered(core);
  }
  pairing_ = pairing;
  lengths_.insert(lengths_.end(), sentences.lengths.begin(), sentences.lengths.end());
  tokens_.insert(tokens_.end(), sentences.tokens.begin(), sentences.tokens.end());
}

void Counter::count(detail::Core& core, Sentences sentences, const Pairing& pairing,
                    std::size_t done) {
  if (done == 0 && sentences.tokens.size() < kMostGatheredTokens / 64) {
    return gather(core, sentences, pairing);
  }
  feed(core, sentences, pairing, done);
}

void Counter::flush(detail::Core& core) {
  if (empty()) return;
  count_gathered(core);
  if (table_) empty_table(core);
  accumulator_.flush(core.context(), core.unflushed_pools().pairs);
  least_slot_bits_ = 0;
}

void Counter::count_gathered(detail::Core& core) {
  feed(core, {tokens_, lengths_}, pairing_, counted_);
  tokens_.clear();
  lengths_.clear();
  counted_ = 0;
}

void Counter::feed(detail::Core& core, Sentences sentences, const Pairing& pairing,
                   std::size_t& done) {
  const std::size_t total = sentences.tokens.size();
  TokenUploader uploader(sentences);
  while (done < total) {
    const PoolContext context = core.context();
    const std::size_t first = done - std::min<std::size_t>(done, pairing.window);
    const std::size_t last = std::min(total, done + batch_rows(context.device));
    const auto tokens = uploader.upload(context, first, last);
    while (done < last) {
      const std::size_t size = std::min(last - done, make_room(core, total - done, pairing.window));
      table_->count(context, tokens, done - first, size, pairing, core.word_map(pairing.map_words));
      done += size;
    }
  }
}

std::size_t Counter::make_room(detail::Core& core, std::size_t tokens, std::uint32_t window) {
  gpu::Device& device = core.device();
  if (table_) {
    if (const std::size_t room = table_->room(device, tokens * window); room >= window) {
      return room / window;
    }
    least_slot_bits_ = table_->slot_bits() + 2;
    empty_table(core);
  }
  const auto bits_for = [](std::size_t slots) { return std::uint32_t(std::bit_width(slots)); };
  const std::uint32_t wanted = std::max(least_slot_bits_, bits_for(2 * tokens * window));
  const std::uint32_t needed = bits_for(8 * window);
  table_.emplace(device, std::max(needed, std::min(wanted, CountTable::most_slot_bits(device))));
  return table_->room(device, 0) / window;
}

void Counter::empty_table(detail::Core& core) {
  const PoolContext context = core.context();
  Pools& pools = core.unflushed_pools();
  Pool word_counts = pools.word_counts;
  word_counts.apply(context, table_->occurrences(context.device));
  accumulator_.add(context, table_->pairs(context), pools.pairs);
  pools.word_counts = std::move(word_counts);
  table_.reset();
}

void count_in_transaction(detail::Core& core, Sentences sentences, const CountOptions& options,
                          std::size_t done) {
  count_by_rules(core, options, [&](Counter& counter, const Pairing& pairing) {
    counter.count(core, sentences, pairing, done);
  });
}

void Engine::count(Sentences sentences, const CountOptions& options) {
  const auto lock = core().lock();
  check_lengths(sentences);
  if (options.window != 0) check_rules({.window = options.window});
  if (sentences.tokens.empty()) return;
  count_by_rules(core(), options, [&](Counter& counter, const Pairing& pairing) {
    counter.gather(core(), sentences, pairing);
  });
}

}  // namespace sheaf
