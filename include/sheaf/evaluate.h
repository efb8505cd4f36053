// Scores of what a store has learned, against files that people have labelled. Evaluating does not
// change the store. A file's words follow the store's case rule.
#pragma once

#include "sheaf/engine.h"

namespace sheaf {

struct TreebankOptions {
  ParseOptions parse{};
  // Such as windows-1252. Default: UTF-8, or what a byte order mark says.
  std::string encoding{};
};

// The percentage of the treebank's links that each way of linking finds, in either direction.
// Punctuation is removed before parsing.
struct AttachmentScores {
  std::uint64_t links = 0;  // In the treebank.
  double parsed = 0;
  double precision = 0;  // Of the parser's links. Differs from `parsed` where it adds cycles.
  double chain = 0;      // Linking each word to the next.
  double random = 0;     // The mean over all trees on a sentence's words.
};

// Each token's strongest class against its UPOS tag, in percent. Punctuation is not scored, and
// words without a class share one extra class.
struct ClassScores {
  std::uint64_t tokens = 0;
  std::uint64_t covered = 0;  // Tokens that have a class.
  std::uint64_t classes = 0;  // That occur, the extra one aside.
  double many_to_one = 0;
  double v_measure = 0;
};

struct TreebankReport {
  std::uint64_t sentences = 0;
  std::optional<AttachmentScores> attachment{};  // Empty if the store has no pairs.
  std::optional<ClassScores> classes{};          // Empty without classes, or without tags.
};

// Reads CoNLL-U. Throws ErrorCode::not_ready if the store has neither pairs nor classes.
SHEAF_API TreebankReport evaluate_treebank(const Engine& engine, const Paths& conllu,
                                           const TreebankOptions& options = {});

struct RatingOptions {
  VectorOptions vectors{};
  // How two vectors are compared.
  Measure measure = Measure::cosine;
  // Such as windows-1252. Default: UTF-8, or what a byte order mark says.
  std::string encoding{};
  // Score the dense word vectors of this length. Default: the sparse ones.
  std::uint32_t dimensions = 0;
  // The seed of the dense vectors.
  std::uint64_t seed = 1;
};

struct RatingReport {
  std::uint64_t pairs = 0;    // In the file.
  std::uint64_t covered = 0;  // Those whose words both pass VectorOptions. Only they are ranked.
  // From -1 to 1. Empty with under two covered pairs, or if either side ranks them all the same.
  std::optional<double> spearman{};
};

// Ranks the store's similarities against rows of two words and a rating, separated by tabs, commas,
// semicolons or spaces. A title, a header and suffixes such as the `-n` of `berry-n` are dropped.
SHEAF_API RatingReport evaluate_similarity(const Engine& engine, const Paths& ratings,
                                           const RatingOptions& options = {});

}  // namespace sheaf
