#pragma once

#include "engine/pools/accumulator.h"
#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// Where the links of sentences come from. Given links heed `options.map_words` alone.
struct Linking {
  bool parsed = false;
  ParseOptions options{};

  bool operator==(const Linking& other) const;
};

// Sentences on their way into the section pool: gathered on the host, turned into sections on the
// device, and merged in when someone reads.
class SectionCounter {
 public:
  // Takes sentences and links that the caller has checked, all or none.
  void gather(const Workspace& space, Sentences sentences, Links links, const Linking& linking);

  // After this their disjuncts have ids, and MI is free to change.
  void count_gathered(const Workspace& space);
  void flush(const Workspace& space);

  bool empty() const { return lengths_.empty() && accumulator_.empty(); }
  bool has_gathered() const { return !lengths_.empty(); }
  bool has_unparsed() const { return linking_.parsed && has_gathered(); }
  bool parses_by_counts() const {
    return has_unparsed() && linking_.options.method == ParseMethod::projective;
  }

 private:
  // All or none.
  void count(const Workspace& space, Sentences sentences, Links links, const Linking& linking);

  std::vector<WordId> tokens_;
  std::vector<std::uint32_t> lengths_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> link_counts_;
  Linking linking_;
  double gathered_steps_ = 0;  // Of parsing. Kept small, since a flush cannot be stopped.
  Accumulator accumulator_;
};

}  // namespace sheaf
