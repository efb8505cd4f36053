#include "engine/inputs/overlap.h"

#include <algorithm>
#include <array>

#include "base/say.h"
#include "engine/inputs/planner.h"

namespace sheaf::inputs {
namespace {

using storage::InputMark;
using storage::Intake;

// Without a sketch, only the heads can tell whether one text begins another.
using Heads = std::map<std::pair<Intake, std::uint64_t>, const InputMark*>;

[[noreturn]] void refuse_both(const InputMark& ours, const InputMark& theirs) {
  const std::string again = say::option("again", true);
  if (theirs.purpose.intake == Intake::merge) {
    fail(ErrorCode::conflict,
         "one of the stores holds the other already, or both hold a third; pass {} to add it twice",
         again);
  }
  const std::string& name = theirs.label.name;
  const bool same = ours.position.seen.text == theirs.position.seen.text;
  fail(ErrorCode::conflict, "both stores have {} {}{}{}; pass {} to add it twice",
       theirs.purpose.intake == Intake::import ? "imported" : "counted",
       same ? "" : "a version of ", name,
       name == ours.label.name ? "" : ", one of them as " + ours.label.name, again);
}

bool is_version_of(const InputMark& mark, const InputMark& namesake) {
  const storage::Fingerprint& text = mark.position.seen;
  const storage::Fingerprint& other = namesake.position.seen;
  return !text.sketch || !other.sketch || text::is_mostly_in(text, other);
}

// Finds each record of `shorter` that is a text of `longer`, a beginning of one, or mostly in one.
void refuse_contained(const Ledger::Records& shorter, const Ledger::Records& longer) {
  std::map<Intake, InputIndex> indexes;
  Heads heads;
  for (const auto& [id, record] : longer) {
    const InputMark& mark = record.mark;
    indexes[mark.purpose.intake].add({record});
    heads.emplace(std::pair(mark.purpose.intake, mark.position.seen.text.head), &mark);
  }
  for (const auto& [id, record] : shorter) {
    const InputMark& mark = record.mark;
    const storage::Fingerprint& text = mark.position.seen;
    const InputIndex& index = indexes[mark.purpose.intake];
    const auto refuse = [&](const Entry* entry) {
      if (!entry->is_other_field(mark.label)) refuse_both(entry->mark, mark);
    };
    std::ranges::for_each(index.with_text(text.text), refuse);
    if (mark.purpose.intake == Intake::merge) continue;

    std::ranges::for_each(index.that_may_begin_with(text), refuse);
    for (const Entry* entry : index.with_first_bytes(mark.label)) {
      if (entry->mark.label.encoding != mark.label.encoding) refuse(entry);
    }
    for (const Entry* entry : index.with_name(mark.label)) {
      if (is_version_of(mark, entry->mark)) refuse(entry);
    }
    const auto alike = heads.find({mark.purpose.intake, text.text.head});
    if (!text.sketch && !mark.position.finished && alike != heads.end()) {
      refuse_both(*alike->second, mark);
    }
  }
}

std::string describe_parser(const storage::ParserSettings& parser) {
  constexpr std::array kMethods = {"mst", "planar", "mpg", "pmfg", "projective"};
  return fmt::format(
      "{} {} {} {}{}",
      say::choice("method", parser.method < kMethods.size() ? kMethods[parser.method] : "unknown"),
      say::option("penalty", parser.penalty), say::option("unseen", parser.unseen),
      say::option("max_length", parser.max_length),
      parser.map_words ? "" : fmt::format(" {}", say::option("map_words", false)));
}

}  // namespace

void refuse_overlap(const Ledger& ours, const Ledger& theirs) {
  const Ledger::Records our_records = ours.records();
  const Ledger::Records their_records = theirs.records();
  refuse_contained(their_records, our_records);
  refuse_contained(our_records, their_records);
}

void refuse_other_parser(const Ledger& ledger, const storage::ParserSettings& parser) {
  const std::optional<storage::ParserSettings> used = parser_of(ledger);
  if (!used || used == parser) return;
  fail(ErrorCode::conflict,
       "the store's sections were parsed with {}, not {}; parse in the same way, or make them anew "
       "with {} and {}",
       describe_parser(*used), describe_parser(parser), say::call("count_sections_in_files"),
       say::option("replace", true));
}

std::optional<storage::ParserSettings> parser_of(const Ledger& ledger) {
  for (const auto& [id, record] : ledger.records()) {
    if (record.mark.purpose.parser) return record.mark.purpose.parser;
  }
  return std::nullopt;
}

ParseOptions with_method_of(const Ledger& ledger, ParseOptions options) {
  if (options.method != ParseMethod::automatic) return options;
  if (const auto parser = parser_of(ledger)) options.method = ParseMethod{parser->method};
  return options;
}

InputMark merge_mark(std::string_view identity) {
  text::Fingerprinter text;
  text.add(identity);
  return {.purpose = {Intake::merge}, .position = {.seen = {text.prefix()}, .finished = true}};
}

}  // namespace sheaf::inputs
