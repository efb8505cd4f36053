// What stands behind sheaf/maintenance.h, which says what each of these does.
#pragma once

#include "sheaf/maintenance.h"

namespace sheaf::storage {

VerifyReport verify_store(const std::filesystem::path& store, const Observer& observer);
Info snapshot_store(const std::filesystem::path& store, const std::filesystem::path& target,
                    const SnapshotOptions& options);
Info salvage_store(const std::filesystem::path& store, const std::filesystem::path& target,
                   const Observer& observer);
void dump_store(const std::filesystem::path& store, std::ostream& out, const Observer& observer);
Info restore_store(std::istream& in, const std::filesystem::path& target, const Observer& observer);

}  // namespace sheaf::storage
