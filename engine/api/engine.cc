// An engine's life, durability and vocabulary.

#include "base/fail.h"
#include "engine/state/core.h"
#include "engine/state/rules.h"

namespace sheaf {
namespace {

constexpr std::size_t kMaxLearnerState = 16 << 20;

std::vector<WordId> intern_all(detail::Core& core, std::span<const std::string> texts,
                               bool is_class) {
  return core.change([&] {
    Vocabulary& vocabulary = core.vocabulary();
    std::vector<WordId> ids(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) ids[i] = vocabulary.intern(texts[i], is_class);
    return ids;
  });
}

}  // namespace

Engine Engine::open(const std::filesystem::path& store, const OpenOptions& options) {
  if (store.empty()) fail(ErrorCode::invalid_argument, "the store's path is empty; name a folder");
  return Engine(std::make_unique<detail::Core>(store, options));
}

Engine Engine::in_memory(const OpenOptions& options) {
  return Engine(std::make_unique<detail::Core>("", options));
}

Engine::Engine(std::unique_ptr<detail::Core> core) : View(std::move(core)) {}

detail::Core& Engine::core() const { return static_cast<detail::Core&>(source()); }

std::uint64_t Engine::checkpoint() {
  return core().read([&] {
    start_checkpoint();
    return wait_for_checkpoint();
  });
}

void Engine::start_checkpoint() {
  core().read([&] {
    if (core().is_midway_through_a_change()) {
      fail(ErrorCode::conflict,
           "a checkpoint from this callback would save half of the call that is under way; stop "
           "that call or let it end, and checkpoint then");
    }
    core().start_checkpoint();
  });
}

std::uint64_t Engine::wait_for_checkpoint() { return core().wait_for_checkpoint(); }
std::uint64_t Engine::refresh() { return core().refresh(); }
void Engine::close() { core().close(); }
void Engine::atomically(const std::function<void()>& body) { core().atomically(body); }

void Engine::set_learner_state(std::string_view bytes) {
  if (bytes.size() > kMaxLearnerState) {
    fail(
        ErrorCode::invalid_argument,
        "a learner's state of {} bytes is over the limit of {}; keep the bulk in a file of its own",
        bytes.size(), kMaxLearnerState);
  }
  core().change([&] { core().metadata().learner_state = std::string(bytes); });
}

void Engine::set_rules(const Rules& rules) {
  core().read([&] {
    if (combine_rules(core().rules(), rules) == core().rules()) return;
    core().change([&] { core().fix_rules(rules); });
  });
}

std::vector<WordId> Engine::intern_words(std::span<const std::string> texts) {
  return intern_all(core(), texts, false);
}

std::vector<WordId> Engine::intern_tokens(std::span<const std::string> tokens) {
  return core().read([&] { return intern_words(under_case_rule(tokens, core().rules())); });
}

std::vector<WordId> Engine::intern_classes(std::span<const std::string> names) {
  return intern_all(core(), names, true);
}

DeviceInfo Engine::device() const {
  return core().read([&] { return core().device().info(); });
}

std::vector<ProfileStep> Engine::profile() const { return core().profiler().steps(); }

}  // namespace sheaf
