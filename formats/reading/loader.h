#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "engine/state/vocabulary.h"
#include "formats/reading/last_values.h"
#include "formats/reading/sink.h"
#include "sheaf/formats.h"

namespace sheaf::formats {

// Adds the records of one import to an engine. Batches run on from one file into the next, and the
// engine is read only at the start and the end, since each read makes it apply what it has
// gathered.
class Loader final : public Sink {
 public:
  explicit Loader(Engine& engine);

  void let_repeats_replace() override;
  void require_unordered() override;
  bool is_unordered() const override { return unordered_; }
  void expect_both_directions() override;
  void merge(const Reader& store, bool again) override;
  WordId intern(std::string_view text, bool is_class) override;
  void word(WordId word, double count) override;
  void pair(PairKey key, double count, std::optional<double> mi) override;
  void section(WordId word, Disjunct disjunct, double count) override;
  void membership(const Membership& membership) override;
  void skip(std::string_view reason, std::uint64_t count = 1) override;

  // What one input has added to the store.
  struct Additions {
    bool sections = false;
    bool others = false;
    bool inputs = false;  // Those of another store, to its record of them.
  };

  // Follows each file or database.
  Additions end_file();

  // Computes MI, unless the engine has all its pairs, and their MI, from one file.
  Report finish();

 private:
  using WordAndClass = std::pair<WordId, WordId>;
  using Weights = std::map<WordAndClass, double>;

  void read_engine();
  void add_pair(const Pair& pair);
  void add_section(const Section& section);
  void flush_all();
  void flush_pairs();
  void intern_disjuncts();
  void flush_sections();
  void flush_words();
  void flush_memberships();

  Engine& engine_;
  Report report_;
  Vocabulary seen_;          // The words met so far, so that most need no call to the engine,
  std::vector<WordId> ids_;  // and the engine's id of each.
  bool unordered_ = false;
  bool had_pairs_ = false;  // Before the current file.
  bool owes_mi_ = false;
  bool added_bare_pairs_ = false;    // Without adjacent pairs, which only a dump brings along.
  std::uint64_t pairs_with_mi_ = 0;  // The rows of the one file whose MI may be kept.

  // About the current file.
  Additions additions_;
  bool replace_ = false;
  bool both_directions_ = false;
  bool gives_mi_ = false;
  std::uint64_t file_pairs_ = 0;
  std::unordered_map<WordId, double> word_counts_;
  Weights file_weights_;
  LastValues last_pairs_;
  LastValues last_sections_;

  // What the engine has yet to get.
  std::vector<Pair> pairs_;
  std::vector<Section> sections_;
  std::vector<Section> unnamed_;     // Sections that wait for the ids of
  std::vector<Disjunct> disjuncts_;  // these.
  Weights weights_;
  std::set<WordAndClass> senses_;

  // OpenCog marks no sense. A membership of its is one if it comes beside its class's sections.
  std::set<WordAndClass> atom_memberships_;
  std::unordered_set<WordId> atom_heads_;
};

}  // namespace sheaf::formats
