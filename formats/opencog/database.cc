#include "formats/opencog/database.h"

#include <rocksdb/env.h>

#include "formats/opencog/opencog.h"

namespace sheaf::formats {
namespace {

constexpr std::string_view kDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

class NoLog final : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char*, va_list) override {}
};

}  // namespace

std::string id_text(std::uint64_t id) {
  std::string text;
  do {
    text += kDigits[id % kDigits.size()];
    id /= kDigits.size();
  } while (id != 0);
  return text;
}

std::uint64_t id_value(std::string_view text) {
  std::uint64_t id = 0;
  for (auto c = text.rbegin(); c != text.rend(); ++c) {
    const std::size_t digit = kDigits.find(*c);
    if (digit == kDigits.npos) reject("{} is no id; the database is damaged", excerpt(text));
    id = id * kDigits.size() + digit;
  }
  return id;
}

rocksdb::Options database_options() {
  rocksdb::Options options;
  options.info_log = std::make_shared<NoLog>();
  options.max_open_files = 32;
  // The default drops all that follows a damaged byte in the log, and says nothing.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  return options;
}

void check(const rocksdb::Status& status, const std::filesystem::path& folder) {
  if (status.ok()) return;
  const std::string name = folder.filename();
  if (status.IsNoSpace()) fail(ErrorCode::disk_full, "cannot write {}; free some space", name);
  if (status.IsIOError()) fail(ErrorCode::io, "cannot use {}: {}", name, status.ToString());
  fail(ErrorCode::bad_input,
       "{} is not a whole database ({}); use a copy made while OpenCog had "
       "it closed",
       folder.string(), status.ToString());
}

bool is_database(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(folder / "CURRENT", ignored);
}

}  // namespace sheaf::formats
