#pragma once

#include "storage/rocks/database.h"

namespace sheaf::storage {

// Opens the database, and returns its newest generation that is whole and not behind the stamp.
// Throws ErrorCode::damaged if there is none.
CommitRecord open_last_commit(Database& database, Database::Mode mode, const Stamp& stamp);

}  // namespace sheaf::storage
