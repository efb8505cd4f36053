// Readers of files that hold parses: ULL and CoNLL-U.
#pragma once

#include <functional>
#include <vector>

#include "engine/text/syntax.h"

namespace sheaf::text {

// The texts are as the file has them, and valid during the visit alone.
struct ParsedSentence {
  // In ULL, the wall is the first if anything links to it. In CoNLL-U these are the syntactic
  // words: multiword tokens and empty nodes are left out.
  std::vector<std::string_view> tokens;
  std::vector<Link> links;  // Each once, with left < right, ordered by left, then right.

  // CoNLL-U alone, one for each token.
  std::vector<std::string_view> tags;  // UPOS.
  std::vector<std::uint32_t> heads;    // Counted from 1. 0 is the root.

  // Puts the wall first, linked to each root, unless it is there. Leaves `tags` and `heads` alone.
  void add_wall();
};

using ParsedVisitor = std::function<void(ParsedSentence&)>;

// Streams the sentences of some files. Throws ErrorCode::bad_input with the file and the line.
void read_treebank(const Paths& paths, ParseFormat format, const std::string& encoding,
                   const ParsedVisitor& visit);

// The same for whole parses with LF line ends, which begin at `place`.
void read_parses(std::string_view text, Syntax syntax, Place place, const ParsedVisitor& visit);

}  // namespace sheaf::text
