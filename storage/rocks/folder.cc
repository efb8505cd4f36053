#include "storage/rocks/folder.h"

#include <fcntl.h>
#include <rocksdb/file_system.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <random>
#include <sstream>

#include "base/fail.h"
#include "base/say.h"
#include "storage/codec/commit_codec.h"

namespace sheaf::storage {
namespace {

constexpr std::string_view kStampFile = "sheaf.stamp";
constexpr std::string_view kNewStampFile = "sheaf.stamp.new";
constexpr std::string_view kDatabaseFolder = "sheaf.rocksdb";

std::string text_of(const Stamp& stamp) {
  const std::string lines = fmt::format("sheafdb-format {}\nidentity {}\ngeneration {}\n",
                                        stamp.format, stamp.identity, stamp.generation);
  return fmt::format("{}checksum {:016x}\n", lines, checksum_of(lines));
}

std::filesystem::path absolute_folder(const std::filesystem::path& path) {
  std::error_code error;
  const auto full = std::filesystem::absolute(path, error);
  if (error) fail(ErrorCode::invalid_argument, "'{}' cannot name a store", path.string());
  return full.has_filename() ? full : full.parent_path();
}

bool mentions(const std::string& message, std::errc error) {
  return message.find(std::make_error_code(error).message()) != std::string::npos;
}

rocksdb::Status last_failure() {
  return rocksdb::Status::IOError(std::generic_category().message(errno));
}

// Leads to this very file, whatever becomes of its name.
std::filesystem::path path_of(const Descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.get());
}

bool is_at(const Descriptor& file, const std::filesystem::path& name) {
  std::error_code gone;
  return equivalent(path_of(file), name, gone);
}

}  // namespace

// RocksDB's folder has a pin of its own, since it can be replaced within a folder that stays.
struct Folder::Pins {
  std::optional<Descriptor> root, database;
};

Stamp Stamp::of(const CommitRecord& record) {
  return {record.identity, record.generation(), record.summary.info.format_version};
}

Stamp Stamp::fresh() {
  std::random_device random;
  return {fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random())};
}

Folder::Folder(const std::filesystem::path& path, std::shared_ptr<rocksdb::FileSystem> file_system)
    : name_(path),
      path_(absolute_folder(path)),
      file_system_(file_system ? std::move(file_system) : rocksdb::FileSystem::Default()) {
  if (path.native().starts_with("rocks://") || path.native().starts_with("monospace://")) {
    fail(ErrorCode::not_a_store,
         "{} names a database of OpenCog's; name a folder as the store, and add the database to it "
         "with {}",
         name_, say::call("import_files"));
  }
}

Folder Folder::pinned() const {
  Folder folder = *this;
  folder.pins_ = std::make_shared<Pins>();
  const Descriptor& pin = folder.pins_->root.emplace(path_, O_PATH | O_DIRECTORY);
  if (pin.get() < 0) check(last_failure(), "open");
  if (!is_at(pin, path_of(pin))) {
    fail(ErrorCode::io, "cannot open the store {}: /proc is not mounted", name_);
  }
  folder.pin_database();
  return folder;
}

void Folder::pin_database() const {
  if (pins_->database) return;
  if (pins_->database.emplace(root() / kDatabaseFolder, O_PATH | O_DIRECTORY).get() >= 0) return;
  const bool absent = errno == ENOENT;
  const rocksdb::Status failure = last_failure();
  pins_->database.reset();
  if (!absent) check(failure, "open");
}

void Folder::require_in_place() const {
  if (!pins_) return;
  if (!is_at(*pins_->root, path_) ||
      (pins_->database && !is_at(*pins_->database, path_ / kDatabaseFolder))) {
    fail(
        ErrorCode::io,
        "the store {} was moved, removed or replaced while it was open. Whatever has that name now "
        "is untouched. Put the folder back, or open the store where it is",
        name_);
  }
}

std::filesystem::path Folder::root() const { return pins_ ? path_of(*pins_->root) : path_; }

std::filesystem::path Folder::database() const {
  return pins_ && pins_->database ? path_of(*pins_->database) : root() / kDatabaseFolder;
}

Folder::Content Folder::content() const {
  std::error_code ignored;
  const auto found = std::filesystem::status(root(), ignored);
  if (found.type() == std::filesystem::file_type::not_found) return Content::missing;
  if (exists(found) && !is_directory(found)) return Content::other;

  std::vector<std::string> names;
  const auto listed = file_system_->GetChildren(root(), {}, &names, nullptr);
  // RocksDB gives NotFound for a folder that may not be listed.
  check(listed.IsNotFound() ? rocksdb::IOStatus::IOError("Permission denied") : listed, "open");
  std::erase(names, kNewStampFile);
  if (names.empty()) return Content::empty;
  const auto is_ours = [](const auto& name) {
    return name == kStampFile || name == kDatabaseFolder;
  };
  return std::ranges::any_of(names, is_ours) ? Content::store : Content::other;
}

void Folder::require_store() const {
  const Content found = content();
  if (found == Content::missing) {
    fail(ErrorCode::not_found, "there is no store at {}: check the path, or count text into it",
         name_);
  }
  if (found != Content::store) {
    fail(ErrorCode::not_a_store, "{} is not a store{}: name a store, or a new folder to make one",
         name_, found == Content::empty ? ", but an empty folder" : " and holds something else");
  }
}

void Folder::create() const { create_with_parents(path_); }

void Folder::create_database() const {
  create_with_parents(root() / kDatabaseFolder);
  pin_database();
}

// The stamp goes last, so that a crash in between leaves a store that is merely empty.
void Folder::remove_store() const {
  std::error_code ignored;
  for (const auto name : {kDatabaseFolder, kNewStampFile, kStampFile}) {
    std::filesystem::remove_all(root() / name, ignored);
  }
}

void Folder::create_with_parents(const std::filesystem::path& folder) const {
  std::error_code ignored;
  const auto parent = folder.parent_path();
  if (parent != folder && !exists(parent, ignored)) create_with_parents(parent);
  check(file_system_->CreateDirIfMissing(folder, {}, nullptr), "create");
  sync(parent);
}

void Folder::write_stamp(const Stamp& stamp) const {
  const auto fresh = root() / kNewStampFile;
  check(rocksdb::WriteStringToFile(file_system_.get(), text_of(stamp), fresh, true), "write");
  require_in_place();  // A pin does not help where the content of the folder has been exchanged.
  check(file_system_->RenameFile(fresh, root() / kStampFile, {}, nullptr), "write");
  sync(root());
}

void Folder::rename_to(const Folder& target) const {
  target.check(file_system_->RenameFile(path_, target.path_, {}, nullptr), "create");
  sync(target.path_.parent_path());
}

Stamp Folder::read_stamp() const {
  std::string text;
  check(rocksdb::ReadFileToString(file_system_.get(), root() / kStampFile, &text), "read");
  std::istringstream in(text);
  std::string label;
  Stamp stamp;
  in >> label >> stamp.format;
  require_readable_format("the store " + name_, stamp.format);
  in >> label >> stamp.identity >> label >> stamp.generation;
  if (text != text_of(stamp)) fail_damaged(fmt::format("{} fails its checksum", kStampFile));
  return stamp;
}

std::map<std::string, std::uint64_t> Folder::database_files() const {
  std::vector<rocksdb::FileAttributes> files;
  file_system_->GetChildrenFileAttributes(database(), {}, &files, nullptr).PermitUncheckedError();
  std::map<std::string, std::uint64_t> sizes;
  for (const auto& file : files) sizes[file.name] = file.size_bytes;
  return sizes;
}

void Folder::check(const rocksdb::Status& status, std::string_view action) const {
  if (status.ok()) return;
  require_in_place();
  std::string cause = status.ToString();
  // The user knows the folders by their names.
  for (const auto& [used, name] :
       {std::pair(database(), path_ / kDatabaseFolder), std::pair(root(), path_)}) {
    const std::size_t at = cause.find(used.string() + '/');
    if (at != std::string::npos) cause.replace(at, used.string().size(), name.string());
  }
  if (status.IsNoSpace() || mentions(cause, std::errc{EDQUOT})) {
    fail(ErrorCode::disk_full, "cannot {} the store {}: the disk is full. Free some space", action,
         name_);
  }
  if (mentions(cause, std::errc::too_many_files_open)) {
    fail(ErrorCode::io, "cannot {} the store {}: too many open files. Raise `ulimit -n`", action,
         name_);
  }
  if (status.IsIOError() && !status.IsPathNotFound()) {
    fail(ErrorCode::io, "cannot {} the store {}: {}. Check the disk and the folder's permissions",
         action, name_, cause);
  }
  fail_damaged(cause);
}

void Folder::fail_damaged(std::string_view what) const {
  fail(ErrorCode::damaged,
       "the store {} is damaged: {}. Use a snapshot, or salvage its newest whole checkpoint", name_,
       what);
}

void Folder::sync(const std::filesystem::path& folder) const {
  std::unique_ptr<rocksdb::FSDirectory> directory;
  check(file_system_->NewDirectory(folder, {}, &directory, nullptr), "write");
  check(directory->Fsync({}, nullptr), "write");
}

// RocksDB's own lock belongs to the process, so it does not stop a second open under another path.
// It still serves on file systems that cannot lock a folder.
WriterLock::WriterLock(const Folder& folder)
    : descriptor_(folder.root(), O_RDONLY | O_DIRECTORY), owner_(getpid()) {
  if (descriptor_.get() < 0) folder.check(last_failure(), "open");
  if (flock(descriptor_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail(ErrorCode::locked,
         "another writer has the store {} open: wait for it to end. Reading works meanwhile",
         folder.path().string());
  }
}

WriterLock::~WriterLock() {
  // A forked child shares the lock. It must neither keep it nor give it up for its parent.
  if (getpid() == owner_) flock(descriptor_.get(), LOCK_UN);
}

}  // namespace sheaf::storage
