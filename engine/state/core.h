#pragma once

#include <sys/types.h>

#include <filesystem>
#include <mutex>

#include "base/at_scope_end.h"
#include "engine/api/source.h"
#include "engine/state/write_buffer.h"
#include "sheaf/engine.h"

namespace rocksdb {
class FileSystem;
}

namespace sheaf::detail {

// Where tests put faults in, or choose the other layout of work on the device.
struct Seams {
  std::shared_ptr<rocksdb::FileSystem> file_system{};
  gpu::Fault device_fault{};
  std::optional<bool> wide{};
  std::optional<std::size_t> host_budget{};
};

// What stands behind an Engine. It owns the state, the write buffer and the store, and lets one
// thread at a time use them. Every call of Engine runs in `read` or in `change`, and the other
// members are for their bodies. Both may nest, as when a callback calls the engine again.
class Core final : public Source {
 public:
  // With an empty path there is no store.
  Core(const std::filesystem::path& store, const OpenOptions& options, const Seams& seams = {});
  ~Core() override;

  // Runs `body` with other threads held off, and returns its result. Throws if the engine is closed
  // or the process has forked.
  template <class Body>
  auto read(const Body& body) {
    const auto locked = lock();
    ++calls_;
    const AtScopeEnd leave([this] { --calls_; });
    return body();
  }

  // The same, and if `body` throws, all state goes back to where it was before, or to the last
  // checkpoint that `body` began.
  template <class Body>
  auto change(const Body& body) {
    return read([&] {
      const AtScopeEnd end([&state = begin_change()] { state.pop_savepoint(); });
      try {
        return body();
      } catch (...) {
        roll_back();
        throw;
      }
    });
  }

  // A change whose body is the user's. Unlike the library's own, it is never midway.
  void atomically(const std::function<void()>& body);
  bool is_midway_through_a_change() const;

  // These do not wait for the device.
  bool has_started() const;
  Vocabulary& vocabulary();
  Metadata& metadata();
  void fix_rules(const Rules& request);  // Throws ErrorCode::conflict if the store has others.
  const std::string& identity() const { return identity_; }  // The store's, or empty.
  const Observer& observer() const { return observer_; }
  gpu::Profiler& profiler() const { return *profiler_; }

  // The write buffer, for any number of calls. Its first use in a change flushes it.
  WriteBuffer& buffer();

  // The write buffer for one call, after which the change does nothing that can fail. That call
  // takes all or nothing, so nothing is flushed or kept for it, and small changes stay cheap.
  WriteBuffer& buffer_for_last_step();

  // These wait until the device has started and the store is mirrored.
  gpu::Device& device();
  std::shared_ptr<gpu::Device> shared_device();  // For what may outlive the engine.
  Workspace workspace();                         // With all that the buffer held.
  Workspace workspace_to_read(Needs needs);      // With that much of it.

  // A workspace to read MI from. Throws ErrorCode::not_ready unless some pair has MI, and tells the
  // observer if it has gone stale. Cheap.
  Workspace prepare_to_parse(ParseMethod method);

  void start_checkpoint();
  std::uint64_t wait_for_checkpoint();
  std::uint64_t refresh();
  void close();

  void hold(const std::function<void()>& reads) override { read(reads); }
  Rules rules() override;
  std::size_t vocabulary_size() override;
  std::size_t disjunct_count() override;
  Info info() override;
  std::vector<Word> words(std::span<const WordId> ids) override;
  WordId find_word(std::string_view text, bool is_class) override;
  std::vector<Pair> get_pairs(std::span<const Key> keys) override;
  void scan_rows(storage::Table table, KeyRange range, const RowVisitor& visit) override;
  void scan_pairs_for_ranking(WordId word, const Visitor<Pair>& visit) override;
  std::vector<Disjunct> disjuncts(std::span<const DisjunctId> ids) override;
  std::vector<DisjunctId> find_disjuncts(std::span<const Disjunct> disjuncts) override;
  std::vector<double> get_sections(std::span<const Key> keys) override;
  std::vector<Membership> memberships() override;
  std::vector<WordId> substitution_map() override;
  std::string learner_state() override;
  std::vector<Input> inputs() override;

 private:
  struct Open;

  std::unique_lock<std::recursive_mutex> lock();
  State& begin_change();
  void keep_everything();
  void roll_back() noexcept;
  std::uint64_t generation() const;
  std::uint32_t format_version() const;

  const Observer observer_;
  const std::shared_ptr<gpu::Profiler> profiler_;
  const pid_t process_;
  const std::filesystem::path followed_;  // The store of a read-only engine, and else empty.
  std::string identity_;
  std::recursive_mutex mutex_;     // Guards all that follows.
  int calls_ = 0;                  // Those that are under way, one inside the other.
  std::size_t users_changes_ = 0;  // Those of them that are `atomically`.
  bool told_of_stale_mi_ = false;
  std::unique_ptr<Open> open_;  // Null once closed.
};

}  // namespace sheaf::detail
