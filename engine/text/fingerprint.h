// What a store remembers of a text, so as to know it again without keeping it.
//
// 1. A 128-bit digest says whether another text is this one, or begins with it.
// 2. Milestones are hashes of its beginnings, eight each time that the length doubles. They say
//    how far two texts run alike, whichever is the longer.
// 3. A sample holds the lines with the lowest hashes. Two texts sample the same ones among the
//    lines that they share, so their samples show how much that is.
//
// Only the digest is proof. The other two are grounds for a refusal, and never for a skip.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "storage/input_codec.h"

struct XXH3_state_s;

namespace sheaf::text {

using storage::Fingerprint;

// A prefix's head covers its first bytes: the largest power of two of them, up to this.
inline constexpr std::size_t kHeadBytes = 4096;

std::uint64_t hash_head(std::string_view text);

// The length at which the milestone with this index stands: 64, 72, 80 and so on.
constexpr std::uint64_t milestone_length(std::size_t index) {
  return std::uint64_t{8 + index % 8} << (3 + index / 8);
}

struct HashedLine {
  std::uint32_t end;  // Where its LF is.
  std::uint32_t hash;
};

// The lines that end in a piece of text. Hashing them is most of a Fingerprinter's work, and needs
// no order.
std::vector<HashedLine> hash_lines(std::string_view piece);

// Takes a text piece by piece. The result does not depend on where the pieces end.
class Fingerprinter {
 public:
  Fingerprinter();

  void add(std::string_view text);

  // The same for a piece's bytes from `first` up to `last`, given its lines.
  void add(std::string_view piece, std::span<const HashedLine> lines, std::size_t first,
           std::size_t last);

  // These describe the text so far.
  std::uint64_t length() const { return length_; }
  std::uint64_t line_ends() const { return line_ends_; }
  const storage::Sketch& sketch() const { return sketch_; }
  storage::TextPrefix prefix() const;
  Fingerprint fingerprint() const { return {prefix(), sketch_}; }

 private:
  using Hasher = std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)>;

  static Hasher make_hasher();
  void add_to_digest(std::string_view text);
  void add_lines(std::string_view text);
  void sample(std::uint32_t hash, std::uint64_t bytes);

  Hasher whole_ = make_hasher();
  Hasher unended_line_ = make_hasher();
  std::uint64_t length_ = 0;
  std::uint64_t line_ends_ = 0;
  std::string head_;
  std::uint64_t head_hash_ = hash_head({});
  storage::Sketch sketch_;
};

// Whether nothing in their sketches speaks against `longer` beginning with all of `shorter`. They
// then run alike for at least eight ninths of `shorter`.
bool may_begin_with(const Fingerprint& longer, const Fingerprint& shorter);

// Whether over half of `text` is in `other` too, by their sketches.
bool is_mostly_in(const Fingerprint& text, const Fingerprint& other);

}  // namespace sheaf::text
