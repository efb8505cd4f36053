#include "engine/jobs/input_index.h"

#include <limits>

namespace sheaf::files {
namespace {

using storage::InputMark;

constexpr std::uint64_t kWholeInput = std::numeric_limits<std::uint64_t>::max();

// Which match decides, from the worst to the best.
enum Rank { kNone, kBeginning, kWhole, kHalfDoneUnderThisName };

std::string known_as(const InputMark& mark, const std::string& name) {
  return mark.name == name ? "" : " as " + mark.name;
}

}  // namespace

InputIndex::InputIndex(const Ledger& ledger, const storage::InputPurpose& purpose, bool again)
    : purpose_(purpose), again_(again) {
  std::map<Ledger::MarkId, Entry> standing;
  ledger.visit([&](Ledger::MarkId id, const InputMark& mark) {
    if (const auto earlier = standing.find(mark.continues); earlier != standing.end()) {
      earlier->second.taken = true;
      if (!earlier->second.mark.position.finished) standing.erase(earlier);
    }
    // Sections that were read in another way are kept, so that their input can be refused.
    const bool relevant = purpose.sections && !again
                              ? mark.purpose.sections && mark.purpose.round == purpose.round
                              : mark.purpose == purpose;
    const bool to_repeat = again && mark.position.finished && !ledger.is_unsettled(id, mark);
    if (relevant && !to_repeat) standing.emplace(id, Entry{id, mark});
  });
  for (const auto& [id, entry] : standing) {
    if (!again) earlier_names_.insert(entry.mark.name);
    add(entry, entry.mark.position.seen.length);
  }
}

text::InputPlan InputIndex::plan(std::string name, std::string_view head,
                                 const text::TextSource& reread) {
  Match best;
  int best_rank = kNone;
  for (const Match& match : find_matches(head, reread)) {
    if (const int its_rank = rank(match, name); its_rank >= best_rank) {
      std::tie(best, best_rank) = std::pair(match, its_rank);
    }
  }
  text::InputPlan plan{.name = name};
  if (best_rank == kNone) {
    if (earlier_names_.contains(name)) {
      plan.notice = fmt::format("{} has changed since it was counted: adding all of it", name);
    }
    return plan;
  }

  const InputMark& mark = best.entry->mark;
  if (mark.purpose != purpose_) {
    fail(ErrorCode::conflict,
         "the sections of {} were counted from it as {} text, not {}; pass --replace to drop all "
         "sections first",
         name, mark.purpose.reading, purpose_.reading);
  }
  best.entry->taken = true;
  if (best_rank == kWhole) {
    plan.skipped = true;
    plan.notice = fmt::format("skipping {}: {}already counted{}{}", name,
                              purpose_.sections ? "sections " : "", known_as(mark, name),
                              again_ ? " in this run" : "; --again adds it once more");
    return plan;
  }
  plan.start = mark.position.start;
  plan.skip = mark.position.skip;
  plan.continues = best.entry->id;
  plan.notice = fmt::format(
      "continuing {}: {}{}", name,
      mark.position.finished ? "it has grown since it was counted" : "a part of it was counted",
      known_as(mark, name));
  return plan;
}

void InputIndex::has_read(const std::string& name, const storage::TextPrefix& whole) {
  if (again_ || whole.length == 0) return;
  const InputMark mark{purpose_, name, {.seen = whole, .finished = true}};
  add({.mark = mark, .taken = true}, kWholeInput);
}

void InputIndex::add(Entry entry, std::uint64_t length_to_check) {
  const storage::TextPrefix seen = entry.mark.position.seen;
  lengths_by_head_[seen.head].insert(length_to_check);
  entries_.emplace(seen, std::move(entry));
}

// From the shortest to the longest. An input that begins like no other is not read twice.
std::vector<InputIndex::Match> InputIndex::find_matches(std::string_view head,
                                                        const text::TextSource& reread) {
  std::set<std::uint64_t> lengths;
  for (std::size_t size = 1; size <= std::min(head.size(), text::kHeadBytes); size *= 2) {
    const auto found = lengths_by_head_.find(text::hash_head(head.substr(0, size)));
    if (found != lengths_by_head_.end()) lengths.insert(found->second.begin(), found->second.end());
  }

  std::string piece;
  std::string_view rest;
  const auto at_end = [&] {
    for (; rest.empty(); rest = piece) {
      piece.clear();
      if (!reread(piece)) return true;
    }
    return false;
  };
  std::vector<Match> matches;
  text::PrefixHasher hasher;
  bool ends_line = false;
  for (const std::uint64_t length : lengths) {
    while (hasher.length() < length && !at_end()) {
      const std::string_view taken = rest.substr(0, length - hasher.length());
      hasher.add(taken);
      ends_line = taken.ends_with('\n');
      rest.remove_prefix(taken.size());
    }
    const bool whole = at_end();
    const auto [first, last] = entries_.equal_range(hasher.prefix());
    for (auto it = first; it != last; ++it) matches.push_back({&it->second, whole, ends_line});
    if (whole) break;
  }
  return matches;
}

int InputIndex::rank(const Match& match, const std::string& name) const {
  const InputMark& mark = match.entry->mark;
  const bool finished = mark.position.finished;
  // With `again`, each naming of an input adds it once, and so needs a mark of its own.
  if (finished && match.whole) return again_ && match.entry->taken ? kNone : kWhole;
  if (match.entry->taken) return kNone;
  if (mark.name == name) return finished ? kBeginning : kHalfDoneUnderThisName;
  // A file that ended within a line of this one, under another name, is another text.
  return !finished || match.ends_line ? kBeginning : kNone;
}

}  // namespace sheaf::files
