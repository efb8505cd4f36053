#pragma once

#include <map>

#include "sheaf/engine.h"
#include "tests/support/support.h"

namespace sheaf::test {

// What an engine holds, by id, so that the order of the vocabulary counts too.
struct Contents {
  explicit Contents(const View& view);

  bool operator==(const Contents&) const = default;

  std::vector<Word> words;
  std::vector<std::tuple<WordId, WordId, double, std::optional<double>>> pairs;
  std::map<std::string, double> sections;  // As in "cat: the- sat+".
};

void PrintTo(const Contents& contents, std::ostream* out);

// Lines of random words, each ending in a full stop.
std::string random_lines(unsigned seed, std::size_t lines);

// A pipe that holds the bytes, up to 1 MiB, and then ends.
class Pipe {
 public:
  explicit Pipe(std::string_view bytes);
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe();

  std::filesystem::path path() const { return "/dev/fd/" + std::to_string(read_end_); }

 private:
  int read_end_;
};

inline const FileOptions kTokenized{.text = {.tokenized = true}};

// A store in a folder, with an observer that can be told when to stop.
class StoreTest : public ::testing::Test {
 protected:
  Engine open(std::string_view name = "store");
  Engine in_memory();

  // The next call of `job` is stopped at its nth report of progress. False if it ends before that.
  bool is_stopped(std::size_t nth, const std::function<void()>& job);

  // Whether `job` is refused with such a message, and leaves the engine and its inputs as they
  // were.
  static ::testing::AssertionResult is_refused(const Engine& engine, std::string_view part,
                                               const std::function<void()>& job,
                                               ErrorCode code = ErrorCode::conflict);

  static double count_of(const View& view, const std::string& left, const std::string& right);

  TempDir dir;
  std::string notices;
  std::function<bool(const Progress&)> on_progress;

 private:
  OpenOptions options();
};

}  // namespace sheaf::test
