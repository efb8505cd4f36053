// One pass over a file, which finds what its texts are known by and where they can be cut.

#include <algorithm>

#include "engine/text/fingerprint.h"
#include "engine/text/inputs.h"
#include "sheaf/shards.h"

namespace sheaf::shards {
namespace {

// Takes a text piece by piece, and notes a sure end of a sentence after each `spacing` bytes.
class CutFinder {
 public:
  CutFinder(text::Syntax syntax, std::uint64_t spacing)
      : end_(text::line_ends_sentence(syntax) ? "\n" : "\n\n"), spacing_(spacing), due_(spacing) {}

  // An end that lies across two pieces is missed, and the next one serves.
  void add(std::string_view piece, std::uint64_t offset, std::vector<std::uint64_t>& cuts) {
    while (due_ < offset + piece.size()) {
      const std::size_t at = piece.find(end_, std::max(due_, offset) - offset);
      if (at == std::string_view::npos) return;
      cuts.push_back(offset + at + end_.size());
      due_ = cuts.back() + spacing_;
    }
  }

 private:
  std::string_view end_;
  std::uint64_t spacing_;
  std::uint64_t due_;
};

}  // namespace

Survey survey(const std::filesystem::path& file, const TextOptions& options,
              std::uint64_t spacing) {
  const text::Syntax syntax = text::syntax_of(options);
  Survey found;
  std::size_t texts = 0;
  const auto read = [&](const text::InputHead& /*head*/, const text::TextSource& source) {
    text::Fingerprinter seen;
    CutFinder finder(syntax, spacing);
    std::string piece;
    for (bool more = true; more; piece.clear()) {
      more = source(piece);
      finder.add(piece, seen.length(), found.cuts);
      seen.add(piece);
    }
    const storage::TextPrefix whole = seen.prefix();
    if (whole.length > 0) {
      found.digests.push_back(fmt::format("{:016x}{:016x}", whole.digest_high, whole.digest_low));
    }
    found.bytes += whole.length;
    ++texts;
  };
  text::visit_inputs(text::list_files({file}, {options.include, options.exclude}).files,
                     text::decoding_of(options, syntax), {}, read);
  if (texts > 1) found.cuts.clear();
  std::erase(found.cuts, found.bytes);
  return found;
}

}  // namespace sheaf::shards
