#include "cli/new_store.h"

#include "sheaf/maintenance.h"

namespace sheaf::cli {

namespace fs = std::filesystem;

NewStore::NewStore(const fs::path& store) : store_(store), is_new_(!is_store(store)) {
  std::error_code ignored;
  for (fs::path path = store;
       !path.empty() && fs::symlink_status(path, ignored).type() == fs::file_type::not_found;
       path = path.parent_path()) {
    missing_folders_.push_back(path);
  }
}

void NewStore::take_back() const {
  if (!is_new_) return;
  // Only what a store holds, and only folders that are then empty: others may be writing nearby.
  std::error_code ignored;
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(store_, ignored), {})) {
    if (entry.filename().native().starts_with("sheaf.")) fs::remove_all(entry, ignored);
  }
  for (const fs::path& folder : missing_folders_) fs::remove(folder, ignored);
}

}  // namespace sheaf::cli
