// Plays a corpus that people work on. After each step the store has every text once, or the call
// was refused and has changed nothing. The model also says when a call may refuse.

#include <fmt/format.h>

#include <deque>
#include <random>
#include <set>
#include <sstream>

#include "tests/files/fixture.h"
#include "tests/text/pack.h"

namespace sheaf::test {
namespace {

// A text that only grows. Each file holds a beginning of one.
struct Document {
  std::string text{};
  std::vector<std::size_t> cuts{0};  // The store has it up to the last. Each ended a sentence.
  std::size_t seen = 0;              // A killed run has read this far, and may have saved less.
  std::set<std::string> names{};     // Under which a finished run has come across it.
};

struct File {
  Document* document = nullptr;
  std::size_t length = 0;
  const char* filter = nullptr;

  std::string text() const { return document->text.substr(0, length); }
  std::string bytes() const { return filter ? pack("raw", filter, {{"x", text()}}) : text(); }
  // The store knows a longer version, and only a file that is still there can prove it one.
  bool is_behind() const { return length < document->seen; }
};

// A word alone, or a pair.
using Counts = std::map<std::pair<std::string, std::string>, double>;

std::size_t count_lines(Counts& counts, const std::string& text) {
  std::size_t tokens = 0;
  std::istringstream lines(text);
  for (std::string line; getline(lines, line);) {
    std::istringstream words(line);
    for (std::string before, word; words >> word; before = word, ++tokens) {
      ++counts[{word, ""}];
      if (!before.empty()) ++counts[{before, word}];
    }
  }
  return tokens;
}

Counts counts_of(const View& view) {
  const Contents contents(view);
  Counts counts;
  for (const Word& word : contents.words) {
    if (word.count != 0) counts[{word.text, ""}] = word.count;
  }
  for (const auto& [left, right, count, mi] : contents.pairs) {
    counts[{contents.words[index_of(left)].text, contents.words[index_of(right)].text}] = count;
  }
  return counts;
}

class Corpus : public StoreTest, public ::testing::WithParamInterface<unsigned> {
 protected:
  void step() {
    if (files_.empty()) return add_document(new_name());
    const auto [name, file] = *std::next(files_.begin(), below(files_.size()));
    switch (below(14)) {
      case 0:
        return add_document(new_name());
      case 1:
      case 2:
        return grow(name, file);
      case 3:
        return write(new_name(), file);
      case 4:
        return move(name, file);
      case 5:
        return move(name, {file.document, file.length, below(2) != 0 ? "gzip" : "zstd"});
      case 6:
        move(name, file);
        return add_document(name);  // Rotated.
      case 7:
        return erase(name);
      case 8:
        return edit(name, file);
      case 9:
        return pipe(file);
      case 10:
        return remove(name, file);
      case 11:
        return kill();
      default:
        return count();
    }
  }

  Counts model() const {
    Counts counts;
    for (const Document& document : documents_) {
      for (auto cut = document.cuts.begin(); cut + 1 != document.cuts.end(); ++cut) {
        count_lines(counts, document.text.substr(cut[0], cut[1] - cut[0]));
      }
    }
    return counts;
  }

  std::optional<Engine> engine_{open()};
  std::size_t accepted_ = 0;

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::string new_name() { return fmt::format("{}-{}", below(10), ++serial_); }

  std::string lines(std::size_t count) {
    std::string text;
    while (count-- > 0) {
      text += fmt::format("line{} word{} word{} and some more .\n", ++serial_, below(9), below(99));
    }
    return text;
  }

  void write(const std::string& name, const File& file) {
    files_[name] = file;
    folder_.write(name, file.bytes());
  }

  void erase(const std::string& name) {
    files_.erase(name);
    std::filesystem::remove(folder_ / name);
  }

  void move(const std::string& name, const File& file) {
    erase(name);
    write(new_name(), file);
  }

  void add_document(const std::string& name) {
    Document& document = documents_.emplace_back(Document{lines(130 + below(100))});
    write(name, {&document, document.text.size()});
  }

  // Half the time it then ends in mid-line.
  void grow(const std::string& name, File file) {
    file.document->text += lines(2 + below(40));
    file.length = file.document->text.size() - below(2) * below(30);
    write(name, file);
  }

  // True if the call went through.
  bool call(bool may_refuse, const std::function<void()>& job) {
    const std::uint64_t generation = engine_->info().generation;
    try {
      job();
    } catch (const Error& error) {
      EXPECT_TRUE(may_refuse && error.code() == ErrorCode::conflict) << error.what();
      EXPECT_EQ(Reader::open(dir / "store").info().generation, generation);
      return false;
    }
    ++accepted_;
    return true;
  }

  static void take(const File& file) {
    Document& document = *file.document;
    if (file.length > document.cuts.back()) document.cuts.push_back(file.length);
    document.seen = std::max(document.seen, file.length);
  }

  bool has_file_behind() const {
    return std::ranges::any_of(files_, [](const auto& file) { return file.second.is_behind(); });
  }

  // A refusal says which file it is about, and the user deletes the old copies.
  void delete_files_behind() {
    for (const auto& [name, file] : std::map(files_)) {
      if (file.is_behind()) erase(name);
    }
  }

  void count() {
    if (!call(has_file_behind(), [&] { engine_->count_files({folder_.path()}, options_); })) {
      return delete_files_behind();
    }
    for (const auto& [name, file] : files_) {
      take(file);
      file.document->names.insert(name);
    }
  }

  // The store has then had the first so many sentences of the run.
  void kill() {
    const std::size_t nth = 1 + below(2 * files_.size());
    if (!call(has_file_behind(), [&] {
          is_stopped(nth, [&] { engine_->count_files({folder_.path()}, options_); });
        })) {
      return delete_files_behind();
    }
    engine_.reset();
    engine_.emplace(open());
    double tokens = 0;
    for (const Word& word : engine_->words()) tokens += word.count;
    for (const auto& [key, times] : model()) tokens -= key.second.empty() ? times : 0;
    for (const auto& [name, file] : files_) {
      Document& document = *file.document;
      while (tokens > 0 && document.cuts.back() < file.length) {
        const std::size_t start = document.cuts.back();
        take({&document, std::min(document.text.find('\n', start) + 1, file.length)});
        document.seen = std::max(document.seen, file.length);
        Counts unused;
        tokens -= count_lines(unused, document.text.substr(start, document.cuts.back() - start));
      }
    }
  }

  void pipe(const File& file) {
    const bool is_old = file.length <= file.document->cuts.back();
    if (call(is_old || file.is_behind(),
             [&] { engine_->count_files({Pipe(file.bytes()).path()}, options_); })) {
      take(file);
    }
  }

  void remove(const std::string& name, const File& file) {
    const bool is_counted = file.document->cuts.size() > 1;
    if (call(!is_counted || file.is_behind(), [&] { engine_->remove_files({folder_ / name}); })) {
      EXPECT_TRUE(is_counted);
      *file.document = {file.document->text};
    }
  }

  // It is refused, and goes through once the old text is out.
  void edit(const std::string& name, const File& file) {
    if (!file.document->names.contains(name) || file.length != file.document->seen) return;
    Document& edited = documents_.emplace_back(Document{file.text()});
    edited.text.insert(below(2000), fmt::format("typo{}", ++serial_));
    const File changed{&edited, edited.text.size()};
    write(name, changed);
    EXPECT_TRUE(
        is_refused(*engine_, "edited", [&] { engine_->count_files({folder_ / name}, options_); }));
    write(name, file);
    remove(name, file);
    write(name, changed);
  }

  std::mt19937 random_{GetParam()};
  const FileOptions options_{.text = {.tokenized = GetParam() % 2 == 0, .rules = {.window = 1}},
                             .checkpoint_tokens = 700};
  const TempDir folder_;
  std::deque<Document> documents_;
  std::map<std::string, File> files_;
  std::size_t serial_ = 0;
};

TEST_P(Corpus, IsCountedOnceWhateverPeopleDoToIt) {
  for (int i = 0; i < 80; ++i) {
    step();
    ASSERT_FALSE(HasFailure()) << "at step " << i;
    ASSERT_TRUE(counts_of(*engine_) == model()) << "at step " << i;
  }
  EXPECT_TRUE(counts_of(Reader::open(dir / "store")) == model());
  EXPECT_GT(accepted_, 8U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Corpus, ::testing::Range(0U, long_mode() ? 200U : 8U));

}  // namespace
}  // namespace sheaf::test
