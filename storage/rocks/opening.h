#pragma once

#include <rocksdb/db.h>
#include <rocksdb/version.h>

#include <memory>

namespace sheaf::storage {

// A reader may write nothing, and a writer's diary would only grow.
class NoLog : public rocksdb::Logger {
 public:
  NoLog() : Logger(rocksdb::InfoLogLevel::HEADER_LEVEL) {}
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

// What RocksDB's Open functions fill in, which differs between its releases.
#if ROCKSDB_MAJOR >= 10
using OpenHandle = std::unique_ptr<rocksdb::DB>;
inline std::unique_ptr<rocksdb::DB> owner_of(OpenHandle& handle) { return std::move(handle); }
#else
using OpenHandle = rocksdb::DB*;
inline std::unique_ptr<rocksdb::DB> owner_of(OpenHandle handle) {
  return std::unique_ptr<rocksdb::DB>(handle);
}
#endif

}  // namespace sheaf::storage
