#include "storage/whole_store.h"

#include "base/fail.h"
#include "storage/audit.h"
#include "storage/wreck.h"

namespace sheaf::storage {
namespace {

void require_whole(const PageGeneration& generation, const Observer& observer) {
  if (const auto contradiction = find_contradiction(generation, observer)) {
    generation.pages().folder().fail_damaged(*contradiction);
  }
}

// A link fails on another file system, and where a writer has collected the run since. The pages
// are then copied through the file that the reader holds open.
Info copy_generation(const PageGeneration& from, NewStore& to, const SnapshotOptions& options) {
  Progress progress{"copying", "bytes", 0, from.record().bytes()};
  const auto copied = [&](std::size_t bytes) {
    progress.done += bytes;
    report_progress(options.observer, progress);
  };
  from.record().for_each_run([&](const Run& run) {
    if (!options.full_copy && to.commit().link(from.pages(), run)) {
      copied(run.bytes);
    } else {
      to.commit().copy(from.pages(), run, copied);
    }
  });
  to.finish(from.summary());
  return to.publish();
}

void tell(const Observer& observer, const std::string& line) {
  if (observer.notice) observer.notice(line);
}

std::optional<PageGeneration> newest_surviving(const std::shared_ptr<const Wreck>& wreck,
                                               const Observer& observer) {
  for (const CommitRecord& record : wreck->commit_records()) {
    try {
      const PageGeneration generation(wreck, record);
      require_whole(generation, observer);
      return generation;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::damaged) throw;
      tell(observer, fmt::format("checkpoint {} is not whole", record.generation()));
    }
  }
  return std::nullopt;
}

std::string last_acknowledged(const Folder& folder) {
  try {
    return std::to_string(folder.read_stamp().generation);
  } catch (const Error&) {
    return "not known";
  }
}

}  // namespace

VerifyReport verify_store(const std::filesystem::path& store, const Observer& observer) {
  const auto generation = PageGeneration::open(Folder(store));
  require_whole(*generation, observer);
  VerifyReport report{.info = generation->summary().info, .bytes = generation->record().bytes()};
  generation->record().for_each_run([&](const Run& run) { report.pages += run.place().pages; });
  return report;
}

Info snapshot_store(const std::filesystem::path& store, const std::filesystem::path& target,
                    const SnapshotOptions& options) {
  const auto generation = PageGeneration::open(Folder(store));
  NewStore copy(target);
  return copy_generation(*generation, copy, options);
}

Info salvage_store(const std::filesystem::path& store, const std::filesystem::path& target,
                   const Observer& observer) {
  const Folder folder(store);
  folder.require_store();
  NewStore copy(target);
  const auto generation =
      newest_surviving(std::make_shared<Wreck>(folder, copy.target()), observer);
  if (!generation) {
    fail(ErrorCode::damaged,
         "no whole checkpoint survives in the store {}: use a snapshot or a dump", store.string());
  }
  const Info info = copy_generation(*generation, copy, {.full_copy = true, .observer = observer});
  tell(observer, fmt::format("took checkpoint {}; the last acknowledged one is {}", info.generation,
                             last_acknowledged(folder)));
  return info;
}

}  // namespace sheaf::storage
