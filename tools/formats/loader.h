#pragma once

#include <unordered_map>

#include "formats/formats.h"
#include "formats/last_values.h"
#include "formats/sink.h"
#include "formats/word_cache.h"

namespace sheaf::formats {

// Adds the records of one import to an engine, in batches.
class Loader final : public Sink {
 public:
  explicit Loader(Engine& engine) : engine_(engine) {}

  void let_repeats_replace() override { replace_ = true; }
  WordId intern(std::string_view text, bool is_class) override;
  void expect(std::string_view text) override { cache_.fetch_ahead(text); }
  void word(WordId word, double count) override;
  void pair(PairKey key, double count, std::optional<double> mi) override;
  void section(WordId word, Disjunct disjunct, double count) override;
  void membership(const Membership& membership) override;
  void skip(std::string_view reason, std::uint64_t count = 1) override;

  // Each file, or database, is read between these two.
  void begin_file();
  void end_file();

  // Adds a whole store.
  void merge(const Reader& other, bool again);

  // Computes MI, unless the engine has all its pairs, and their MI, from one file.
  Report finish();

 private:
  WordId intern_in_engine(std::string_view text, bool is_class);
  void add_pair(const Pair& pair);
  void add_section(const Section& section);
  void flush_pairs();
  void intern_disjuncts();
  void flush_sections();
  void flush_words();
  void flush_memberships();

  Engine& engine_;
  Report report_;
  WordCache cache_;
  bool owes_mi_ = false;

  // About the current file.
  bool replace_ = false;
  bool unordered_ = false;
  bool had_pairs_ = false;
  bool gives_mi_ = false;
  std::uint64_t file_pairs_ = 0;

  std::vector<Pair> pairs_;
  std::vector<Section> sections_;
  std::vector<Section> unnamed_;     // Sections that wait for the ids of
  std::vector<Disjunct> disjuncts_;  // these.
  std::unordered_map<WordId, double> word_counts_;
  std::map<std::pair<WordId, WordId>, double> weights_;
  LastValues last_pairs_;
  LastValues last_sections_;
};

}  // namespace sheaf::formats
