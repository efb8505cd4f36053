#include "engine/text/fingerprint.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <span>
#include <utility>

namespace sheaf::text {
namespace {

using storage::SampledLine;
using storage::Sketch;

// A share that the samples give is then within 0.03 of the true one, two times in three.
constexpr std::size_t kSampledLines = 256;

bool would_sample(const Sketch& sketch, std::uint32_t hash) {
  return sketch.lines.size() < kSampledLines || hash <= sketch.lines.back().hash;
}

// The lines of `sketch` that `other` would have sampled if it had them.
std::span<const SampledLine> comparable_lines(const Sketch& sketch, const Sketch& other) {
  if (other.lines.size() < kSampledLines) return sketch.lines;
  return {sketch.lines.begin(),
          std::ranges::upper_bound(sketch.lines, other.lines.back().hash, {}, &SampledLine::hash)};
}

std::uint32_t bytes_of_line(const Sketch& sketch, std::uint32_t hash) {
  const auto line = std::ranges::lower_bound(sketch.lines, hash, {}, &SampledLine::hash);
  return line != sketch.lines.end() && line->hash == hash ? line->bytes : 0;
}

// A sample stands for many more lines, so one that is much repeated must not outweigh the rest.
std::uint64_t most_weight(std::span<const SampledLine> lines) {
  std::vector<std::uint32_t> bytes(lines.size());
  std::ranges::transform(lines, bytes.begin(), &SampledLine::bytes);
  std::ranges::sort(bytes);
  return 16 * std::uint64_t{bytes[bytes.size() / 2]};
}

// The share of the whole lines of `sketch`, in bytes, that `other` has too.
double shared_lines(const Sketch& sketch, const Sketch& other) {
  const auto lines = comparable_lines(sketch, other);
  if (lines.empty()) return 0;
  const bool exact = std::max(sketch.lines.size(), other.lines.size()) < kSampledLines;
  const std::uint64_t most = exact ? UINT64_MAX : most_weight(lines);
  double all = 0;
  double shared = 0;
  for (const SampledLine& line : lines) {
    const auto weight = std::min<std::uint64_t>(line.bytes, most);
    all += weight;
    shared += std::min<std::uint64_t>(weight, bytes_of_line(other, line.hash));
  }
  return shared / all;
}

std::size_t shared_milestones(const Sketch& a, const Sketch& b) {
  return std::ranges::mismatch(a.milestones, b.milestones).in1 - a.milestones.begin();
}

std::uint32_t line_hash(std::uint64_t full) { return full >> 32; }

}  // namespace

std::vector<HashedLine> hash_lines(std::string_view piece) {
  assert(piece.size() <= UINT32_MAX);
  std::vector<HashedLine> lines;
  lines.reserve(piece.size() / 64);
  for (std::size_t start = 0, end = 0; (end = piece.find('\n', start)) != std::string_view::npos;
       start = end + 1) {
    lines.push_back({static_cast<std::uint32_t>(end),
                     line_hash(XXH3_64bits(piece.data() + start, end - start))});
  }
  return lines;
}

std::uint64_t hash_head(std::string_view text) {
  return XXH3_64bits(text.data(), std::bit_floor(std::min(text.size(), kHeadBytes)));
}

Fingerprinter::Fingerprinter() {
  XXH3_128bits_reset(whole_.get());
  XXH3_64bits_reset(unended_line_.get());
}

Fingerprinter::Hasher Fingerprinter::make_hasher() {
  Hasher hasher(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); });
  if (!hasher) throw std::bad_alloc();
  return hasher;
}

void Fingerprinter::add(std::string_view text) {
  add_lines(text);
  add_to_digest(text);
}

void Fingerprinter::add(std::string_view piece, std::span<const HashedLine> lines,
                        std::size_t first, std::size_t last) {
  add_to_digest(piece.substr(first, last - first));
  const std::span within(std::ranges::lower_bound(lines, first, {}, &HashedLine::end),
                         std::ranges::lower_bound(lines, last, {}, &HashedLine::end));
  if (!within.empty()) {
    add_lines(piece.substr(first, within.front().end + 1 - first));  // It may have begun earlier.
    for (std::size_t i = 1; i < within.size(); ++i) {
      if (!would_sample(sketch_, within[i].hash)) [[likely]]
        continue;
      const std::uint32_t bytes = within[i].end - within[i - 1].end;
      if (bytes > 1) sample(within[i].hash, bytes);
    }
    line_ends_ += within.size() - 1;
    first = within.back().end + 1;
  }
  add_lines(piece.substr(first, last - first));
}

void Fingerprinter::add_to_digest(std::string_view text) {
  const std::size_t hashed = std::bit_floor(head_.size());
  head_ += text.substr(0, kHeadBytes - head_.size());
  if (std::bit_floor(head_.size()) > hashed) head_hash_ = hash_head(head_);
  while (!text.empty()) {
    const std::uint64_t milestone = milestone_length(sketch_.milestones.size());
    const std::string_view part = text.substr(0, milestone - length_);
    XXH3_128bits_update(whole_.get(), part.data(), part.size());
    length_ += part.size();
    text.remove_prefix(part.size());
    if (length_ == milestone) sketch_.milestones.push_back(XXH3_128bits_digest(whole_.get()).low64);
  }
}

void Fingerprinter::add_lines(std::string_view text) {
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; ++line_ends_) {
    if (sketch_.unended_bytes > 0) {
      XXH3_64bits_update(unended_line_.get(), text.data(), end);
      sample(line_hash(XXH3_64bits_digest(unended_line_.get())),
             std::exchange(sketch_.unended_bytes, 0) + end + 1);
      XXH3_64bits_reset(unended_line_.get());
    } else if (end > 0) {  // Blank lines say nothing of a text.
      sample(line_hash(XXH3_64bits(text.data(), end)), end + 1);
    }
    text.remove_prefix(end + 1);
  }
  XXH3_64bits_update(unended_line_.get(), text.data(), text.size());
  sketch_.unended_bytes += text.size();
}

void Fingerprinter::sample(std::uint32_t hash, std::uint64_t bytes) {
  std::vector<SampledLine>& lines = sketch_.lines;
  if (!would_sample(sketch_, hash)) return;
  auto line = std::ranges::lower_bound(lines, hash, {}, &SampledLine::hash);
  if (line == lines.end() || line->hash != hash) line = lines.insert(line, {hash, 0});
  line->bytes = std::min<std::uint64_t>(line->bytes + bytes, UINT32_MAX);
  if (lines.size() > kSampledLines) lines.pop_back();
}

storage::TextPrefix Fingerprinter::prefix() const {
  const XXH128_hash_t digest = XXH3_128bits_digest(whole_.get());
  return {length_, digest.low64, digest.high64, head_hash_};
}

bool may_begin_with(const Fingerprint& longer, const Fingerprint& shorter) {
  if (!longer.sketch || !shorter.sketch || longer.text.length <= shorter.text.length) return false;
  const Sketch& part = *shorter.sketch;
  const Sketch& whole = *longer.sketch;
  return shared_milestones(part, whole) == part.milestones.size() &&
         std::ranges::all_of(comparable_lines(part, whole), [&](const SampledLine& line) {
           return line.bytes <= bytes_of_line(whole, line.hash);
         });
}

bool is_mostly_in(const Fingerprint& text, const Fingerprint& other) {
  if (!text.sketch || !other.sketch) return false;
  const std::uint64_t half = text.text.length / 2;
  const std::size_t milestones = shared_milestones(*text.sketch, *other.sketch);
  if (milestones > 0 && milestone_length(milestones - 1) > half) return true;
  const auto in_lines = static_cast<double>(text.text.length - text.sketch->unended_bytes);
  return shared_lines(*text.sketch, *other.sketch) * in_lines > static_cast<double>(half);
}

}  // namespace sheaf::text
