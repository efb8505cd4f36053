#include "formats/loader.h"

#include <cmath>

namespace sheaf::formats {
namespace {

constexpr std::size_t kBatch = 1 << 18;

template <class Low>
std::uint64_t pack(WordId high, Low low) {
  return std::uint64_t{index_of(high)} << 32 | index_of(low);
}

}  // namespace

WordId Loader::intern(std::string_view text, bool is_class) {
  if (is_class) return intern_in_engine(text, true);
  return cache_.id_of(text, [&] { return intern_in_engine(text, false); });
}

WordId Loader::intern_in_engine(std::string_view text, bool is_class) {
  const std::array texts = {std::string(text)};
  try {
    return (is_class ? engine_.intern_classes(texts) : engine_.intern_words(texts)).front();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::invalid_argument) throw Rejection(error.what());
    throw;
  }
}

void Loader::word(WordId word, double count) {
  double& total = word_counts_[word];
  total = replace_ ? count : total + count;
}

void Loader::pair(PairKey key, double count, std::optional<double> mi) {
  gives_mi_ |= mi.has_value();
  if (replace_) return last_pairs_.set({pack(key.left, key.right), count, mi.value_or(kNoMi)});
  add_pair({key.left, key.right, count, mi.value_or(kNoMi)});
}

void Loader::section(WordId word, Disjunct disjunct, double count) {
  unnamed_.push_back({word, kNoDisjunct, count});
  disjuncts_.push_back(std::move(disjunct));
  if (unnamed_.size() == kBatch) intern_disjuncts();
}

void Loader::membership(const Membership& membership) {
  const auto [entry, is_new] = weights_.try_emplace({membership.word, membership.word_class}, 1);
  if (std::isnan(membership.weight)) return;
  entry->second = membership.weight + (is_new || replace_ ? 0 : entry->second);
}

void Loader::skip(std::string_view reason, std::uint64_t count) {
  if (count != 0) report_.skipped[std::string(reason)] += count;
}

void Loader::begin_file() {
  const Info info = engine_.info();
  replace_ = false;
  unordered_ = info.rules.unordered.value_or(false);
  had_pairs_ = info.pairs != 0;
  gives_mi_ = false;
  file_pairs_ = 0;
}

void Loader::end_file() {
  last_pairs_.drain([&](const LastValues::Record& last) {
    add_pair({WordId(last.key >> 32), WordId(std::uint32_t(last.key)), last.count, last.mi});
  });
  flush_pairs();
  intern_disjuncts();
  last_sections_.drain([&](const LastValues::Record& last) {
    add_section({WordId(last.key >> 32), DisjunctId(std::uint32_t(last.key)), last.count});
  });
  flush_sections();
  flush_words();
  flush_memberships();

  report_.pairs += file_pairs_;
  // Rows that were added into one another have lost their MI too.
  owes_mi_ |= file_pairs_ != 0 && (had_pairs_ || !gives_mi_ || engine_.info().pairs != file_pairs_);
}

void Loader::merge(const Reader& other, bool again) {
  engine_.merge(other, again);
  const Info info = other.info();
  report_.words += info.words;
  report_.pairs += info.pairs;
  report_.sections += info.sections;
  report_.memberships += other.memberships().size();
}

Report Loader::finish() {
  if (owes_mi_) engine_.compute_mi();
  return std::move(report_);
}

void Loader::add_pair(const Pair& pair) {
  if (!(pair.count > 0)) return skip("pairs without a count");
  if (unordered_ && pair.left == pair.right) return skip("pairs of a word with itself");
  pairs_.push_back(pair);
  if (pairs_.size() == kBatch) flush_pairs();
}

void Loader::flush_pairs() {
  if (pairs_.empty()) return;
  if (had_pairs_) {
    engine_.add_pairs(pairs_);
  } else {
    engine_.add_pairs_with_mi(pairs_);
  }
  file_pairs_ += pairs_.size();
  pairs_.clear();
}

void Loader::intern_disjuncts() {
  if (unnamed_.empty()) return;
  const std::vector<DisjunctId> ids = engine_.intern_disjuncts(disjuncts_);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (replace_) {
      last_sections_.set({pack(unnamed_[i].word, ids[i]), unnamed_[i].count, kNoMi});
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
  skip("memberships without a weight",
       std::erase_if(weights_, [](const auto& entry) { return entry.second == 0; }));
  if (weights_.empty()) return;
  report_.memberships += weights_.size();
  for (const Membership& held : engine_.memberships()) {
    weights_[{held.word, held.word_class}] += held.weight;
  }
  std::vector<Membership> all;
  for (const auto& [key, weight] : weights_) all.push_back({key.first, key.second, weight});
  engine_.set_memberships(all);
  weights_.clear();
}

}  // namespace sheaf::formats
