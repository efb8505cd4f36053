#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "engine/state/ledger.h"
#include "engine/text/block_cutter.h"

namespace sheaf::files {

// Finds inputs in the ledger by their content, and so decides what one run skips and continues.
class InputIndex final : public text::Planner {
 public:
  InputIndex(const Ledger& ledger, const storage::InputPurpose& purpose, bool again);

  text::InputPlan plan(std::string name, std::string_view head,
                       const text::TextSource& reread) override;
  void has_read(const std::string& name, const storage::TextPrefix& whole) override;

 private:
  struct Entry {
    Ledger::MarkId id = 0;
    storage::InputMark mark{};
    bool taken = false;  // A later mark continues it, or it stands for an input of this run.
  };

  // An entry whose text the input begins with.
  struct Match {
    Entry* entry = nullptr;
    bool whole = false;
    bool ends_line = false;
  };

  void add(Entry entry, std::uint64_t length_to_check);
  std::vector<Match> find_matches(std::string_view head, const text::TextSource& reread);
  int rank(const Match& match, const std::string& name) const;

  storage::InputPurpose purpose_;
  bool again_;
  std::multimap<storage::TextPrefix, Entry> entries_;
  std::unordered_map<std::uint64_t, std::set<std::uint64_t>> lengths_by_head_;
  std::unordered_set<std::string> earlier_names_;
};

}  // namespace sheaf::files
