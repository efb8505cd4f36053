#include "engine/state/ledger.h"

#include <algorithm>

namespace sheaf {

using storage::InputMark;
using storage::Intake;

Ledger::Ledger(std::vector<std::string> journal, std::string_view job)
    : entries_(std::make_shared<std::vector<std::string>>(std::move(journal))),
      size_(entries_->size()),
      job_(storage::decode_input_job(job)) {}

Ledger::Record Ledger::record_of(MarkId id) const {
  Record record{id, storage::decode_input_mark((*entries_)[id - 1])};
  InputMark& mark = record.mark;
  const bool parsed = mark.purpose.intake == Intake::sections;
  mark.trimmed |= id <= job_.trimmed_at;
  record.has_sections = (parsed || mark.gave_sections) && id > job_.sections_from;
  record.unsettled = mark.again && (id > (parsed ? job_.sections_settled : job_.pairs_settled) ||
                                    std::ranges::binary_search(job_.unsettled, id));
  return record;
}

Ledger::Records Ledger::records() const {
  Records records;
  for (MarkId id = 1; id <= size_; ++id) {
    Record record = record_of(id);
    const InputMark& mark = record.mark;
    const auto earlier = records.find(mark.continues);
    if (mark.names) {
      if (earlier != records.end()) earlier->second.other_labels.push_back(mark.label);
      continue;
    }
    if (earlier != records.end()) {
      const bool stays = earlier->second.mark.position.finished && !mark.removes;
      record.base = stays ? earlier->first : earlier->second.base;
      if (!stays) records.erase(earlier);
    }
    const bool only_sections =
        mark.purpose.intake == Intake::sections || (mark.gave_sections && !mark.gave_others);
    if (!mark.removes && (record.has_sections || !only_sections)) records[id] = std::move(record);
  }
  for (const auto& [id, record] : records) {
    if (const auto base = records.find(record.base); base != records.end()) ++base->second.growths;
  }
  return records;
}

std::vector<Input> Ledger::inputs() const {
  std::vector<Input> inputs;
  for (const auto& [id, record] : records()) {
    const InputMark& mark = record.mark;
    const Intake intake = mark.purpose.intake;
    if (record.growths > 0 || intake == Intake::merge) continue;
    inputs.push_back({.name = mark.label.name,
                      .use = intake == Intake::pairs      ? InputUse::counted
                             : intake == Intake::sections ? InputUse::parsed
                                                          : InputUse::imported,
                      .reading = mark.purpose.reading,
                      .encoding = mark.label.encoding,
                      .field = mark.label.field,
                      .bytes = mark.position.start,
                      .finished = mark.position.finished});
  }
  return inputs;
}

Ledger::MarkId Ledger::add(const InputMark& mark) {
  if (size_ != entries_->size() || size_ == entries_->capacity()) {
    auto own = std::make_shared<std::vector<std::string>>();
    own->reserve(2 * size_ + 1);
    own->assign(journal().begin(), journal().end());
    entries_ = std::move(own);
  }
  entries_->push_back(storage::encode_input_mark(mark));
  return ++size_;
}

void Ledger::add_name(MarkId id, const storage::InputLabel& label) {
  InputMark mark;
  mark.label = label;
  mark.continues = id;
  mark.names = true;
  add(mark);
}

void Ledger::remove(MarkId id) {
  InputMark mark;
  mark.continues = id;
  mark.removes = true;
  add(mark);
}

void Ledger::absorb(const Ledger& other) {
  std::map<MarkId, MarkId> ids;
  for (auto& [id, record] : other.records()) {
    record.mark.again = false;
    record.mark.continues = ids[record.base];
    record.mark.gave_sections &= record.has_sections;
    ids[id] = add(record.mark);
    for (const storage::InputLabel& label : record.other_labels) add_name(ids[id], label);
  }
}

void Ledger::settle(Intake intake, const std::set<MarkId>& others) {
  std::set<MarkId> unsettled = others;
  for (const MarkId id : job_.unsettled) {
    if (record_of(id).mark.purpose.intake != intake) unsettled.insert(id);
  }
  job_.unsettled.assign(unsettled.begin(), unsettled.end());
  (intake == Intake::sections ? job_.sections_settled : job_.pairs_settled) = size_;
}

void Ledger::forget_sections() {
  job_.sections_from = size_;
  job_.replacing = 0;
}

}  // namespace sheaf
