#include "engine/state/core.h"

#include "base/fail.h"
#include "base/process.h"
#include "engine/state/mirror.h"
#include "engine/state/pending.h"
#include "engine/state/saver.h"

namespace sheaf::detail {

struct Started {
  std::shared_ptr<gpu::Device> device{};
  Pools pools{};
};

struct Savepoint {
  std::size_t words;
  Facts facts;
  Pools pools;
};

namespace {

// Sets a flag for a scope.
class Raised {
 public:
  explicit Raised(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
  Raised(const Raised&) = delete;
  Raised& operator=(const Raised&) = delete;
  ~Raised() { flag_ = before_; }

 private:
  bool& flag_;
  bool before_;
};

Started mirror_on(std::unique_ptr<gpu::Device> device, const storage::Generation* generation) {
  Started started{std::move(device)};
  if (generation == nullptr) return started;
  Pools& pools = started.pools = mirror_pools(*started.device, *generation);
  for (Pool* pool : {&pools.pairs, &pools.sections, &pools.word_counts}) pool->mark_saved();
  pools.disjuncts.saved = pools.disjuncts.size();
  return started;
}

}  // namespace

// In an order that lets threads end before what they use.
struct Core::Open {
  Started started;
  Vocabulary vocabulary;
  Facts facts;
  Pending pending;
  std::vector<Savepoint> savepoints;
  Shared<std::vector<WordId>> uploaded_map;
  gpu::Column<std::uint32_t> word_map;
  std::optional<Saver> saver;
  std::future<Started> starting;
  std::exception_ptr failed_start;
};

Core::Core(const std::filesystem::path& store, const OpenOptions& options, const Seams& seams)
    : observer_(options.observer),
      profiler_(std::make_shared<gpu::Profiler>(options.profile)),
      process_(this_process()),
      open_(std::make_unique<Open>()) {
  std::error_code left_to_the_store;
  // Absolute, since the process may change its directory.
  const auto spill_folder = store.empty() ? store : absolute(store, left_to_the_store);
  const gpu::DeviceOptions wanted{options.device, options.device_memory, spill_folder, profiler_,
                                  seams.wide,     seams.device_fault};
  auto device =
      std::async(std::launch::async, [=] { return std::make_unique<gpu::Device>(wanted); });

  std::shared_ptr<const storage::Generation> generation;
  if (!store.empty()) {
    const gpu::Profiler::Step step(*profiler_, "open store");
    auto opened = storage::Store::open(store, {options.create, seams.file_system});
    generation = opened->current();
    open_->vocabulary = Vocabulary(generation->words());
    open_->facts = load_facts(*generation);
    open_->saver.emplace(std::move(opened), open_->facts, open_->vocabulary.size());
  }
  open_->starting =
      std::async(std::launch::async, [generation, device = std::move(device)]() mutable {
        return mirror_on(device.get(), std::exchange(generation, nullptr).get());
      });
  if (!options.start_in_background) finish_starting();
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

void Core::hold(const std::function<void()>& reads) {
  const auto locked = lock();
  const Raised held(held_);
  reads();
}

void Core::as_one_run(const std::function<void()>& body) {
  hold([&] {
    const Raised longer(in_longer_run_);
    body();
  });
}

void Core::transact(const std::function<void()>& body) {
  hold([&] {
    Open& open = *open_;
    open.pending.flush(*this);
    open.savepoints.push_back({open.vocabulary.size(), open.facts, open.started.pools});
    try {
      body();
    } catch (...) {
      Savepoint& before = open.savepoints.back();
      open.pending = {};
      open.vocabulary.truncate(before.words);
      open.facts = std::move(before.facts);
      open.started.pools = std::move(before.pools);
      open.savepoints.pop_back();
      throw;
    }
    open.savepoints.pop_back();
  });
}

bool Core::has_started() const {
  const std::future<Started>& starting = open_->starting;
  return !starting.valid() ||
         starting.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Vocabulary& Core::vocabulary() { return open_->vocabulary; }
Facts& Core::facts() { return open_->facts; }
Pending& Core::pending() { return open_->pending; }

void Core::finish_starting() {
  Open& open = *open_;
  if (open.starting.valid()) {
    try {
      open.started = open.starting.get();
    } catch (...) {
      open.failed_start = std::current_exception();
    }
    for (Savepoint& savepoint : open.savepoints) savepoint.pools = open.started.pools;
  }
  if (open.failed_start) std::rethrow_exception(open.failed_start);
}

gpu::Device& Core::device() {
  finish_starting();
  return *open_->started.device;
}

std::shared_ptr<gpu::Device> Core::shared_device() {
  finish_starting();
  return open_->started.device;
}

PoolContext Core::context() {
  return {device(), vocabulary().size(), facts().rules.unordered.value_or(false)};
}

Pools& Core::unflushed_pools() {
  finish_starting();
  return open_->started.pools;
}

Pools& Core::pools() {
  pending().flush(*this);
  return unflushed_pools();
}

DisjunctPool& Core::flushed_disjuncts() {
  pending().section_counter.count_gathered(*this);
  return unflushed_pools().disjuncts;
}

gpu::Column<std::uint32_t> Core::word_map(bool wanted) {
  if (!wanted) return {};
  if (open_->uploaded_map != facts().substitution_map) {
    const auto map = device().upload(*facts().substitution_map, "the substitution map");
    open_->word_map = gpu::Column(map.as<std::uint32_t>());
  }
  open_->uploaded_map = facts().substitution_map;
  return open_->word_map;
}

void Core::start_checkpoint() {
  const auto locked = lock();
  wait_for_checkpoint();
  Pools& flushed = pools();
  if (open_->saver) open_->saver->start(device(), vocabulary(), facts(), flushed, info());
  for (Savepoint& savepoint : open_->savepoints)
    savepoint = {vocabulary().size(), facts(), flushed};
}

std::uint64_t Core::wait_for_checkpoint() {
  const auto locked = lock();
  if (open_->saver) open_->saver->wait();
  return generation();
}

std::uint64_t Core::generation() const { return open_->saver ? open_->saver->generation() : 0; }

void Core::close() {
  const auto locked = lock();
  if (held_) fail(ErrorCode::invalid_argument, "an engine cannot be closed from its own callback");
  if (open_->saver) start_checkpoint();
  wait_for_checkpoint();
  open_.reset();
}

}  // namespace sheaf::detail
