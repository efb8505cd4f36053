#pragma once

#include "base/keys.h"
#include "sheaf/view.h"
#include "storage/records.h"

namespace sheaf::detail {

using RowVisitor = std::function<void(const HostRows&)>;
template <class Record>
using Visitor = std::function<void(std::span<const Record>)>;

// What stands behind a View: the pools of an Engine, or the pages of a Reader. View has checked
// every id, and has put the keys of an unordered store in order.
class Source {
 public:
  virtual ~Source() = default;

  // Runs `reads` against one state.
  virtual void hold(const std::function<void()>& reads) = 0;

  // These are cheap, unlike `info`, which may have to merge what has been gathered.
  virtual Rules rules() = 0;
  virtual std::size_t vocabulary_size() = 0;
  virtual std::size_t disjunct_count() = 0;

  virtual Info info() = 0;
  virtual std::vector<Word> words(std::span<const WordId> ids) = 0;
  virtual WordId find_word(std::string_view text, bool is_class) = 0;
  virtual std::vector<Pair> get_pairs(std::span<const Key> keys) = 0;
  // Of pairs, adjacent pairs or sections.
  virtual void scan_rows(storage::Table table, KeyRange range, const RowVisitor& visit) = 0;
  template <class Record>
  void scan(storage::Table table, KeyRange range, const Visitor<Record>& visit) {
    scan_rows(table, range, [&](const HostRows& rows) { visit(records_of<Record>(rows)); });
  }
  // The pairs that have `word` on either side, or with kNoWord all. Their MI is what a dirty pass
  // would leave. It stores nothing.
  virtual void scan_pairs_for_ranking(WordId word, const Visitor<Pair>& visit) = 0;
  virtual std::vector<Disjunct> disjuncts(std::span<const DisjunctId> ids) = 0;
  virtual std::vector<DisjunctId> find_disjuncts(std::span<const Disjunct> disjuncts) = 0;
  virtual std::vector<double> get_sections(std::span<const Key> keys) = 0;
  virtual std::vector<Membership> memberships() = 0;
  virtual std::vector<WordId> substitution_map() = 0;  // Ids past its end stand for themselves.
  virtual std::string learner_state() = 0;
  virtual std::vector<Input> inputs() = 0;
};

}  // namespace sheaf::detail
