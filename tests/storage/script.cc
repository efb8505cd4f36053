#include "tests/storage/script.h"

#include <xxhash.h>

#include <algorithm>
#include <random>

#include "storage/codec/columns.h"
#include "storage/input_codec.h"
#include "tests/support/support.h"

namespace sheaf::storage {
namespace {

namespace fs = std::filesystem;

class Author {
 public:
  explicit Author(std::uint64_t seed) : random_(seed) {}

  Step next(std::size_t pairs) {
    Step step;
    add_words(step);
    change_pairs(step, pairs);
    add_grammar(step);
    step.summary = {.info = info_, .learner_state = std::to_string(++steps_)};
    return step;
  }

 private:
  std::uint32_t any_word() { return 1 + random_() % info_.words; }

  // The first entry is the one class.
  void add_words(Step& step) {
    if (steps_ == 0) step.words.push_back({"nouns", true});
    std::map<Key, double> counts;
    for (int i = steps_ == 0 ? 600 : 3; i > 0; --i) {
      step.words.push_back({"w" + std::to_string(++info_.words)});
      counts[info_.words] = i;
    }
    info_.vocabulary = info_.words + 1;
    step.set(Table::word_counts, counts);
  }

  void change_pairs(Step& step, std::size_t changes) {
    std::map<Key, double> counts;
    std::map<Key, double> mi;
    std::map<Key, double> left;
    std::map<Key, double> right;
    for (std::size_t i = 0; i < changes; ++i) {
      const Key key = make_key(any_word(), any_word());
      const auto count = static_cast<double>(random_() % 50);
      const double before = std::exchange(pairs_[key], count);
      counts[key] = count > 0 ? count : kAbsent;
      mi[key] = count > 0 ? std::normal_distribution(3.0, 4.0)(random_) : kAbsent;
      left[high_of(key)] = left_[high_of(key)] += count - before;
      right[low_of(key)] = right_[low_of(key)] += count - before;
      info_.observations += count - before;
      info_.pairs += int{count > 0} - int{before > 0};
    }
    step.set(Table::pairs, counts);
    step.set(Table::mi, mi);
    step.set(Table::left_sums, left);
    step.set(Table::right_sums, right);
  }

  void add_grammar(Step& step) {
    step.disjuncts.push_back({.connectors = {{WordId(info_.words), Side::right}}});
    step.disjuncts.push_back({.hash = random_()});
    step.set(Table::sections, {{make_key(1, info_.disjuncts), 2.5}});
    step.set(Table::memberships, {{make_key(steps_ + 1, 0), 0.5}});
    step.set(Table::substitutions, {{make_key(steps_ + 1, 0), 1}});
    info_.disjuncts += 2;
    info_.sections += 1;
    info_.section_total += 2.5;
    info_.classes = 1;
  }

  std::mt19937_64 random_;
  std::uint32_t steps_ = 0;
  Info info_{.rules = {.letter_case = Case::keep, .window = 4, .unordered = false}};
  std::map<Key, double> pairs_, left_, right_;
};

template <class Range>
void mix(std::uint64_t& hash, const Range& items) {
  const auto bytes = std::as_bytes(std::span(items));
  hash = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
}

}  // namespace

void Step::set(Table table, const std::map<Key, double>& changes) {
  auto& [keys, values] = records[table] = {};
  for (const auto& [key, value] : changes) {
    keys.push_back(key);
    values.push_back(value);
  }
}

void Step::commit(Store& store) const {
  const auto commit = store.begin();
  commit->append_words(words);
  commit->append_disjuncts(disjuncts);
  commit->append_inputs(std::array{encode_input_mark({.label = {.name = summary.learner_state}})});
  for (const auto& [table, columns] : records) commit->put(table, {columns.first, columns.second});
  if (summary.info.format_version == 1) {
    commit->finish_copy(summary);
  } else {
    commit->finish(summary);
  }
}

std::vector<Step> script(const std::vector<std::size_t>& sizes, std::uint64_t seed) {
  Author author(seed);
  std::vector<Step> steps;
  steps.reserve(sizes.size());
  for (const std::size_t size : sizes) steps.push_back(author.next(size));
  return steps;
}

Step unordered_step_of_format_1(double second_mi, bool mi_stale) {
  Step step{.words = {{"a"}, {"b"}, {"c"}}};
  step.summary.info = {.words = 3,
                       .vocabulary = 3,
                       .pairs = 2,
                       .observations = 2,
                       .generation = 1,
                       .mi_stale = mi_stale,
                       .format_version = 1,
                       .rules = {.unordered = true}};
  step.set(Table::pairs, {{make_key(0, 1), 1}, {make_key(1, 2), 1}});
  step.set(Table::mi, {{make_key(0, 1), 0}, {make_key(1, 2), second_mi}});
  step.set(Table::left_sums, {{0, 1}, {1, 2}, {2, 1}});
  step.records[Table::right_sums] = step.records[Table::left_sums];
  return step;
}

void play(const std::vector<Step>& steps, const fs::path& store) {
  const auto open = Store::open(store);
  for (std::size_t i = steps_in(*open->current()); i < steps.size(); ++i) steps[i].commit(*open);
}

std::size_t steps_in(const Generation& generation) {
  return std::stoul("0" + generation.summary().learner_state);
}

std::uint64_t fingerprint(const Generation& generation) {
  std::uint64_t hash = 0;
  for (int table = 0; table <= static_cast<int>(Table::substitutions); ++table) {
    Records all;
    generation.scan(static_cast<Table>(table), {}, SIZE_MAX,
                    [&](const Batch& batch) { all.append(batch); });
    mix(hash, all.keys);
    mix(hash, all.values);
  }
  for (const WordEntry& word : generation.words()) mix(hash, word.text + "-+"[word.is_class]);
  const PackedDisjuncts disjuncts = generation.disjuncts(0, SIZE_MAX);
  mix(hash, disjuncts.starts);
  mix(hash, disjuncts.cells);
  const Summary& summary = generation.summary();
  mix(hash, summary.learner_state);
  mix(hash, std::array{summary.info.observations, summary.info.section_total});
  mix(hash, std::array{summary.info.mi_stale, summary.has_dirty_pairs});
  return hash;
}

std::uint64_t fingerprint(const fs::path& store) { return fingerprint(*Generation::open(store)); }

std::vector<std::uint64_t> fingerprints(const std::vector<Step>& steps) {
  const test::TempDir dir;
  const auto store = Store::open(dir.path());
  std::vector prints{fingerprint(*store->current())};
  for (const Step& step : steps) {
    step.commit(*store);
    prints.push_back(fingerprint(*store->current()));
  }
  return prints;
}

std::map<fs::path, std::string> files_in(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) {
      files[entry.path().lexically_relative(folder)] = test::read_file(entry.path());
    }
  }
  return files;
}

std::uintmax_t bytes_in(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    std::error_code gone;
    const std::uintmax_t size = entry.file_size(gone);
    bytes += gone ? 0 : size;
  }
  return bytes;
}

}  // namespace sheaf::storage
