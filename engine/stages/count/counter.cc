#include "engine/stages/count/counter.h"

#include <algorithm>
#include <cassert>

#include "engine/stages/append.h"
#include "engine/stages/count/count_tokens.h"

namespace sheaf {
namespace {

// A table of this size costs next to nothing to clear and to list, and takes a thousand tokens.
constexpr std::uint32_t kSmallSlotBits = 13;

}  // namespace

void Counter::gather(Sentences sentences, const Pairing& pairing) {
  assert(can_gather(sentences, pairing));
  append_together(Addition{tokens_, sentences.tokens}, Addition{lengths_, sentences.lengths});
  pairing_ = pairing;
}

void Counter::flush(const Workspace& space) {
  count_gathered(space);
  if (table_) empty_table(space);
  if (run_) empty_run(space);
  accumulator_.flush(space.context(), space.pools.pairs);
  least_slot_bits_ = 0;
  adjacent_.flush(space);
}

// Emptying the table of the words' counts would take a pass over the vocabulary.
void Counter::flush_pairs(const Workspace& space) {
  count_gathered(space);
  if (!table_ || table_->slot_bits() > kSmallSlotBits || run_ || !accumulator_.empty())
    return flush(space);
  if (!table_->has_pairs()) return;
  const PoolContext context = space.context();
  StoredPool pairs = space.pools.pairs;
  pairs.apply_as_recent(context, table_->pairs(context));
  table_->clear_pairs(space.device);
  space.pools.pairs = std::move(pairs);
}

void Counter::count_gathered(const Workspace& space) {
  count(space, {tokens_, lengths_}, pairing_, counted_);
  tokens_.clear();
  lengths_.clear();
  counted_ = 0;
}

void Counter::count(const Workspace& space, Sentences sentences, const Pairing& pairing,
                    std::size_t& done) {
  const std::size_t total = sentences.tokens.size();
  // A run gives the adjacent pairs too, so it must not get tokens that their table has had.
  const bool in_run = TokenRun::suits(space.context(), total) && adjacent_lead_ == 0;
  TokenUploader uploader(sentences);
  while (done < total) {
    const PoolContext context = space.context();
    const std::size_t first = done - std::min<std::size_t>(done, pairing.window);
    const std::size_t last = std::min(total, done + batch_rows(context.device));
    const auto tokens = uploader.upload(context, first, last);
    while (in_run && done < last) {
      done += add_to_run(space, tokens, done - first, total - done, pairing);
    }
    while (pairing.adjacent && done + adjacent_lead_ < last) {
      adjacent_lead_ +=
          adjacent_.count(space, tokens, done + adjacent_lead_ - first, pairing.map_words);
    }
    while (done < last) {
      const std::size_t size = add_to_table(space, tokens, done - first, total - done, pairing);
      done += size;
      if (pairing.adjacent) adjacent_lead_ -= size;
    }
  }
}

void Counter::count_on_device(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                              const Pairing& pairing) {
  for (std::size_t done = 0; pairing.adjacent && done < tokens.size();) {
    done += adjacent_.count(space, tokens, done, pairing.map_words);
  }
  for (std::size_t done = 0; done < tokens.size();) {
    done += add_to_table(space, tokens, done, tokens.size() - done, pairing);
  }
}

std::size_t Counter::add_to_table(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                                  std::size_t first, std::size_t to_come, const Pairing& pairing) {
  const std::size_t size =
      std::min(tokens.size() - first, make_room(space, to_come, pairing.window));
  table_->count(space.context(), tokens, first, size, pairing, space.word_map(pairing.map_words));
  return size;
}

std::size_t Counter::add_to_run(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                                std::size_t first, std::size_t to_come, const Pairing& pairing) {
  if (run_ && (run_->room() == 0 || run_->pairing() != pairing)) {
    to_come += run_->size();
    empty_run(space);
  }
  if (!run_) run_.emplace(space.device, pairing, to_come);
  const std::size_t size = std::min(tokens.size() - first, run_->room());
  run_->append(space.context(), tokens, first, size, space.word_map(pairing.map_words));
  return size;
}

std::size_t Counter::make_room(const Workspace& space, std::size_t tokens, std::uint32_t window) {
  gpu::Device& device = space.device;
  if (table_) {
    if (const std::size_t room = table_->room(device, tokens * window); room >= window) {
      return room / window;
    }
    least_slot_bits_ = table_->slot_bits() + 2;
    empty_table(space);
  }
  const auto bits_for = [](std::size_t slots) { return std::uint32_t(std::bit_width(slots)); };
  const std::uint32_t wanted =
      std::max({least_slot_bits_, kSmallSlotBits, bits_for(2 * tokens * window)});
  const std::uint32_t needed = bits_for(8 * window);
  table_.emplace(device, std::max(needed, std::min(wanted, CountTable::most_slot_bits(device))));
  return table_->room(device, 0) / window;
}

void Counter::empty_table(const Workspace& space) {
  const PoolContext context = space.context();
  Pools& pools = space.pools;
  StoredPool word_counts = pools.word_counts;
  word_counts.apply(context, table_->occurrences(context.device));
  accumulator_.add(context, table_->pairs(context), pools.pairs);
  pools.word_counts = std::move(word_counts);
  table_.reset();
}

void Counter::empty_run(const Workspace& space) {
  const PoolContext context = space.context();
  Pools pools = space.pools;
  Accumulator accumulator = accumulator_;
  const RunIndex index(space.device, *run_);
  pools.word_counts.apply(context, index.occurrences());
  index.visit_pairs(run_->pairing(), context.unordered,
                    [&](const Changes& pairs) { accumulator.add(context, pairs, pools.pairs); });
  if (run_->pairing().adjacent) adjacent_.count(space, index, pools.adjacent_pairs);
  space.pools = std::move(pools);
  accumulator_ = std::move(accumulator);
  run_.reset();
}

}  // namespace sheaf
