// Runs the real command, as a user's shell would.
#pragma once

#include <sys/types.h>

#include <map>
#include <vector>

#include "tests/support/support.h"

namespace sheaf::test {

using Words = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

struct Outcome {
  int code = 0;  // Minus the signal's number, if one killed it.
  std::string out{};
  std::string err{};
};

// The build's folder, which holds bin/sheaf.
std::filesystem::path build_folder();

// A line of bash that runs in the background, with `sheaf` on its path.
class Process {
 public:
  Process(const TempDir& folder, const std::string& script);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // To reach the command with this, start the script with `exec`.
  void signal(int number) const;
  std::string err_so_far() const { return read_file(streams_ / "err"); }
  Outcome wait();

 private:
  TempDir streams_;
  pid_t pid_ = 0;
};

// Whether the condition comes true within a minute.
bool eventually(const std::function<bool()>& condition);

// The leaves of a JSON text by their paths, such as "/store/words". Throws if it is not JSON.
std::map<std::string, std::string> leaves_of(const std::string& json);

// Each test has a folder of its own to run in.
class CommandTest : public ::testing::Test {
 protected:
  Outcome run(const std::string& script) { return Process(dir_, script).wait(); }

  // The standard output of a script that must succeed.
  std::string out(const std::string& script);
  std::map<std::string, std::string> json(const std::string& script) {
    return leaves_of(out(script + " --json"));
  }

  // Whether the script ends with this code, no output, and one message that holds `part`.
  ::testing::AssertionResult fails(int code, const std::string& script, std::string_view part);

  bool exists(std::string_view name) const { return std::filesystem::exists(dir_ / name); }

  // Copies in the store `s` that `command` makes, which runs only once for all tests. The text of a
  // small grammar is in corpus.txt.
  void given(const std::string& command);
  void given_counts() { given("sheaf count s corpus.txt"); }
  void given_grammar() { given("sheaf learn s corpus.txt --classes 4"); }

  TempDir dir_;
};

// Sentences such as "The big dog saw a cat.", one a line.
std::string small_grammar(int sentences);

}  // namespace sheaf::test
