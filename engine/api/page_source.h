#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "engine/api/source.h"
#include "engine/state/vocabulary.h"
#include "storage/generation.h"

namespace sheaf::detail {

// Answers a Reader from the pages of one generation. It reads only the pages that a call touches,
// and loads the vocabulary once it has been asked about words often enough.
class PageSource final : public Source {
 public:
  explicit PageSource(std::shared_ptr<const storage::Generation> generation)
      : generation_(std::move(generation)) {}

  std::shared_ptr<const storage::Generation> generation() const { return generation_; }

  void hold(const std::function<void()>& reads) override { reads(); }
  Rules rules() override { return summary().info.rules; }
  std::size_t vocabulary_size() override { return summary().info.vocabulary; }
  std::size_t disjunct_count() override { return summary().info.disjuncts; }
  Info info() override { return summary().info; }
  std::string learner_state() override { return summary().learner_state; }

  std::vector<Word> words(std::span<const WordId> ids) override;
  WordId find_word(std::string_view text, bool is_class) override;
  std::vector<Pair> get_pairs(std::span<const Key> keys) override;
  void scan_rows(storage::Table table, KeyRange range, const RowVisitor& visit) override;
  void scan_pairs_for_ranking(WordId word, const Visitor<Pair>& visit) override;
  std::vector<Disjunct> disjuncts(std::span<const DisjunctId> ids) override;
  std::vector<DisjunctId> find_disjuncts(std::span<const Disjunct> disjuncts) override;
  std::vector<double> get_sections(std::span<const Key> keys) override;
  std::vector<Membership> memberships() override;
  std::vector<WordId> substitution_map() override;
  std::vector<Input> inputs() override;

 private:
  const storage::Summary& summary() const { return generation_->summary(); }
  const Vocabulary* vocabulary();  // Null while a pass over the pages is the cheaper way.
  std::vector<double> counts(storage::Table table, std::span<const Key> keys) const;
  const PackedDisjuncts& disjunct_block(std::size_t block);

  const std::shared_ptr<const storage::Generation> generation_;

  std::mutex mutex_;
  std::size_t passes_over_words_ = 0;
  std::optional<Vocabulary> vocabulary_;
  // The sections of any one word name disjuncts all over the list, so a scan keeps returning.
  std::unordered_map<std::size_t, PackedDisjuncts> disjunct_blocks_;
};

}  // namespace sheaf::detail
