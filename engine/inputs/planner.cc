#include "engine/inputs/planner.h"

#include <algorithm>
#include <tuple>

#include "base/say.h"

namespace sheaf::inputs {

using storage::InputLabel;
using storage::Intake;

namespace {

// Which of the texts a recorded input begins with now, if it is still there.
std::vector<storage::TextPrefix> beginnings_of(const InputLabel& input,
                                               const std::vector<storage::TextPrefix>& texts) try {
  std::error_code gone;
  std::filesystem::path file = input.path;  // Or that of the archive that holds it.
  while (file.has_relative_path() && !exists(file, gone)) file = file.parent_path();
  if (!is_regular_file(file, gone)) return {};
  InputIndex index;
  for (const storage::TextPrefix& text : texts) {
    Entry sought;
    sought.mark.position.seen.text = text;
    index.add(std::move(sought));
  }
  std::vector<storage::TextPrefix> found;
  text::visit_inputs({{file}}, {input.encoding, input.field}, {},
                     [&](const text::InputHead& member, const text::TextSource& source) {
                       if (member.label.path != input.path) return;
                       const Scan scan(index, source);
                       for (const Entry* entry : scan.beginnings())
                         found.push_back(entry->seen().text);
                     });
  return found;
} catch (const Error&) {
  return {};
}

}  // namespace

Planner::Planner(const Ledger& ledger, storage::InputPurpose purpose, bool again)
    : purpose_(std::move(purpose)), again_(again) {
  for (auto& [id, record] : ledger.records()) {
    const storage::InputMark& mark = record.mark;
    if (mark.purpose.intake != purpose_.intake) continue;
    if (record.unsettled && record.growths == 0) other_repeats_.insert(id);
    // An `again` run heeds only what a stopped run has left.
    const bool is_left = record.unsettled || !mark.position.finished;
    if (again_ && (!is_left || mark.purpose.reading != purpose_.reading)) continue;
    const bool taken = record.growths > 0;
    index_.add({std::move(record), {}, 0, taken});
  }
}

text::InputPlan Planner::plan(const text::InputHead& input, const text::TextSource& source) {
  const InputLabel& label = input.label;
  text::InputPlan plan{.label = label, .ordinal = planned_++};
  Scan scan(index_, source);

  Entry* const best = best_beginning(scan, label);
  const bool is_known = best != nullptr && best->finished() && scan.is_all_of(*best);
  if (!again_ && !(is_known && !best->ordinal)) {
    if (const Entry* longer = is_known ? nullptr : longer_version(scan, label)) {
      skip(*longer, input, plan);
      return plan;
    }
    if (best == nullptr) refuse_other_structure(label);
    refuse_edited(scan, label);
    if (best == nullptr) refuse_other_encoding(label);
  }
  if (best == nullptr) return plan;

  best->taken = true;
  other_repeats_.erase(best->id);
  if (is_known) {
    skip(*best, input, plan);
  } else {
    go_on_from(*best, plan);
  }
  return plan;
}

void Planner::has_read(const text::InputPlan& plan, const storage::Fingerprint& whole) {
  if (again_ || whole.text.length == 0) return;
  Entry entry;
  entry.ordinal = plan.ordinal;
  entry.mark = {
      purpose_, plan.label, {.seen = whole, .start = whole.text.length, .finished = true}};
  index_.add(std::move(entry));
}

Entry* Planner::best_beginning(const Scan& scan, const InputLabel& label) const {
  Entries usable = scan.beginnings();
  std::erase_if(usable, [&](const Entry* entry) {
    if (entry->is_other_field(label)) return true;
    // A half-done input is finished once. With `again`, each naming needs a record of its own.
    if (!entry->finished() || again_) return entry->taken;
    return !scan.is_all_of(*entry) && entry->seen().text.length < kLeastVersionBytes &&
           !entry->has_name(label);
  });
  const auto best = std::ranges::max_element(usable, {}, [&](const Entry* entry) {
    return std::tuple(!entry->finished() && entry->mark.label.name == label.name,
                      entry->seen().text.length, entry->finished(),
                      entry->mark.purpose.reading == purpose_.reading, entry->age);
  });
  return best == usable.end() ? nullptr : *best;
}

// The ledger has no digest of a text's every beginning, so the longer file is read again.
const Entry* Planner::longer_version(Scan& scan, const InputLabel& label) const {
  if (!scan.ended()) return nullptr;
  const storage::Fingerprint& text = scan.whole();
  for (const Entry* entry : index_.that_may_begin_with(text)) {
    if (entry->is_other_field(label) || (entry->taken && !entry->finished())) continue;
    const std::optional<bool> begins = file_begins_with(*entry, text.text);
    if (begins == false) continue;
    if (begins && text.text.length <= entry->mark.position.start) return entry;
    fail(ErrorCode::conflict, "{} seems to be the beginning of a longer text that was {}; {}",
         label.name, taken_as(*entry, label), way_out());
  }
  return nullptr;
}

void Planner::refuse_edited(Scan& scan, const InputLabel& label) const {
  // The text may have been added with `again` since, which has settled the earlier versions.
  std::size_t settled = 0;
  for (const Entry* entry : scan.beginnings()) {
    if (!entry->ordinal && entry->has_name(label)) settled = std::max(settled, entry->age);
  }
  const Entries namesakes = index_.with_name(label);
  for (const Entry* entry : namesakes) {
    if (entry->is_other_field(label)) continue;
    if (entry->age <= settled || std::ranges::count(scan.beginnings(), entry) > 0) continue;
    if (entry->seen().sketch ? is_edited(scan.whole(), entry->seen()) : entry == namesakes.back()) {
      fail(ErrorCode::conflict, "{} has been edited since it was {}; {}", label.name,
           taken_as(*entry, label), way_out());
    }
  }
}

void Planner::refuse_other_encoding(const InputLabel& label) const {
  Entries alike = index_.with_first_bytes(label);
  // The first bytes of a small file change as it grows.
  for (Entry* entry : index_.with_name(label)) {
    InputLabel as_before = label;
    as_before.encoding = entry->mark.label.encoding;
    if (as_before.encoding.empty() || as_before.encoding == label.encoding) continue;
    if (!beginnings_of(as_before, {entry->seen().text}).empty()) alike.push_back(entry);
  }
  for (const Entry* entry : alike) {
    if (entry->mark.label.encoding == label.encoding || entry->is_other_field(label)) continue;
    fail(ErrorCode::conflict, "{} was {} in the encoding {}, not {}; {}", label.name,
         taken_as(*entry, label), entry->mark.label.encoding, label.encoding, way_out());
  }
}

// A field is a part of the whole file's text.
void Planner::refuse_other_structure(const InputLabel& label) const {
  for (const Entries& alike : {index_.with_first_bytes(label), index_.with_name(label)}) {
    for (const Entry* entry : alike) {
      const std::string& field = entry->mark.label.field;
      if (field.empty() == label.field.empty()) continue;
      fail(
          ErrorCode::conflict, "{} was {}, read {}; {}", label.name, taken_as(*entry, label),
          field.empty() ? "whole and not by a field" : "by the field '" + field + "' and not whole",
          way_out());
    }
  }
}

void Planner::refuse_other_reading(const Entry& entry, const InputLabel& label) const {
  if (entry.mark.purpose.reading == purpose_.reading) return;
  fail(ErrorCode::conflict, "{} was {}, read as {} text and not as {}; {}", label.name,
       taken_as(entry, label), entry.mark.purpose.reading, purpose_.reading, way_out());
}

void Planner::skip(const Entry& entry, const text::InputHead& input, text::InputPlan& plan) const {
  refuse_other_reading(entry, input.label);
  const std::string taken = taken_as(entry, input.label);
  const std::string again = say::option("again", true);
  if (input.is_pipe && !again_) {
    fail(ErrorCode::conflict, "the text from {} was already {}; pass {} to add it once more",
         input.label.name, taken, again);
  }
  plan.skipped = true;
  // Under a new name too, an edit must be noticed. Without a sketch, any text would pass for one.
  if (!input.label.path.empty() && entry.finished() && entry.seen().sketch &&
      std::ranges::count(index_.with_name(input.label), &entry) == 0) {
    plan.continues = entry.id;
    plan.continues_ordinal = entry.ordinal;
  }
  plan.notice = fmt::format("skipping {}: already {}{}", input.label.name, taken,
                            again_ ? " in this run" : "; " + again + " adds it once more");
}

void Planner::go_on_from(const Entry& entry, text::InputPlan& plan) const {
  const std::string taken = taken_as(entry, plan.label);
  if (purpose_.intake == Intake::import) {
    fail(ErrorCode::conflict,
         "{} has grown since it was {}; import its new part as a file of its own, or pass {} to "
         "add all of it",
         plan.label.name, taken, say::option("again", true));
  }
  refuse_other_reading(entry, plan.label);
  plan.continues = entry.id;
  // The place to go on from is a number of sentences, and other rules find other sentences.
  if (!entry.finished() && is_split_otherwise(entry.mark.purpose, purpose_)) {
    if (again_) return;
    fail(ErrorCode::conflict,
         "{} was {} in part under the token rules of an earlier release, and cannot be resumed "
         "exactly; finish it with that release, or {}",
         plan.label.name, taken,
         purpose_.intake == Intake::pairs
             ? fmt::format("count into a new store, or pass {} to add all of it on top",
                           say::option("again", true))
             : way_out());
  }
  plan.start = entry.mark.position.start;
  plan.skip = entry.mark.position.skip;
  plan.continues_ordinal = entry.ordinal;
  plan.notice = fmt::format("continuing {}: {} was {}", plan.label.name,
                            entry.finished() ? "it has grown since it" : "a part of it", taken);
}

std::string Planner::taken_as(const Entry& entry, const InputLabel& label) const {
  const std::string verb = purpose_.intake == Intake::pairs      ? "counted"
                           : purpose_.intake == Intake::sections ? "parsed"
                                                                 : "imported";
  return entry.mark.label.name == label.name ? verb : verb + " as " + entry.mark.label.name;
}

std::string Planner::way_out() const {
  const std::string again = say::option("again", true);
  if (purpose_.intake == Intake::pairs) {
    return fmt::format("first take the counted text out with {}, or pass {} to add this on top",
                       say::call("remove_files"), again);
  }
  if (purpose_.intake == Intake::sections) {
    return fmt::format("pass {} to drop all sections first, or {} to add this on top",
                       say::option("replace", true), again);
  }
  return fmt::format("use a new store, or pass {} to add this on top", again);
}

bool is_split_otherwise(const storage::InputPurpose& then, const storage::InputPurpose& now) {
  return (then.reading == "raw" || then.reading == "lines") && then.token_rules != now.token_rules;
}

bool is_edited(const storage::Fingerprint& text, const storage::Fingerprint& recorded) {
  return text::is_mostly_in(text, recorded) ||
         (recorded.text.length >= kLeastVersionBytes && text::is_mostly_in(recorded, text));
}

std::optional<bool> file_begins_with(const Entry& entry, const storage::TextPrefix& text) {
  std::vector<InputLabel> labels = entry.other_labels;
  labels.push_back(entry.mark.label);
  for (const InputLabel& label : labels) {
    const auto found = beginnings_of(label, {text, entry.seen().text});
    if (!found.empty() && found.back() == entry.seen().text) return found.size() == 2;
  }
  return std::nullopt;
}

}  // namespace sheaf::inputs
