// A store's records by their text, so that stores with different ids compare.
#pragma once

#include <map>
#include <set>

#include "base/text_window.h"
#include "formats/reading/sink.h"
#include "sheaf/formats.h"
#include "tests/support/support.h"

namespace sheaf::test {

using Labels = std::vector<std::string>;

// A pair or membership is two labels. A section is its word, then each connector with its sign.
using Counts = std::map<Labels, double>;

struct Content {
  Counts words{};  // Those with a count.
  Counts pairs{};
  Counts mi{};
  Counts sections{};
  Counts memberships{};
  std::set<Labels> senses{};  // Among the memberships.
};

void expect_same(const Content& actual, const Content& expected);

Content content_of(const View& view);

// Makes a store of these records, and computes MI unless `mi` is false.
std::filesystem::path make_store(const std::filesystem::path& path, const Content& content,
                                 bool mi = true, const Rules& rules = {});

// Records over words and counts that have broken formats before.
Content awkward_content(unsigned seed);

Content imported(const Paths& paths, const formats::ImportOptions& options = {});
std::string exported(const std::filesystem::path& store, formats::ExportOptions options = {});

// Keeps what a reader gives it, with no engine. A repeated record replaces.
class Recorder final : public formats::Sink {
 public:
  WordId intern(std::string_view text, bool is_class) override;
  void word(WordId word, double count) override;
  void pair(PairKey key, double count, std::optional<double> mi) override;
  void section(WordId word, Disjunct disjunct, double count) override;
  void membership(const Membership& membership) override;
  void skip(std::string_view reason, std::uint64_t count) override;

  Content content;
  std::map<std::string, std::uint64_t> skipped;

 private:
  Labels labels_;
};

// An input that gives `text` in pieces of this size.
TextWindow input_of(std::string name, std::string text, std::size_t piece = 3);

}  // namespace sheaf::test
