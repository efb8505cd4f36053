#include "tests/storage/model.h"

#include <algorithm>

namespace sheaf::storage {
namespace {

std::string marked(const WordEntry& word) { return (word.is_class ? '+' : '-') + word.text; }

// Mostly the tables that `scan_pairs` joins.
Table random_table(std::mt19937_64& random) {
  return static_cast<Table>(random() % 3 == 0 ? random() % Model::kTables : random() % 3);
}

void put(Model& model, Commit& commit, std::mt19937_64& random, std::size_t most) {
  const Table table = random_table(random);
  const std::vector<Key> keys = random_keys(random, most);
  const bool whole = table != Table::mi && random() % 4 != 0;
  std::vector<double> values;
  for (const Key key : keys) {
    values.push_back(whole ? static_cast<double>(random() >> (11 + random() % 53))
                           : std::normal_distribution(3.0, 4.0)(random));
    model[table][key] = values.back();
  }
  const std::size_t cut = random() % (keys.size() + 1);
  commit.put(table, {std::span(keys).first(cut), std::span(values).first(cut)});
  commit.put(table, {std::span(keys).subspan(cut), std::span(values).subspan(cut)});
}

void erase(Model& model, Commit& commit, std::mt19937_64& random, std::size_t most) {
  const Table table = random_table(random);
  const std::vector<Key> keys = random_keys(random, most);
  for (const Key key : keys) model[table].erase(key);
  commit.erase(table, keys);
}

void append(Model& model, Commit& commit, std::mt19937_64& random, std::size_t most) {
  std::vector<WordEntry> words(random() % (most / 8 + 2));
  PackedDisjuncts disjuncts;
  for (WordEntry& word : words) {
    word = {std::to_string(random() >> random() % 64), random() % 9 == 0};
    model.words.push_back(marked(word));
    auto& cells = model.disjuncts.emplace_back(1 + random() % 4, random() % 1000);
    disjuncts.cells.insert(disjuncts.cells.end(), cells.begin(), cells.end());
    disjuncts.starts.push_back(disjuncts.cells.size());
  }
  commit.append_words(words);
  commit.append_disjuncts(disjuncts);
  commit.append_inputs({&model.inputs.emplace_back(random() % 50, '\0'), 1});
}

void clear(Model& model, Commit& commit, std::mt19937_64& random) {
  if (random() % 4 == 0) {
    model.disjuncts.clear();
    return commit.clear(List::disjuncts);
  }
  const Table table = random_table(random);
  model[table].clear();
  commit.clear(table);
}

}  // namespace

std::vector<Key> random_keys(std::mt19937_64& random, std::size_t most) {
  std::vector<Key> keys(random() % (most + 1));
  const std::uint32_t rows = 1 + most / 100;
  for (Key& key : keys) key = make_key(random() % rows, random() % 300);
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

Model Model::of(const Generation& generation) {
  Model model{.inputs = generation.inputs(), .learner_state = generation.summary().learner_state};
  for (std::size_t table = 0; table < kTables; ++table) {
    auto& records = model.tables.at(table);
    generation.scan(static_cast<Table>(table), {}, 1000, [&](const Batch& batch) {
      for (std::size_t i = 0; i < batch.keys.size(); ++i) {
        records.emplace_hint(records.end(), batch.keys[i], batch.values[i]);
      }
    });
  }
  for (const WordEntry& word : generation.words()) model.words.push_back(marked(word));
  const PackedDisjuncts disjuncts = generation.disjuncts(0, SIZE_MAX);
  for (std::size_t i = 0; i < disjuncts.size(); ++i) {
    model.disjuncts.emplace_back(disjuncts[i].begin(), disjuncts[i].end());
  }
  return model;
}

Summary Model::change(Commit& commit, std::mt19937_64& random, std::size_t most) {
  put(*this, commit, random, most);
  for (std::size_t steps = random() % 8; steps > 0; --steps) {
    const auto choice = random() % 40;
    if (choice < 22) put(*this, commit, random, most);
    if (choice >= 22 && choice < 30) erase(*this, commit, random, most);
    if (choice >= 30 && choice < 37) append(*this, commit, random, most);
    if (choice == 37) clear(*this, commit, random);
    if (choice > 37) learner_state.assign(random() % most, static_cast<char>(random()));
  }
  return {.learner_state = learner_state};
}

}  // namespace sheaf::storage
