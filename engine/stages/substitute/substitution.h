// Replacing each word by its strongest class throughout a store:
//
// 1. The connectors of every disjunct are mapped, and the disjuncts are interned afresh.
// 2. The rows of each pool get new keys, through the map of words and that of disjuncts.
// 3. Rows whose keys have become equal are added up exactly (substitution_sums.h).
// 4. MI is computed anew, and the map joins the store's, by which later text is read.
#pragma once

#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// Throws ErrorCode::not_ready if no word has a class.
SubstitutionReport substitute_classes(const Workspace& space);

}  // namespace sheaf
