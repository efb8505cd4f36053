// Whether two stores can be added up: the rule of planner.h, from their records alone.
#pragma once

#include "engine/state/ledger.h"
#include "sheaf/grammar.h"

namespace sheaf::inputs {

// Throws ErrorCode::conflict if both have taken in one text, or versions of one.
void refuse_overlap(const Ledger& ours, const Ledger& theirs);

// Throws ErrorCode::conflict if the ledger has sections that were parsed in another way.
void refuse_other_parser(const Ledger& ledger, const storage::ParserSettings& parser);

// The way in which a ledger's sections were parsed, if any were.
std::optional<storage::ParserSettings> parser_of(const Ledger& ledger);

// Sections that are there keep their method: it takes the place of `automatic`.
ParseOptions with_method_of(const Ledger& ledger, ParseOptions options);

// The record of having added the store with this identity. Counts that came to that store from
// memory have no other.
storage::InputMark merge_mark(std::string_view identity);

}  // namespace sheaf::inputs
