#include "engine/inputs/removal.h"

#include <algorithm>

#include "base/say.h"
#include "engine/inputs/planner.h"

namespace sheaf::inputs {
namespace {

// An input, and the records that it could stand for.
struct Named {
  const text::ListedFile* file = nullptr;
  std::string name{};
  text::Decoding decoding{};
  Entries records{};  // Of its longest counted beginning, the latest last.
  Entries longer{};   // Those that it is an earlier version of.
};

class RemovalPlanner {
 public:
  RemovalPlanner(const Ledger& ledger, const storage::InputPurpose& now,
                 const text::Decoding& asked)
      : now_(now), records_(ledger.records()), decodings_{asked} {
    for (const auto& [id, record] : records_) {
      if (record.mark.purpose.intake != storage::Intake::pairs) continue;
      index_.add({record});
      const storage::InputLabel& label = record.mark.label;
      text::Decoding used{label.encoding, asked.field.empty() ? label.field : asked.field};
      // Format 1, which recorded no encoding, took any file for plain text.
      if (!label.encoding.empty()) {
        const bool tokenized = record.mark.purpose.reading == "tokenized";
        used.judged_as = tokenized ? text::Syntax::tokenized : text::Syntax::lines;
      } else {
        used.encoding = asked.encoding;
      }
      if (std::ranges::count(decodings_, used) == 0) decodings_.push_back(std::move(used));
    }
  }

  // Tries each decoding until the store knows all of the file's inputs.
  void find(const text::ListedFile& file, const Observer& observer) {
    std::exception_ptr first_failure;
    for (const text::Decoding& decoding : decodings_) {
      const std::size_t before = named_.size();
      try {
        return text::visit_inputs({file}, decoding, observer, [&](const auto& input, auto source) {
          find(file, decoding, input.label, Scan(index_, std::move(source)));
        });
      } catch (const Error& error) {
        if (error.code() != ErrorCode::bad_input && error.code() != ErrorCode::conflict) throw;
        if (!first_failure) first_failure = std::current_exception();
        named_.resize(before);
      }
    }
    std::rethrow_exception(first_failure);
  }

  // The longest first, so that what they have grown from is free by the time that it comes.
  Removal finish() {
    std::ranges::stable_sort(named_, std::greater(), [](const Named& named) {
      return named.records.empty() ? 0 : named.records.back()->seen().text.length;
    });
    for (const Named& named : named_) take_out(named);
    return std::move(removal_);
  }

 private:
  void find(const text::ListedFile& file, const text::Decoding& decoding,
            const storage::InputLabel& label, Scan scan) {
    Named named{&file, label.name, decoding};
    for (Entry* entry : scan.beginnings()) {
      if (entry->is_other_field(label)) continue;
      const std::uint64_t length = entry->seen().text.length;
      if (!scan.is_all_of(*entry) && length < kLeastVersionBytes && !entry->has_name(label)) {
        continue;
      }
      if (!named.records.empty() && named.records[0]->seen().text.length < length) {
        named.records.clear();
      }
      named.records.push_back(entry);
    }
    if (scan.ended()) {
      if (scan.whole().text.length == 0) return;
      for (Entry* entry : index_.that_may_begin_with(scan.whole())) {
        if (file_begins_with(*entry, scan.whole().text) == true) named.longer.push_back(entry);
      }
    }
    if (named.records.empty() && named.longer.empty()) {
      fail(ErrorCode::conflict,
           "the store has not counted {} as it is now; name the text as it was counted. {} lists "
           "what has been",
           label.name, say::call("inputs"));
    }
    named_.push_back(std::move(named));
  }

  void take_out(const Named& named) {
    const auto is_free = [&](const Entry* entry) {
      return records_.contains(entry->id) && records_.at(entry->id).growths == 0;
    };
    const auto is_gone = [&](const Entry* entry) { return !records_.contains(entry->id); };
    const auto free = std::find_if(named.records.rbegin(), named.records.rend(), is_free);
    if (free != named.records.rend()) return take_out(named, (*free)->id);
    if (std::ranges::none_of(named.records, is_gone) &&
        std::ranges::none_of(named.longer, is_gone)) {
      fail(ErrorCode::conflict,
           "{} is the beginning of a longer text that the store has counted; name that one",
           named.name);
    }
    ++removal_.skipped;
  }

  void take_out(const Named& named, Ledger::MarkId id) {
    const storage::InputMark last = records_.at(id).mark;
    Replay::Step step{.text = last.position.seen.text};
    if (!last.position.finished) step.plan.stop = last.position;
    while (id != 0 && records_.at(id).growths == 0) {
      const Ledger::Record record = std::move(records_.extract(id).mapped());
      refuse_if_inexact(record.mark, last, named.name);
      step.plan.cuts.insert(step.plan.cuts.begin(), record.mark.position.seen.text.length);
      removal_.records.push_back(id);
      if ((id = record.base) != 0) --records_.at(id).growths;
    }
    if (id != 0) step.plan.start = records_.at(id).mark.position.start;

    Replay& replay = replay_for(named, last.purpose);
    if (listed_.emplace(&replay, named.file).second) replay.files.push_back(*named.file);
    replay.steps.emplace(named.name, std::move(step));
  }

  void refuse_if_inexact(const storage::InputMark& mark, const storage::InputMark& last,
                         const std::string& name) const {
    const storage::InputPurpose& purpose = mark.purpose;
    const char* reason = mark.trimmed                  ? "the store has been trimmed since"
                         : purpose.round != now_.round ? "the store has been substituted since"
                         : is_split_otherwise(purpose, now_)
                             ? "it was split by the token rules of an earlier release"
                         : purpose.map_words != last.purpose.map_words
                             ? "its words were substituted only in part"
                             : nullptr;
    if (reason == nullptr) return;
    fail(ErrorCode::conflict,
         "{} cannot be taken out exactly: {}; count the rest into a new store instead", name,
         reason);
  }

  Replay& replay_for(const Named& named, const storage::InputPurpose& purpose) {
    for (Replay& replay : removal_.replays) {
      if (replay.decoding == named.decoding && replay.purpose.reading == purpose.reading &&
          replay.purpose.map_words == purpose.map_words && !replay.steps.contains(named.name)) {
        return replay;
      }
    }
    Replay& replay = removal_.replays.emplace_back();
    replay.purpose = purpose;
    replay.decoding = named.decoding;
    return replay;
  }

  const storage::InputPurpose& now_;
  Ledger::Records records_;  // Those that are left.
  std::vector<text::Decoding> decodings_;
  InputIndex index_;
  std::vector<Named> named_;
  Removal removal_;
  std::set<std::pair<const Replay*, const text::ListedFile*>> listed_;
};

}  // namespace

text::InputPlan Replay::plan(const text::InputHead& input, const text::TextSource& /*source*/) {
  auto step = steps.extract(input.label.name);
  if (!step) return {.label = input.label, .skipped = true};
  text::InputPlan plan = std::move(step.mapped().plan);
  plan.label = input.label;
  plan.ordinal = expected.size();
  expected.push_back(step.mapped().text);
  return plan;
}

void Replay::has_read(const text::InputPlan& plan, const storage::Fingerprint& whole) {
  if (whole.text == expected[plan.ordinal]) return;
  fail(ErrorCode::io, "{} changed while it was read; try again", plan.label.name);
}

Removal plan_removal(const Ledger& ledger, const storage::InputPurpose& now,
                     std::span<const text::ListedFile> files, const text::Decoding& decoding,
                     const Observer& observer) {
  RemovalPlanner planner(ledger, now, decoding);
  for (const text::ListedFile& file : files) planner.find(file, observer);
  return planner.finish();
}

}  // namespace sheaf::inputs
