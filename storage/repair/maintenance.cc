#include "sheaf/maintenance.h"

#include "base/fail.h"
#include "storage/repair/audit.h"
#include "storage/repair/salvage_reader.h"
#include "storage/repair/staged_store.h"

namespace sheaf::storage {
namespace {

void require_whole(const Generation& generation, const Observer& observer) {
  if (const auto contradiction = find_contradiction(generation, observer)) {
    generation.pages().folder().fail_damaged(*contradiction);
  }
}

Info copy_generation(const Generation& from, StagedStore& to, const SnapshotOptions& options) {
  Progress progress{"copying", "bytes", 0, from.record().bytes()};
  const auto copied = [&](std::size_t bytes) {
    progress.done += bytes;
    report_progress(options.observer, progress);
  };
  from.record().for_each_run(
      [&](const Run& run) { to.commit().copy(from.pages(), run, options.link, copied); });
  to.finish(from.summary());
  return to.publish();
}

std::unique_ptr<Generation> newest_surviving(const std::shared_ptr<const SalvageReader>& remains,
                                             const Observer& observer) {
  for (const CommitRecord& record : remains->commit_records()) {
    try {
      auto generation = std::make_unique<Generation>(remains, record);
      require_whole(*generation, observer);
      return generation;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::damaged) throw;
      notify(observer, fmt::format("checkpoint {} is not whole", record.generation()));
    }
  }
  return nullptr;
}

std::string last_acknowledged(const Folder& folder) {
  try {
    return std::to_string(folder.read_stamp().generation);
  } catch (const Error&) {
    return "not known";
  }
}

}  // namespace
}  // namespace sheaf::storage

namespace sheaf {

using namespace storage;

VerifyReport verify(const std::filesystem::path& store, const Observer& observer) {
  const auto generation = Generation::open(store);
  require_whole(*generation, observer);
  VerifyReport report{.info = generation->summary().info, .bytes = generation->record().bytes()};
  generation->record().for_each_run([&](const Run& run) { report.pages += run.place().pages; });
  return report;
}

Info snapshot(const std::filesystem::path& store, const std::filesystem::path& target,
              const SnapshotOptions& options) {
  if (options.link && options.full_copy) {
    fail(ErrorCode::invalid_argument, "a snapshot is either linked or a full copy: ask for one");
  }
  const Folder folder(store);
  folder.require_store();
  // Pinned, since files are linked and copied by name.
  const auto generation = Generation::open(folder.pinned());
  StagedStore copy(target);
  return copy_generation(*generation, copy, options);
}

Info salvage(const std::filesystem::path& store, const std::filesystem::path& target,
             const Observer& observer) {
  const Folder folder(store);
  folder.require_store();
  StagedStore copy(target);
  const auto generation = newest_surviving(
      std::make_shared<SalvageReader>(folder, Folder(copy.scratch() / "logs")), observer);
  if (!generation) {
    fail(ErrorCode::damaged,
         "no whole checkpoint survives in the store {}: use a snapshot or a dump", store.string());
  }
  const Info info = copy_generation(*generation, copy, {.observer = observer});
  notify(observer, fmt::format("took checkpoint {}; the last acknowledged one is {}",
                               info.generation, last_acknowledged(folder)));
  return info;
}

bool is_store(const std::filesystem::path& folder) {
  std::error_code ignored;
  return is_directory(folder, ignored) && Folder(folder).content() == Folder::Content::store;
}

}  // namespace sheaf
