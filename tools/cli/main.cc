#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "cli/command_line.h"
#include "cli/help.h"
#include "sheaf/version.h"

namespace sheaf::cli {
namespace {

constexpr int kExitFailed = 1;
constexpr int kExitUsage = 2;

// A closed standard stream would give its number to one of the store's files, which would then get
// our output. What takes its place here fails each use, as a closed one does.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

class Program {
 public:
  // Returns the exit code.
  int run(const Words& words) {
    try {
      dispatch(words);
      session_.out().flush();
      session_.console().erase_progress();
      if (settings_.open.profile) session_.print_profile();
      return 0;
    } catch (const Error& error) {
      return fail(error.code(), error.what());
    } catch (const std::bad_alloc&) {
      return fail(ErrorCode::out_of_memory,
                  "this machine is out of memory; lower --device-memory, or trim the store");
    } catch (const std::exception& error) {
      return fail(ErrorCode::io, error.what());
    }
  }

 private:
  void dispatch(const Words& all) {
    Words words = take_leading_options(global_, all);
    if (!words.empty() && words.front() == "help") {
      settings_.help = true;
      words.erase(words.begin());
    }
    if (!words.empty()) chosen_ = &find(words.front());
    // Asking for help works however wrong the rest is.
    const auto flags_end = std::ranges::find(words, "--");
    const auto asks = [&](const char* flag) {
      return std::find(words.begin(), flags_end, flag) != flags_end;
    };
    if (settings_.version || asks("--version")) {
      session_.print({{"version", version()}}, fmt::format("sheaf {}\n", version()));
    } else if (settings_.help || asks("--help") || asks("-h")) {
      session_.out().write(chosen_ != nullptr ? command_help(chosen_->syntax, global_)
                                              : overview_help(commands_, global_));
    } else if (chosen_ == nullptr) {
      session_.console().say(overview_help(commands_, global_));
      fail_usage("name a command");
    } else {
      run_chosen({words.begin() + 1, words.end()});
    }
  }

  void run_chosen(const Words& words) {
    chosen_->command([&](Syntax& syntax, const Work& work) {
      syntax.options.insert(syntax.options.end(), global_.begin(), global_.end());
      take_all(syntax, words);
      if (settings_.quiet) session_.console().be_quiet();
      work(session_);
    });
  }

  CommandEntry& find(const std::string& name) {
    Words names;
    for (CommandEntry& entry : commands_) {
      if (entry.syntax.name == name) return entry;
      names.push_back(entry.syntax.name);
    }
    if (name.starts_with('-')) fail_usage(fmt::format("name a command before {}", name));
    fail_usage(fmt::format("there is no command '{}'{}", name, suggestion(name, names)));
  }

  int fail(ErrorCode code, std::string_view message) {
    if (session_.out().reader_left()) {
      session_.console().erase_progress();
      return 0;
    }
    session_.console().say(fmt::format("sheaf: {}", message));
    if (code == ErrorCode::cancelled) return kExitInterrupted;
    if (code != ErrorCode::invalid_argument) return kExitFailed;
    session_.console().say(chosen_ == nullptr
                               ? "`sheaf --help` lists the commands."
                               : fmt::format("Usage: {}. For more, `sheaf {} --help`.",
                                             synopsis(chosen_->syntax), chosen_->syntax.name));
    return kExitUsage;
  }

  Session session_;
  Settings& settings_ = session_.settings();
  std::vector<Option> global_ = global_options(settings_);
  std::vector<CommandEntry> commands_ = all_commands();
  CommandEntry* chosen_ = nullptr;
};

}  // namespace
}  // namespace sheaf::cli

int main(int argc, char** argv) {
  sheaf::cli::occupy_closed_streams();
  sheaf::set_wording(sheaf::cli::in_command_terms);
  sheaf::cli::Program program;
  // All is saved and flushed by now. The system frees the rest faster than destructors would.
  std::_Exit(program.run({argv + 1, argv + argc}));
}
