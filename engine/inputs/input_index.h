// Finds the records that a text has to do with, in time that follows the text and not the ledger.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "engine/state/ledger.h"
#include "engine/text/fingerprint.h"
#include "engine/text/inputs.h"

namespace sheaf::inputs {

// A record of the ledger, or an input that the running call has read.
struct Entry : Ledger::Record {
  std::optional<std::size_t> ordinal{};  // Among the call's inputs. Such an entry has no id.
  std::size_t age = 0;                   // Higher for each later entry of its index.
  bool taken = false;                    // It stands for one of the call's inputs already.

  const storage::Fingerprint& seen() const { return mark.position.seen; }
  bool finished() const { return mark.position.finished; }
  // Whether the file has been taken in or skipped as this text, under that name or path.
  bool has_name(const storage::InputLabel& label) const;
  // Whether it is another field of that file's records, and so another text.
  bool is_other_field(const storage::InputLabel& label) const;
};

using Entries = std::vector<Entry*>;

class InputIndex {
 public:
  void add(Entry entry);
  bool empty() const { return entries_.empty(); }

  // Each of these gives the oldest entry first.
  Entries with_text(const storage::TextPrefix& text) const;
  Entries with_name(const storage::InputLabel& label) const;
  Entries with_first_bytes(const storage::InputLabel& label) const;  // One for each decoding.

  // Those that may go on from all of `text`, which has 4 KiB or more. A beginning that many inputs
  // share is a preamble, such as a licence, and finds none.
  Entries that_may_begin_with(const storage::Fingerprint& text) const;

 private:
  friend class Scan;

  // The entries that pass one milestone.
  struct Crossing {
    Entries entries;
    std::uint64_t longest = 0;
  };

  void add_label(const storage::InputLabel& label, Entry* entry);

  std::deque<Entry> entries_;
  std::multimap<storage::TextPrefix, Entry*> by_text_;
  std::unordered_map<std::string, Entries> by_name_;
  std::unordered_map<std::uint64_t, Entries> by_first_bytes_;
  // The entries' lengths by their last milestone, or by their head if they have none.
  std::unordered_map<std::uint64_t, std::set<std::uint64_t>> lengths_;
  // At each power of two from 4 KiB on.
  std::unordered_map<std::uint64_t, Crossing> crossings_;
};

// Reads a text for as long as it runs like some entry, and finds the entries that it begins with.
class Scan {
 public:
  // The first piece that `source` gives has the text's head.
  Scan(const InputIndex& index, text::TextSource source);

  // From the shortest to the longest.
  const Entries& beginnings() const { return beginnings_; }
  bool is_all_of(const Entry& entry) const;

  // Whether it has come to the text's end already, and all of the text either way.
  bool ended() const { return ended_; }
  const storage::Fingerprint& whole();

 private:
  bool at_end();
  void read_up_to(std::uint64_t length);
  void expect_lengths(const InputIndex& index, std::uint64_t key);

  text::TextSource source_;
  std::string piece_;
  std::string_view rest_;  // Of `piece_`.
  bool ended_ = false;
  text::Fingerprinter read_;
  std::set<std::uint64_t> stops_;  // Lengths ahead at which some entry ends.
  Entries beginnings_;
  std::optional<storage::Fingerprint> whole_;
};

}  // namespace sheaf::inputs
