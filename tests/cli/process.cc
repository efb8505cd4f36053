#include "tests/cli/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

namespace sheaf::test {

namespace fs = std::filesystem;

fs::path build_folder() { return fs::canonical("/proc/self/exe").parent_path().parent_path(); }

Process::Process(const TempDir& folder, const std::string& script) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, streams_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, streams_.write("err", "").c_str(), O_WRONLY, 0);
  const std::string line = fmt::format("set -o pipefail; BUILD='{}'; PATH=$BUILD/bin:$PATH; {}",
                                       build_folder().string(), script);
  const std::array<const char*, 4> words = {"bash", "-c", line.c_str(), nullptr};
  const int error =
      posix_spawnp(&pid_, "bash", &actions, nullptr, const_cast<char**>(words.data()), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start bash");
}

Process::~Process() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(streams_ / "out"),
          err_so_far()};
}

bool eventually(const std::function<bool()>& condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

std::map<std::string, std::string> leaves_of(const std::string& json) {
  std::map<std::string, std::string> leaves;
  const nlohmann::json flat = nlohmann::json::parse(json).flatten();
  for (const auto& [path, leaf] : flat.items()) {
    leaves[path] = leaf.is_string() ? leaf.get<std::string>() : leaf.dump();
  }
  return leaves;
}

std::string CommandTest::out(const std::string& script) {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.code, 0) << script << '\n' << outcome.err;
  return outcome.out;
}

::testing::AssertionResult CommandTest::fails(int code, const std::string& script,
                                              std::string_view part) {
  const Outcome outcome = run(script);
  const std::string err = '\n' + outcome.err;
  const std::size_t message = err.find("\nsheaf: ");
  if (outcome.code == code && outcome.out.empty() && message == err.rfind("\nsheaf: ") &&
      err.find(part, message) != std::string::npos) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "exit code " << outcome.code << err << outcome.out;
}

void CommandTest::given(const std::string& command) {
  static std::map<std::string, TempDir> made;
  const auto [entry, is_new] = made.try_emplace(command);
  const TempDir& folder = entry->second;
  if (is_new) {
    folder.write("corpus.txt", small_grammar(400));
    const Outcome outcome = Process(folder, command).wait();
    ASSERT_EQ(outcome.code, 0) << outcome.err;
  }
  fs::copy(folder.path(), dir_.path(), fs::copy_options::recursive);
}

std::string small_grammar(int sentences) {
  std::mt19937 random(1);
  const auto any = [&](const Words& words) { return words[random() % words.size()]; };
  const Words adjectives{"big", "old", "red"};
  const Words nouns{"dog", "cat", "man", "door"};
  const Words verbs{"saw", "opened", "chased"};
  std::string text;
  for (int i = 0; i < sentences; ++i) {
    text += "The ";
    for (const Words& words : {adjectives, nouns, verbs, {"a", "the"}}) text += any(words) + ' ';
    text += any(nouns) + ".\n";
  }
  return text;
}

}  // namespace sheaf::test
