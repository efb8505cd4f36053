#include "storage/repair/audit.h"

#include <algorithm>
#include <unordered_set>

#include "storage/codec/list_entries.h"
#include "storage/input_codec.h"
#include "storage/runs/sweep.h"
#include "storage/word_text.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kAuditRecords = 1 << 20;

struct Contradiction {
  std::string what;
};

template <class... Args>
void require(bool holds, fmt::format_string<Args...> format, Args&&... args) {
  if (!holds) throw Contradiction{fmt::format(format, std::forward<Args>(args)...)};
}

// A compensated sum of counts. The engine's is exact and rounded once, so the two are equal for
// whole counts, and differ by rounding alone for fractions.
class Sum {
 public:
  void add(double count) {
    const double next = sum_ + count;
    lost_ += std::max(sum_, count) - next + std::min(sum_, count);
    sum_ = next;
    whole_ = whole_ && count == std::floor(count);
  }

  double value() const { return sum_ + lost_; }

  bool matches(double stored) const {
    const double tolerance = whole_ && sum_ < 0x1p53 ? 0 : 1e-13;
    return std::isfinite(sum_) && std::abs(stored - value()) <= tolerance * value();
  }

 private:
  double sum_ = 0;
  double lost_ = 0;
  bool whole_ = true;
};

bool is_count(double value) { return value > 0 && std::isfinite(value); }

class Audit {
 public:
  Audit(const Generation& generation, const Observer& observer)
      : generation_(generation), info_(generation.summary().info), observer_(observer) {
    generation.record().for_each_run([&](const Run& run) {
      if (!is_list(run.collection)) progress_.total += run.records();
    });
  }

  void run() {
    check_words();
    check_pairs();
    check_adjacent_pairs();
    check_disjuncts();
    check_sections();
    check_classes();
    for (const std::string& mark : generation_.inputs()) decode_input_mark(mark);
    decode_input_job(generation_.summary().job);
  }

 private:
  bool is_word(std::uint64_t id) const { return id < is_class_.size(); }

  void advance(std::size_t records) {
    progress_.done += records;
    report_progress(observer_, progress_);
  }

  template <class Visit>
  void for_each(Table table, const Visit& visit) {
    generation_.scan(table, {}, kAuditRecords, [&](const Batch& batch) {
      for (std::size_t i = 0; i < batch.keys.size(); ++i) visit(batch.keys[i], batch.values[i]);
      advance(batch.keys.size());
    });
  }

  static void check_total(std::string_view name, std::uint64_t found, std::uint64_t listed) {
    require(found == listed, "it holds {} {}, but lists {}", found, name, listed);
  }

  static void check_total(std::string_view name, const Sum& found, double listed) {
    require(found.matches(listed), "its {} add up to {}, but it lists {}", name, found.value(),
            listed);
  }

  void check_words() {
    std::unordered_set<std::string> seen;
    for (const WordEntry& word : generation_.words()) {
      require(is_word_text(word.text), "word {} is not text", is_class_.size());
      require(seen.insert(entry_of(word)).second, "word {} repeats another", is_class_.size());
      is_class_.push_back(word.is_class);
    }
    check_total("words and classes", is_class_.size(), info_.vocabulary);
    check_total("words", std::count(is_class_.begin(), is_class_.end(), false), info_.words);
    for_each(Table::word_counts, [&](Key id, double count) {
      require(is_word(id) && (count == 0 || is_count(count)), "word {} has the count {}", id,
              count);
    });
  }

  void check_pairs() {
    const bool unordered = info_.rules.unordered.value_or(false);
    std::vector<Sum> left_sums(is_class_.size());
    std::vector<Sum> right_sums(unordered ? 0 : is_class_.size());
    std::vector<Sum>& sums_of_right = unordered ? left_sums : right_sums;
    std::uint64_t pairs = 0;
    Sum total;
    for_each_pair([&](std::uint32_t left, std::uint32_t right, double count) {
      require(is_word(left) && is_word(right) && (!unordered || left < right),
              "it cannot hold the pair ({}, {})", left, right);
      require(is_count(count), "the pair ({}, {}) has the count {}", left, right, count);
      left_sums[left].add(count);
      sums_of_right[right].add(count);
      total.add(count);
      ++pairs;
    });
    check_total("pairs", pairs, info_.pairs);
    check_total("pairs", total, info_.observations);
    check_sums(Table::left_sums, left_sums);
    check_sums(Table::right_sums, sums_of_right);
  }

  // By word, whether MI's basis has a sum for it.
  std::vector<bool> words_in_basis(Table table) {
    std::vector<bool> has_sum(is_class_.size());
    for_each(table, [&](Key id, double sum) {
      require(generation_.has_basis() && is_word(id) && (sum == 0 || is_count(sum)),
              "MI's basis cannot give word {} the sum {}", id, sum);
      has_sum[id] = sum > 0;
    });
    return has_sum;
  }

  // Also checks that only pairs have an MI or a dirty mark, and that the basis can imply the rest.
  template <class Visit>
  void for_each_pair(const Visit& visit) {
    const double basis_total = generation_.summary().basis_total;
    require(basis_total == 0 || is_count(basis_total), "MI's basis has the total {}", basis_total);
    const std::vector<bool> has_left = words_in_basis(Table::basis_left_sums);
    const std::vector<bool> has_right = words_in_basis(Table::basis_right_sums);
    const std::array tables{generation_.runs(Table::pairs), generation_.runs(Table::mi),
                            generation_.runs(Table::dirty)};
    for (Sweep sweep(generation_.pages(), tables, {}, kAuditRecords); sweep.next();) {
      const Batch& pairs = sweep.wave(0);
      require(std::ranges::includes(pairs.keys, sweep.wave(1).keys), "an MI has no pair");
      require(std::ranges::includes(pairs.keys, sweep.wave(2).keys), "a dirty mark has no pair");
      for (std::size_t i = 0; i < pairs.keys.size(); ++i) {
        const Key key = pairs.keys[i];
        visit(high_of(key), low_of(key), pairs.values[i]);
        if (basis_total == 0 || (has_left[high_of(key)] && has_right[low_of(key)])) continue;
        require(std::ranges::binary_search(sweep.wave(1).keys, key) ||
                    std::ranges::binary_search(sweep.wave(2).keys, key),
                "MI's basis lacks a sum for the pair ({}, {})", high_of(key), low_of(key));
      }
      advance(pairs.keys.size() + sweep.wave(1).keys.size() + sweep.wave(2).keys.size());
    }
  }

  void check_sums(Table table, std::span<const Sum> sums) {
    const std::string_view name = kCollections[collection_of(table)].name;
    std::vector<double> stored(sums.size());
    for_each(table, [&](Key id, double sum) {
      require(is_word(id), "the {} name the unknown word {}", name, id);
      stored[id] = sum;
    });
    for (std::size_t id = 0; id < sums.size(); ++id) {
      require(sums[id].matches(stored[id]), "the {} give word {} {}, but its pairs add up to {}",
              name, id, stored[id], sums[id].value());
    }
  }

  void check_adjacent_pairs() {
    std::uint64_t pairs = 0;
    for_each(Table::adjacent_pairs, [&](Key key, double count) {
      require(info_.rules.adjacent == true && is_word(high_of(key)) && is_word(low_of(key)) &&
                  is_count(count) && count == std::floor(count),
              "it cannot hold the adjacent pair ({}, {}) with the count {}", high_of(key),
              low_of(key), count);
      ++pairs;
    });
    check_total("adjacent pairs", pairs, info_.adjacent_pairs);
  }

  void check_disjuncts() {
    const std::uint64_t count = list_size(generation_.runs(List::disjuncts));
    check_total("disjuncts", count, info_.disjuncts);
    for (std::size_t first = 0; first < count; first += kAuditRecords) {
      const PackedDisjuncts disjuncts = generation_.disjuncts(first, kAuditRecords);
      for (std::size_t i = 0; i < disjuncts.size(); ++i) {
        const auto cells = disjuncts[i];
        const bool opaque = cells.size() == 3 && cells.front() == kOpaqueMark;
        require(opaque || is_word(std::ranges::max(cells) >> 1),
                "disjunct {} names an unknown word", first + i);
      }
    }
  }

  void check_sections() {
    std::uint64_t sections = 0;
    Sum total;
    for_each(Table::sections, [&](Key key, double count) {
      require(is_word(high_of(key)) && low_of(key) < info_.disjuncts && is_count(count),
              "it cannot hold the section ({}, {}) with the count {}", high_of(key), low_of(key),
              count);
      total.add(count);
      ++sections;
    });
    check_total("sections", sections, info_.sections);
    check_total("sections", total, info_.section_total);
  }

  void check_classes() {
    std::unordered_set<std::uint32_t> classes;
    for_each(Table::memberships, [&](Key key, double weight) {
      require(is_word(high_of(key)) && is_word(low_of(key)) && is_class_[low_of(key)] &&
                  std::isfinite(weight),
              "it cannot hold the membership ({}, {})", high_of(key), low_of(key));
      classes.insert(low_of(key));
    });
    check_total("classes", classes.size(), info_.classes);
    std::uint32_t previous = index_of(kNoWord);
    for_each(Table::substitutions, [&](Key key, double /*one*/) {
      require(is_word(high_of(key)) && is_word(low_of(key)) && high_of(key) != previous,
              "it cannot hold the substitution ({}, {})", high_of(key), low_of(key));
      previous = high_of(key);
    });
  }

  const Generation& generation_;
  const Info& info_;
  const Observer& observer_;
  Progress progress_{"verifying", "records"};
  std::vector<bool> is_class_;  // By id.
};

}  // namespace

std::optional<std::string> find_contradiction(const Generation& generation,
                                              const Observer& observer) {
  try {
    Audit(generation, observer).run();
    return std::nullopt;
  } catch (const Contradiction& contradiction) {
    return contradiction.what;
  }
}

}  // namespace sheaf::storage
