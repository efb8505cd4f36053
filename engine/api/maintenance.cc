#include "sheaf/maintenance.h"

#include "storage/codec/dump_stream.h"
#include "storage/repair/maintenance.h"
#include "storage/rocks/folder.h"

namespace sheaf {

VerifyReport verify(const std::filesystem::path& store, const Observer& observer) {
  return storage::verify_store(store, observer);
}

Info snapshot(const std::filesystem::path& store, const std::filesystem::path& target,
              const SnapshotOptions& options) {
  return storage::snapshot_store(store, target, options);
}

Info salvage(const std::filesystem::path& store, const std::filesystem::path& target,
             const Observer& observer) {
  return storage::salvage_store(store, target, observer);
}

void dump(const std::filesystem::path& store, std::ostream& out, const Observer& observer) {
  storage::dump_store(store, out, observer);
}

Info restore(std::istream& in, const std::filesystem::path& target, const Observer& observer) {
  return storage::restore_store(in, target, observer);
}

bool is_dump(std::string_view head) { return head.starts_with(storage::kDumpMagic); }

bool is_store(const std::filesystem::path& folder) {
  std::error_code ignored;
  return is_directory(folder, ignored) &&
         storage::Folder(folder).content() == storage::Folder::Content::store;
}

}  // namespace sheaf
