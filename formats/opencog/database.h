// What reading and writing OpenCog's RocksDB databases share.
#pragma once

#include <rocksdb/db.h>

#include <filesystem>
#include <memory>

namespace sheaf::formats {

inline constexpr std::string_view kVersionKey = "*-Version-*";
inline constexpr std::string_view kHighestIdKey = "*-NextUnusedAID-*";

// Ids are in base 62, with the least significant digit first.
std::string id_text(std::uint64_t id);
std::uint64_t id_value(std::string_view text);

// These keep no log and few open files.
rocksdb::Options database_options();

void check(const rocksdb::Status& status, const std::filesystem::path& folder);

}  // namespace sheaf::formats
