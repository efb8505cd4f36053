#include "engine/inputs/input_index.h"

#include <algorithm>
#include <bit>
#include <filesystem>

#include "base/keys.h"
#include "engine/text/fold.h"

namespace sheaf::inputs {
namespace {

constexpr std::size_t kFirstCrossing = 48;
constexpr std::size_t kCrossingStep = 8;
static_assert(text::milestone_length(kFirstCrossing) == text::kHeadBytes);
static_assert(text::milestone_length(kFirstCrossing + kCrossingStep) == 2 * text::kHeadBytes);

// More texts than this that begin alike and then part share a preamble.
constexpr std::size_t kMostVersions = 16;

std::uint64_t milestone_key(const storage::Sketch& sketch, std::size_t index) {
  return make_key(static_cast<std::uint32_t>(index), sketch.milestones[index]);
}

// A pipe's name says nothing of its text. Format 1 recorded neither paths nor encodings.
bool is_named(const storage::InputLabel& label) {
  return label.encoding.empty() ? label.name != text::kStandardInputName : !label.path.empty();
}

std::string plain_name(const storage::InputLabel& label) {
  return std::filesystem::path(label.name).lexically_normal();
}

template <class Map>
Entries entries_at(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? Entries{} : found->second;
}

bool same_name(const storage::InputLabel& a, const storage::InputLabel& b) {
  return is_named(a) && is_named(b) &&
         (plain_name(a) == plain_name(b) || (!a.path.empty() && a.path == b.path));
}

}  // namespace

bool Entry::has_name(const storage::InputLabel& label) const {
  return same_name(mark.label, label) ||
         std::ranges::any_of(other_labels, std::bind_front(same_name, std::cref(label)));
}

bool Entry::is_other_field(const storage::InputLabel& label) const {
  const std::string& field = mark.label.field;
  return !field.empty() && !label.field.empty() &&
         fold_case(field, Case::lower) != fold_case(label.field, Case::lower) &&
         (has_name(label) || mark.label.first_bytes == label.first_bytes);
}

void InputIndex::add_label(const storage::InputLabel& label, Entry* entry) {
  if (is_named(label)) by_name_[plain_name(label)].push_back(entry);
  if (!label.path.empty()) by_name_[label.path].push_back(entry);
}

void InputIndex::add(Entry entry) {
  entry.age = entries_.size() + 1;
  Entry* const added = &entries_.emplace_back(std::move(entry));
  const storage::InputLabel& label = added->mark.label;
  const auto& [text, sketch] = added->seen();
  by_text_.emplace(text, added);
  add_label(label, added);
  for (const storage::InputLabel& other : added->other_labels) add_label(other, added);
  const auto is_decoded_alike = [&](const Entry* other) {
    return other->mark.label.encoding == label.encoding && other->mark.label.field == label.field;
  };
  if (label.first_bytes != 0 &&
      std::ranges::none_of(by_first_bytes_[label.first_bytes], is_decoded_alike)) {
    by_first_bytes_[label.first_bytes].push_back(added);
  }

  if (!sketch || sketch->milestones.empty()) {
    lengths_[text.head].insert(text.length);
    return;
  }
  lengths_[milestone_key(*sketch, sketch->milestones.size() - 1)].insert(text.length);
  for (std::size_t i = kFirstCrossing; i < sketch->milestones.size(); i += kCrossingStep) {
    Crossing& crossing = crossings_[milestone_key(*sketch, i)];
    crossing.longest = std::max(crossing.longest, text.length);
    if (added->growths == 0) crossing.entries.push_back(added);
  }
}

Entries InputIndex::with_text(const storage::TextPrefix& text) const {
  Entries found;
  const auto [first, last] = by_text_.equal_range(text);
  for (auto at = first; at != last; ++at) found.push_back(at->second);
  return found;
}

Entries InputIndex::with_name(const storage::InputLabel& label) const {
  if (!is_named(label)) return {};
  Entries found = entries_at(by_name_, label.path);
  for (Entry* entry : entries_at(by_name_, plain_name(label))) found.push_back(entry);
  std::ranges::sort(found, {}, &Entry::age);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Entries InputIndex::with_first_bytes(const storage::InputLabel& label) const {
  return entries_at(by_first_bytes_, label.first_bytes);
}

Entries InputIndex::that_may_begin_with(const storage::Fingerprint& text) const {
  if (!text.sketch || text.sketch->milestones.size() <= kFirstCrossing) return {};
  const std::size_t last = (text.sketch->milestones.size() - 1) / kCrossingStep * kCrossingStep;
  const auto crossing = crossings_.find(milestone_key(*text.sketch, last));
  if (crossing == crossings_.end() || crossing->second.entries.size() > kMostVersions) return {};
  Entries found = crossing->second.entries;
  std::erase_if(found,
                [&](const Entry* entry) { return !text::may_begin_with(entry->seen(), text); });
  return found;
}

Scan::Scan(const InputIndex& index, text::TextSource source) : source_(std::move(source)) {
  if (at_end()) return;
  for (std::size_t size = 1; size <= std::min(rest_.size(), text::kHeadBytes); size *= 2) {
    expect_lengths(index, text::hash_head(rest_.substr(0, size)));
  }
  std::uint64_t reach = text::kHeadBytes;  // No entry that runs like this text is longer.
  while (!at_end() && (read_.length() < reach || !stops_.empty())) {
    const std::size_t next = read_.sketch().milestones.size();
    const std::uint64_t milestone = text::milestone_length(next);
    read_up_to(stops_.empty() ? milestone : std::min(milestone, *stops_.begin()));
    if (read_.length() == milestone) {
      const std::uint64_t key = milestone_key(read_.sketch(), next);
      expect_lengths(index, key);
      if (next >= kFirstCrossing && next % kCrossingStep == 0) {
        const auto crossing = index.crossings_.find(key);
        reach = crossing == index.crossings_.end() ? 0 : crossing->second.longest;
      }
    }
    if (stops_.erase(read_.length()) > 0) {
      for (Entry* entry : index.with_text(read_.prefix())) beginnings_.push_back(entry);
    }
  }
}

bool Scan::is_all_of(const Entry& entry) const {
  return ended_ && entry.seen().text.length == read_.length();
}

const storage::Fingerprint& Scan::whole() {
  read_up_to(UINT64_MAX);
  if (!whole_) whole_ = read_.fingerprint();
  return *whole_;
}

bool Scan::at_end() {
  while (rest_.empty() && !ended_) {
    piece_.clear();
    ended_ = !source_(piece_);
    rest_ = piece_;
  }
  return ended_;
}

void Scan::read_up_to(std::uint64_t length) {
  while (read_.length() < length && !at_end()) {
    const std::string_view taken = rest_.substr(0, length - read_.length());
    read_.add(taken);
    rest_.remove_prefix(taken.size());
  }
}

void Scan::expect_lengths(const InputIndex& index, std::uint64_t key) {
  const auto found = index.lengths_.find(key);
  if (found == index.lengths_.end()) return;
  stops_.insert(found->second.lower_bound(read_.length()), found->second.end());
}

}  // namespace sheaf::inputs
