#pragma once

#include "engine/stages/dense_vectors/svd.h"
#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// The PPMI of the pairs among some words, with both orders added up. The words rise, and become the
// rows and the columns.
SymmetricMatrix ppmi_among(const Workspace& space, std::span<const WordId> words);

// Engine::word_vectors.
DenseVectors find_dense_vectors(const Workspace& space, const DenseVectorOptions& options);

}  // namespace sheaf
