#include "engine/state/core.h"

#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "base/process.h"
#include "base/say.h"
#include "engine/state/mirror.h"
#include "engine/state/rules.h"
#include "engine/state/saver.h"

namespace sheaf::detail {
namespace {

// The process may change its directory.
std::filesystem::path absolute_store(const std::filesystem::path& store) {
  std::error_code left_to_the_store;
  return store.empty() ? store : absolute(store, left_to_the_store);
}

Mirror mirror_on(std::unique_ptr<gpu::Device> device, const storage::Generation* generation) {
  Mirror mirror{std::move(device)};
  if (generation == nullptr) return mirror;
  Pools& pools = mirror.pools = mirror_pools(*mirror.device, *generation);
  for (StoredPool* pool : pools.stored()) pool->mark_saved();
  pools.disjuncts.saved = pools.disjuncts.size();
  return mirror;
}

}  // namespace

// Two threads may still run when this ends. The one that mirrors reads the saver's store, and the
// saver's own reads the state's device.
struct Core::Open {
  explicit Open(const Observer& observer) : state(observer) {}
  Open(const Open&) = delete;
  Open& operator=(const Open&) = delete;
  ~Open() { state.wait_for_start(); }

  State state;
  WriteBuffer buffer{state};
  std::optional<Saver> saver;
  std::shared_ptr<const storage::Generation> mirrored;  // Instead, if the engine is read-only.
};

Core::Core(const std::filesystem::path& store, const OpenOptions& options, const Seams& seams)
    : observer_(options.observer),
      profiler_(std::make_shared<gpu::Profiler>(options.profile)),
      process_(this_process()),
      followed_(options.read_only ? absolute_store(store) : ""),
      open_(std::make_unique<Open>(observer_)) {
  if (options.read_only && store.empty()) {
    fail(ErrorCode::invalid_argument, "an engine in memory has no store to read; leave out {}",
         say::option("read_only", true));
  }
  const auto spill_folder = options.read_only ? "" : absolute_store(store);
  const gpu::DeviceOptions wanted{
      options.device, options.device_memory, spill_folder,        profiler_,
      seams.wide,     seams.device_fault,    observer_.compiling, seams.host_budget};
  auto device =
      std::async(std::launch::async, [=] { return std::make_unique<gpu::Device>(wanted); });

  State& state = open_->state;
  std::shared_ptr<const storage::Generation> generation;
  if (!store.empty()) {
    const gpu::Profiler::Step step(*profiler_, "open store");
    auto opened = options.read_only
                      ? nullptr
                      : storage::Store::open(store, {options.create, seams.file_system});
    if (!opened) open_->mirrored = storage::Generation::open(store);
    generation = opened ? opened->current() : open_->mirrored;
    identity_ = generation->identity();
    state.vocabulary = Vocabulary(generation->words());
    state.metadata = load_metadata(*generation);
    if (opened) open_->saver.emplace(std::move(opened), state.metadata, state.vocabulary.size());
  }
  state.start(std::async(std::launch::async, [generation, device = std::move(device)]() mutable {
    return mirror_on(device.get(), std::exchange(generation, nullptr).get());
  }));
  if (!options.start_in_background) state.device();
}

Core::~Core() {
  // A forked child has none of the threads that these would wait for, and the files are not its
  // own.
  if (this_process() != process_) std::ignore = open_.release();
}

std::unique_lock<std::recursive_mutex> Core::lock() {
  if (this_process() != process_) {
    fail(ErrorCode::forked,
         "this engine was opened before the process was forked; use it in the parent alone");
  }
  std::unique_lock lock(mutex_);
  if (!open_) fail(ErrorCode::closed, "the engine is closed; open the store again");
  return lock;
}

State& Core::begin_change() {
  if (!followed_.empty()) {
    fail(ErrorCode::invalid_argument,
         "this call would change the store, which is open for reading; open it without {}",
         say::option("read_only", true));
  }
  keep_everything();  // The change around this one, if there is one, is no longer small.
  open_->state.push_savepoint();
  return open_->state;
}

void Core::keep_everything() {
  open_->buffer.make_undoable();
  open_->state.keep_metadata();
}

void Core::roll_back() noexcept {
  open_->buffer.roll_back();
  open_->state.roll_back();
}

void Core::atomically(const std::function<void()>& body) {
  if (!followed_.empty()) return read(body);
  change([&] {
    ++users_changes_;
    const AtScopeEnd end([this] { --users_changes_; });
    body();
  });
}

bool Core::is_midway_through_a_change() const {
  return open_->state.savepoint_count() > users_changes_;
}

bool Core::has_started() const { return open_->state.has_started(); }
Vocabulary& Core::vocabulary() { return open_->state.vocabulary; }
Rules Core::rules() { return open_->state.metadata.rules; }

Metadata& Core::metadata() {
  open_->state.keep_metadata();
  return open_->state.metadata;
}

void Core::fix_rules(const Rules& request) {
  open_->state.metadata.rules = combine_rules(rules(), request);
}

WriteBuffer& Core::buffer() {
  open_->buffer.make_undoable();
  return open_->buffer;
}

WriteBuffer& Core::buffer_for_last_step() { return open_->buffer; }
gpu::Device& Core::device() { return *open_->state.device(); }
std::shared_ptr<gpu::Device> Core::shared_device() { return open_->state.device(); }

Workspace Core::workspace() {
  keep_everything();
  return workspace_to_read(Needs::everything);
}

Workspace Core::workspace_to_read(Needs needs) {
  open_->buffer.flush(needs);
  return open_->state.workspace();
}

Workspace Core::prepare_to_parse(ParseMethod method) {
  const bool needs_counts = method == ParseMethod::projective && open_->buffer.holds_word_counts();
  const Workspace space = workspace_to_read(needs_counts ? Needs::counts : Needs::mi);
  const StoredPool& pairs = space.pools.pairs;
  if (pairs.empty() && !open_->buffer.holds_pairs()) {
    fail(ErrorCode::not_ready,
         "parsing needs MI, but the store has no pairs; count some text first ({})",
         say::call("count_files"));
  }
  if (!pairs.beneath().has_mi() && pairs.recent().rows().mi.empty()) {
    fail(ErrorCode::not_ready, "parsing needs MI, but no pair has any; compute it first ({})",
         say::call("compute_mi"));
  }
  // Once, since a learner may parse a sentence a call.
  const bool stale = pairs.mi().stale || open_->buffer.holds_pairs();
  if (!std::exchange(told_of_stale_mi_, stale) && stale) {
    space.notice(
        fmt::format("parsing by stale MI; {} brings it up to date", say::call("compute_mi")));
  }
  return space;
}

void Core::start_checkpoint() {
  read([&] {
    wait_for_checkpoint();
    const Workspace space = workspace();
    if (open_->saver) open_->saver->start(space, info());
    open_->state.advance_savepoints();
  });
}

std::uint64_t Core::wait_for_checkpoint() {
  return read([&] {
    if (open_->saver) open_->saver->wait();
    return generation();
  });
}

std::uint64_t Core::refresh() {
  return read([&] {
    if (followed_.empty()) {
      fail(ErrorCode::invalid_argument,
           "only an engine that was opened with {} moves on to another's checkpoints",
           say::option("read_only", true));
    }
    if (calls_ > 1) {
      fail(ErrorCode::conflict, "an engine cannot move on within another call; let that end first");
    }
    auto newest = storage::Generation::open(followed_);
    move_on(workspace(), *open_->mirrored, *newest);
    identity_ = newest->identity();
    open_->mirrored = std::move(newest);
    return generation();
  });
}

std::uint64_t Core::generation() const {
  if (open_->mirrored) return open_->mirrored->summary().info.generation;
  return open_->saver ? open_->saver->generation() : 0;
}

std::uint32_t Core::format_version() const {
  if (open_->mirrored) return open_->mirrored->summary().info.format_version;
  return open_->saver ? open_->saver->format_version() : storage::kFormatVersion;
}

void Core::close() {
  const auto locked = lock();
  if (calls_ > 0)
    fail(ErrorCode::invalid_argument, "an engine cannot be closed from its own callback");
  if (open_->saver) start_checkpoint();
  wait_for_checkpoint();
  open_.reset();
}

}  // namespace sheaf::detail
