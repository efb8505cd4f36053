// Finds the generation at which a store opens.
#include "storage/rocks/last_commit.h"

#include <thread>

#include "base/fail.h"
#include "storage/generation.h"

namespace sheaf::storage {
namespace {

constexpr int kMostAttempts = 100;

void require_all_runs(const PageReader& pages, const CommitRecord& record) {
  record.for_each_run([&](const Run& run) { pages.read(run, run.root); });
}

CommitRecord nothing_yet(const Stamp& stamp) {
  return {stamp.identity, {.info = {.format_version = stamp.format}}};
}

CommitRecord newest_whole(const Database& database, const Stamp& stamp) {
  const std::vector<CommitRecord> records = database.commit_records();
  for (const CommitRecord& record : records) {
    if (record.identity != stamp.identity) {
      database.folder().fail_damaged("its database belongs to another store");
    }
    if (record.generation() < stamp.generation) break;
    try {
      require_all_runs(database, record);
      return record;
    } catch (const Error& error) {
      // One that was never acknowledged may have lost pages to a power cut.
      if (error.code() != ErrorCode::damaged || record.generation() == stamp.generation) throw;
    }
  }
  if (stamp.generation == 0) return nothing_yet(stamp);
  database.folder().fail_damaged(
      fmt::format("checkpoint {} was acknowledged, but is not in the database", stamp.generation));
}

}  // namespace

CommitRecord open_last_commit(Database& database, Database::Mode mode, const Stamp& stamp) {
  try {
    database.open(mode);
  } catch (const Error& error) {
    // Before the first checkpoint, the database may be missing or half made.
    if (error.code() != ErrorCode::damaged || stamp.generation > 0) throw;
    return nothing_yet(stamp);
  }
  return newest_whole(database, stamp);
}

// RocksDB's files cannot be read at one instant, so a writer may take some away during the open.
// A failure counts only if nothing changed meanwhile.
std::shared_ptr<const Generation> Generation::open(const Folder& folder) {
  folder.require_store();
  const auto database = std::make_shared<Database>(folder);
  for (int attempt = 1;; ++attempt) {
    const auto files = folder.database_files();
    const Stamp stamp = folder.read_stamp();
    try {
      return std::make_shared<Generation>(
          database, open_last_commit(*database, Database::Mode::follow, stamp));
    } catch (const Error&) {
      if (attempt == kMostAttempts || folder.database_files() == files) throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(attempt));
  }
}

std::shared_ptr<const Generation> Generation::open(const std::filesystem::path& store) {
  return Generation::open(Folder(store));
}

}  // namespace sheaf::storage
