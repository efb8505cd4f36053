#include "formats/reading/import_record.h"

#include "engine/state/core.h"

namespace sheaf::formats {
namespace {

// The options that make other records of the same text.
std::string reading_of(const ImportOptions& options) {
  if (!options.columns.empty()) return options.columns;
  return std::string(options.what ? kTableNames[std::size_t(*options.what)] : "plain");
}

}  // namespace

ImportRecord::ImportRecord(Engine& engine, const ImportOptions& options)
    : engine_(engine),
      options_(options),
      purpose_{storage::Intake::import, engine.core().metadata().substitutions,
               reading_of(options)} {
  read_ledger();
}

bool ImportRecord::admits(const text::InputHead& input, const text::TextSource& source) {
  plan_ = planner_->plan(input, source);
  marks_.resize(plan_.ordinal + 1);
  if (!plan_.skipped) return true;
  notify(options_.observer, plan_.notice);
  const Ledger::MarkId same =
      plan_.continues_ordinal ? marks_[*plan_.continues_ordinal] : plan_.continues;
  if (same != 0) ledger().add_name(same, plan_.label);
  return false;
}

void ImportRecord::add(const text::Fingerprint& whole, const Loader::Additions& additions) {
  if (!additions.sections && !additions.others) return;
  marks_[plan_.ordinal] =
      ledger().add({.purpose = purpose_,
                    .label = plan_.label,
                    .position = {.seen = whole, .start = whole.text.length, .finished = true},
                    .gave_sections = additions.sections,
                    .gave_others = additions.others});
  if (additions.inputs) return read_ledger();
  planner_->has_read(plan_, whole);
}

Ledger& ImportRecord::ledger() const { return engine_.core().metadata().ledger; }

void ImportRecord::read_ledger() {
  planner_.emplace(ledger(), purpose_, options_.again);
  marks_.clear();
}

}  // namespace sheaf::formats
