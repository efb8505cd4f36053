#pragma once

#include "formats/fail.h"
#include "formats/formats.h"

namespace sheaf::formats {

// What an export covers: the records of one checkpoint whose count reaches a threshold. Each pass
// over them reports progress, and sets their numbers in the report.
class Selection {
 public:
  Selection(const View& view, double min_count, Observer observer)
      : view_(view),
        info_(view.info()),
        words_(view.words()),
        min_count_(min_count),
        observer_(std::move(observer)) {}

  const View& view() const { return view_; }
  const Info& info() const { return info_; }
  const std::vector<Word>& words() const { return words_; }
  const Word& word(WordId id) const { return words_[index_of(id)]; }
  double min_count() const { return min_count_; }
  const Observer& observer() const { return observer_; }
  Report& report() { return report_; }

  void skip(std::string_view reason, std::uint64_t count) {
    if (count != 0) report_.skipped[std::string(reason)] = count;
  }

  // Calls visit(pair) in key order.
  template <class Visit>
  void for_each_pair(const Visit& visit) {
    std::uint64_t seen = 0;
    report_.pairs = 0;
    view_.scan_pairs([&](std::span<const Pair> pairs) {
      for (const Pair& pair : pairs) {
        if (pair.count < min_count_) continue;
        visit(pair);
        ++report_.pairs;
      }
      seen += pairs.size();
      report_progress(observer_, {"export", "pairs", seen, info_.pairs});
    });
    skip("pairs under the minimum count", seen - report_.pairs);
  }

  // Calls visit(section, disjunct) in key order.
  template <class Visit>
  void for_each_section(const Visit& visit) {
    std::uint64_t seen = 0;
    report_.sections = 0;
    view_.scan_sections([&](std::span<const Section> sections) {
      std::vector<DisjunctId> ids;
      for (const Section& section : sections) {
        if (section.count >= min_count_) ids.push_back(section.disjunct);
      }
      const std::vector<Disjunct> disjuncts = view_.disjuncts(ids);
      auto disjunct = disjuncts.begin();
      for (const Section& section : sections) {
        if (section.count >= min_count_) visit(section, *disjunct++);
      }
      report_.sections += ids.size();
      seen += sections.size();
      report_progress(observer_, {"export", "sections", seen, info_.sections});
    });
    skip("sections under the minimum count", seen - report_.sections);
  }

  // The same for formats that need connectors.
  template <class Visit>
  void for_each_section_with_connectors(const Visit& visit) {
    std::uint64_t opaque = 0;
    for_each_section([&](const Section& section, const Disjunct& disjunct) {
      if (disjunct.connectors.empty()) {
        ++opaque;
      } else {
        visit(section, disjunct);
      }
    });
    report_.sections -= opaque;
    skip("sections with an opaque disjunct", opaque);
  }

  template <class Visit>
  void for_each_membership(const Visit& visit) {
    const std::vector<Membership> memberships = view_.memberships();
    for (const Membership& membership : memberships) visit(membership);
    report_.memberships = memberships.size();
  }

 private:
  const View& view_;
  Info info_;
  std::vector<Word> words_;
  double min_count_;
  Observer observer_;
  Report report_;
};

}  // namespace sheaf::formats
