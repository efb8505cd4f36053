#pragma once

#include <functional>
#include <utility>

#include "base/rejection.h"
#include "sheaf/formats.h"

namespace sheaf::formats {

// The store's memberships, and those of the words that earlier rounds replaced by a class: such a
// word belongs wherever that class now does. Ordered by word, then class.
std::vector<Membership> present_memberships(const View& view);

// What an export covers: the records of one checkpoint whose count reaches a threshold. Each pass
// over them reports progress, and sets their numbers in the report.
class Selection {
 public:
  Selection(std::filesystem::path store, const View& view, const ExportOptions& options)
      : store_(std::move(store)),
        view_(view),
        options_(options),
        info_(view.info()),
        words_(view.words()),
        min_count_(options.min_count.value_or(0)) {}

  const std::filesystem::path& store() const { return store_; }
  const ExportOptions& options() const { return options_; }
  // For the formats that hold one.
  Table table() const { return options_.what.value_or(Table::pairs); }
  bool is_unordered() const { return info_.rules.unordered.value_or(false); }
  const View& view() const { return view_; }
  const Info& info() const { return info_; }
  const std::vector<Word>& words() const { return words_; }
  const Word& word(WordId id) const { return words_[index_of(id)]; }
  double min_count() const { return min_count_; }
  const Observer& observer() const { return options_.observer; }
  Report& report() { return report_; }

  // For a format that applies the threshold to sums of its own.
  void set_min_count(double min_count) { min_count_ = min_count; }

  void notice(std::string_view line) const { notify(observer(), line); }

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
      report_progress(observer(), {"export", "pairs", seen, info_.pairs});
    });
    skip("pairs under the minimum count", seen - report_.pairs);
  }

  // Calls visit(section, disjunct) in key order.
  void for_each_section(const std::function<void(const Section&, const Disjunct&)>& visit);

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
    const std::vector<Membership> memberships = present_memberships(view_);
    for (const Membership& membership : memberships) visit(membership);
    report_.memberships = memberships.size();
  }

 private:
  std::filesystem::path store_;
  const View& view_;
  const ExportOptions& options_;
  Info info_;
  std::vector<Word> words_;
  double min_count_;
  Report report_;
};

}  // namespace sheaf::formats
