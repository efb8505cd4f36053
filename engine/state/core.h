#pragma once

#include <sys/types.h>

#include <filesystem>
#include <mutex>

#include "engine/api/source.h"
#include "engine/state/state.h"
#include "engine/state/vocabulary.h"
#include "sheaf/engine.h"

namespace rocksdb {
class FileSystem;
}

namespace sheaf {

struct Pending;

namespace detail {

// Where tests put faults in, or choose the other layout of work on the device.
struct Seams {
  std::shared_ptr<rocksdb::FileSystem> file_system{};
  gpu::Fault device_fault{};
  std::optional<bool> wide{};
};

// What stands behind an Engine: the store, the device, and the state that stages work on.
//
// A call of Engine takes `lock`, or runs in `hold` or `transact`, before it uses the rest. One that
// changes the state in several steps does so in `transact`.
class Core final : public Source {
 public:
  // With an empty path there is no store.
  Core(const std::filesystem::path& store, const OpenOptions& options, const Seams& seams = {});
  ~Core() override;

  // Throws if the engine is closed or the process has forked. A thread may lock again.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock();

  // Locks, and keeps `reads` from closing the engine. For work that calls the user's code.
  void hold(const std::function<void()>& reads) override;

  // Holds, and if `body` throws goes back to the state before it or to its last checkpoint. Flushes
  // first, so a job that makes many small steps should take one transaction for all of them.
  void transact(const std::function<void()>& body);

  // Holds, and makes the file jobs in `body` steps of one run, which the caller ends.
  void as_one_run(const std::function<void()>& body);
  bool in_longer_run() const { return in_longer_run_; }

  // These do not wait for the device.
  bool has_started() const;
  Vocabulary& vocabulary();
  Facts& facts();
  Pending& pending();
  const Observer& observer() const { return observer_; }
  gpu::Profiler& profiler() const { return *profiler_; }

  // These wait until the device has started and the store is mirrored.
  gpu::Device& device();
  std::shared_ptr<gpu::Device> shared_device();  // For what may outlive the engine.
  PoolContext context();
  Pools& pools();                     // With all that was pending.
  Pools& unflushed_pools();           // As they are.
  DisjunctPool& flushed_disjuncts();  // With those that were pending; the rest stays so.

  // Facts::substitution_map for map_word in a kernel, or an empty map unless `wanted`.
  gpu::Column<std::uint32_t> word_map(bool wanted);

  void start_checkpoint();
  std::uint64_t wait_for_checkpoint();
  void close();

  Rules rules() override;
  std::size_t vocabulary_size() override;
  std::size_t disjunct_count() override;
  Info info() override;
  std::vector<Word> words(std::span<const WordId> ids) override;
  WordId find_word(std::string_view text, bool is_class) override;
  std::vector<Pair> get_pairs(std::span<const Key> keys) override;
  void scan_pairs(KeyRange range, const std::function<void(std::span<const Pair>)>& visit) override;
  void scan_pairs_for_ranking(const std::function<void(std::span<const Pair>)>& visit) override;
  std::vector<Disjunct> disjuncts(std::span<const DisjunctId> ids) override;
  std::vector<DisjunctId> find_disjuncts(std::span<const Disjunct> disjuncts) override;
  std::vector<double> get_sections(std::span<const Key> keys) override;
  void scan_sections(KeyRange range,
                     const std::function<void(std::span<const Section>)>& visit) override;
  std::vector<Membership> memberships() override;
  std::vector<WordId> substitution_map() override;
  std::string learner_state() override;

 private:
  struct Open;

  void finish_starting();
  std::uint64_t generation() const;

  const Observer observer_;
  const std::shared_ptr<gpu::Profiler> profiler_;
  const pid_t process_;
  std::recursive_mutex mutex_;
  bool held_ = false;
  bool in_longer_run_ = false;
  std::unique_ptr<Open> open_;  // Null once closed.
};

}  // namespace detail
}  // namespace sheaf
