#include "formats/reading/loader.h"

#include <cmath>
#include <utility>

#include "base/keys.h"
#include "base/say.h"
#include "engine/stages/count/adjacent_counter.h"
#include "engine/state/core.h"
#include "engine/state/rules.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kBatch = 1 << 18;

}  // namespace

Loader::Loader(Engine& engine) : engine_(engine) { read_engine(); }

void Loader::read_engine() {
  const Info info = engine_.info();
  unordered_ = info.rules.unordered.value_or(false);
  had_pairs_ = info.pairs != 0;
}

void Loader::let_repeats_replace() {
  intern_disjuncts();  // The sections of earlier files add up.
  replace_ = true;
}

void Loader::require_unordered() {
  if (unordered_) return;
  flush_pairs();  // Those of earlier files have an order.
  try {
    engine_.set_rules({.unordered = true});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::conflict) throw;
    fail(ErrorCode::conflict,
         "pairs counted with {} cannot join pairs that have an order; import them into a new store",
         say::option("unordered", true));
  }
  unordered_ = true;
}

void Loader::expect_both_directions() {
  require_unordered();
  both_directions_ = true;
}

WordId Loader::intern(std::string_view text, bool is_class) try {
  const std::uint32_t index = index_of(seen_.intern(text, is_class));
  if (index == ids_.size()) {
    const std::array texts = {std::string(text)};
    ids_.push_back((is_class ? engine_.intern_classes(texts) : engine_.intern_words(texts))[0]);
  }
  return ids_[index];
} catch (const Error& error) {
  if (error.code() == ErrorCode::invalid_argument) throw Rejection(error.what());
  throw;
}

void Loader::word(WordId word, double count) {
  double& total = word_counts_[word];
  total = replace_ ? count : total + count;
}

void Loader::pair(PairKey key, double count, std::optional<double> mi) {
  gives_mi_ |= mi.has_value();
  if (replace_) return last_pairs_.set({make_key(key.left, key.right), count, mi.value_or(kNoMi)});
  add_pair({key.left, key.right, count, mi.value_or(kNoMi)});
}

void Loader::section(WordId word, Disjunct disjunct, double count) {
  additions_.sections = true;
  unnamed_.push_back({word, kNoDisjunct, count});
  disjuncts_.push_back(std::move(disjunct));
  if (unnamed_.size() == kBatch) intern_disjuncts();
}

void Loader::membership(const Membership& membership) {
  const auto [entry, is_new] =
      file_weights_.try_emplace({membership.word, membership.word_class}, 1);
  if (membership.sense) senses_.insert(entry->first);
  if (replace_) atom_memberships_.insert(entry->first);
  if (std::isnan(membership.weight)) return;
  entry->second = membership.weight + (is_new || replace_ ? 0 : entry->second);
}

void Loader::skip(std::string_view reason, std::uint64_t count) {
  if (count != 0) report_.skipped[std::string(reason)] += count;
}

Loader::Additions Loader::end_file() {
  if (replace_) {
    last_pairs_.drain([&](const LastValues::Record& last) {
      add_pair({WordId{high_of(last.key)}, WordId{low_of(last.key)}, last.count, last.mi});
    });
    intern_disjuncts();
    last_sections_.drain([&](const LastValues::Record& last) {
      if (last.count > 0) atom_heads_.insert(WordId{high_of(last.key)});
      add_section({WordId{high_of(last.key)}, DisjunctId{low_of(last.key)}, last.count});
    });
  }
  additions_.others |= file_pairs_ != 0 || !word_counts_.empty() || !file_weights_.empty();
  flush_words();
  skip("memberships without a weight",
       std::erase_if(file_weights_, [](const auto& entry) { return entry.second == 0; }));
  report_.memberships += file_weights_.size();
  for (const auto& [key, weight] : std::exchange(file_weights_, {})) weights_[key] += weight;

  if (file_pairs_ != 0) {
    owes_mi_ |= had_pairs_ || !gives_mi_;
    pairs_with_mi_ = file_pairs_;
    had_pairs_ = added_bare_pairs_ = true;
  }
  report_.pairs += std::exchange(file_pairs_, 0);
  replace_ = both_directions_ = gives_mi_ = false;
  return std::exchange(additions_, {});
}

void Loader::merge(const Reader& store, bool again) {
  flush_all();
  engine_.merge(store, again);
  read_engine();
  pairs_with_mi_ = 0;
  const Info info = store.info();
  additions_ = {.sections = info.sections != 0, .others = info.vocabulary != 0, .inputs = true};
  report_.words += info.words;
  report_.pairs += info.pairs;
  report_.sections += info.sections;
  report_.memberships += store.memberships().size();
}

Report Loader::finish() {
  flush_all();
  // Rows that were added into one another have lost their MI too.
  if (owes_mi_ || (pairs_with_mi_ != 0 && engine_.info().pairs != pairs_with_mi_)) {
    engine_.compute_mi();
  }
  if (added_bare_pairs_ && keeps_adjacent_pairs(engine_.core().rules())) {
    drop_adjacent_pairs(engine_.core().workspace());
  }
  return std::move(report_);
}

void Loader::flush_all() {
  flush_pairs();
  intern_disjuncts();
  flush_sections();
  flush_memberships();
}

void Loader::add_pair(const Pair& pair) {
  if (!(pair.count > 0)) return skip("pairs without a count");
  if (unordered_ && pair.left == pair.right) return skip("pairs of a word with itself");
  pairs_.push_back(pair);
  if (both_directions_) pairs_.back().count /= 2;
  ++file_pairs_;
  if (pairs_.size() == kBatch) flush_pairs();
}

void Loader::flush_pairs() {
  if (pairs_.empty()) return;
  if (owes_mi_ || (had_pairs_ && file_pairs_ != 0)) {
    engine_.add_pairs(pairs_);
  } else {
    engine_.add_pairs_with_mi(pairs_);
  }
  pairs_.clear();
}

void Loader::intern_disjuncts() {
  if (unnamed_.empty()) return;
  const std::vector<DisjunctId> ids = engine_.intern_disjuncts(disjuncts_);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (replace_) {
      last_sections_.set({make_key(unnamed_[i].word, ids[i]), unnamed_[i].count, kNoMi});
    } else {
      add_section({unnamed_[i].word, ids[i], unnamed_[i].count});
    }
  }
  unnamed_.clear();
  disjuncts_.clear();
}

void Loader::add_section(const Section& section) {
  if (!(section.count > 0)) return skip("sections without a count");
  sections_.push_back(section);
  if (sections_.size() == kBatch) flush_sections();
}

void Loader::flush_sections() {
  if (sections_.empty()) return;
  engine_.add_sections(sections_);
  report_.sections += sections_.size();
  sections_.clear();
}

void Loader::flush_words() {
  if (word_counts_.empty()) return;
  std::vector<WordId> words;
  std::vector<double> counts;
  for (const auto& [word, count] : word_counts_) {
    words.push_back(word);
    counts.push_back(count);
  }
  engine_.add_word_counts(words, counts);
  report_.words += words.size();
  word_counts_.clear();
}

void Loader::flush_memberships() {
  if (weights_.empty()) return;
  for (const Membership& held : engine_.memberships()) {
    weights_[{held.word, held.word_class}] += held.weight;
    if (held.sense) senses_.emplace(held.word, held.word_class);
  }
  std::vector<Membership> all;
  for (const auto& [key, weight] : weights_) {
    const bool sense = senses_.contains(key) ||
                       (atom_memberships_.contains(key) && atom_heads_.contains(key.second));
    all.push_back({key.first, key.second, weight, sense});
  }
  engine_.set_memberships(all);
  weights_.clear();
}

}  // namespace sheaf::formats
