#include "storage/rocks/run_file.h"

#include <fcntl.h>
#include <rocksdb/file_system.h>
#include <rocksdb/sst_file_writer.h>
#include <unistd.h>

#include "storage/rocks/layout.h"

namespace sheaf::storage {
namespace {

constexpr std::string_view kExtension = ".run";

void remove_quietly(const Folder& folder, const std::string& file) {
  folder.file_system()->DeleteFile(file, {}, nullptr).PermitUncheckedError();
}

}  // namespace

RunFile::RunFile(const Database& database, const RunPlace& run)
    : database_(database),
      run_(run),
      path_(database.folder().database() / std::to_string(run.id).append(kExtension)) {}

RunFile::~RunFile() {
  if (writing_.valid()) writing_.wait();
  table_.reset();
  remove_quietly(database_.folder(), path_);
}

void RunFile::remove_leftovers(const Folder& folder) {
  for (const auto& [name, size] : folder.database_files()) {
    if (name.ends_with(kExtension)) remove_quietly(folder, folder.database() / name);
  }
}

void RunFile::append(std::vector<std::string> pages, bool last) {
  if (writing_.valid()) writing_.get();
  writing_ = std::async(std::launch::async,
                        [this, pages = std::move(pages), last] { write(pages, last); });
}

bool RunFile::link_from(const std::filesystem::path& original) {
  return database_.folder().file_system()->LinkFile(original, path_, {}, nullptr).ok();
}

bool RunFile::clone_from(const std::filesystem::path& original) {
  const Descriptor from(original, O_RDONLY);
  const Descriptor to(path_, O_WRONLY | O_CREAT | O_EXCL);
  ssize_t copied = 1;
  while (copied > 0) copied = copy_file_range(from.get(), nullptr, to.get(), nullptr, 1 << 30, 0);
  return copied == 0 && fsync(to.get()) == 0;
}

const std::string& RunFile::finished() {
  if (writing_.valid()) writing_.get();
  return path_;
}

void RunFile::write(std::span<const std::string> pages, bool last) {
  if (!table_) {
    // A leftover of this name may be a link to a live file, which must not be overwritten.
    remove_quietly(database_.folder(), path_);
    rocksdb::EnvOptions file;
    file.use_mmap_writes = false;
    file.bytes_per_sync = 4 << 20;  // The disk starts early, which shortens the final sync.
    table_ = std::make_unique<rocksdb::SstFileWriter>(file, rocks_options(database_.env()), nullptr,
                                                      /*invalidate_page_cache=*/false);
    database_.check_written(table_->Open(path_));
  }
  for (const std::string& page : pages) {
    database_.check_written(table_->Put(page_key(run_, written_++), page));
  }
  if (last) {
    database_.check_written(table_->Finish());
    table_.reset();
  }
}

}  // namespace sheaf::storage
