#include <rocksdb/memtablerep.h>
#include <rocksdb/table.h>
#include <rocksdb/write_batch.h>

#include <map>

#include "formats/opencog/atoms_out.h"
#include "formats/opencog/database.h"
#include "formats/opencog/opencog.h"
#include "storage/rocks/opening.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kBatchBytes = 1 << 20;

// Keys come in no order. They are sorted in runs that fit the cache, which merge as they pile up.
std::unique_ptr<rocksdb::DB> create_for_bulk_load(const std::filesystem::path& folder) {
  constexpr int kRunsPerMerge = 48;
  rocksdb::Options options = database_options();
  options.create_if_missing = true;
  rocksdb::BlockBasedTableOptions table;
  table.format_version = 5;  // Any RocksDB since 6.6 reads it, whichever release this one is.
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.memtable_factory = std::make_shared<rocksdb::VectorRepFactory>();
  options.allow_concurrent_memtable_write = false;
  options.write_buffer_size = 8 << 20;
  options.compaction_style = rocksdb::kCompactionStyleUniversal;
  options.level0_file_num_compaction_trigger = kRunsPerMerge;
  options.level0_slowdown_writes_trigger = 2 * kRunsPerMerge;
  options.level0_stop_writes_trigger = 2 * kRunsPerMerge;
  storage::OpenHandle db{};
  check(rocksdb::DB::Open(options, folder, &db), folder);
  return storage::owner_of(db);
}

class DatabaseSpace final : public AtomSpace {
 public:
  explicit DatabaseSpace(const std::filesystem::path& folder)
      : folder_(folder), db_(create_for_bulk_load(folder)) {}

  std::uint64_t add(std::string_view text, std::span<const std::uint64_t> children) override {
    const std::string id = id_text(++highest_id_);
    put({"a@", id, ":"}, text);
    put({children.empty() ? "n@" : "l@", text}, id);
    const std::string_view type = text.substr(1, text.find(' ') - 1);
    for (const std::uint64_t child : children) put({"i@", id_text(child), ":", type, "-", id}, "");
    return highest_id_;
  }

  void set_values(const Atom& atom, std::span<const Value> values) override {
    for (const Value& value : values) {
      std::uint64_t& key = key_ids_[value.key()];
      if (key == 0) key = add(fmt::format("(PredicateNode \"{}\")", value.key()), {});
      value_.clear();
      values_.append(value_, value);
      put({"k@", id_text(atom.id), ":", id_text(key)}, value_);
    }
  }

  void finish(bool unordered) {
    if (unordered) put({kUnorderedKey}, "1");
    put({kVersionKey}, "1");  // Both rocks:// and monospace:// open this one.
    put({kHighestIdKey}, id_text(highest_id_));
    write_batch();
    check(db_->Flush({}), folder_);
    check(db_->CompactRange({}, nullptr, nullptr), folder_);
    check(db_->Close(), folder_);
  }

 private:
  void put(std::initializer_list<std::string_view> key_parts, std::string_view value) {
    key_.clear();
    for (const std::string_view part : key_parts) key_ += part;
    check(batch_.Put(key_, value), folder_);
    if (batch_.GetDataSize() >= kBatchBytes) write_batch();
  }

  void write_batch() {
    rocksdb::WriteOptions options;
    options.disableWAL = true;
    check(db_->Write(options, &batch_), folder_);
    batch_.Clear();
  }

  std::filesystem::path folder_;
  std::unique_ptr<rocksdb::DB> db_;
  rocksdb::WriteBatch batch_;
  std::uint64_t highest_id_ = 0;
  std::map<std::string_view, std::uint64_t> key_ids_;
  ValueWriter values_;
  std::string key_, value_;
};

}  // namespace

void write_database(Selection& selection, const std::filesystem::path& folder) {
  DatabaseSpace space(folder);
  write_atoms(selection, space);
  report_progress(selection.observer(), {"sort keys", "databases", 0, 1});
  space.finish(selection.is_unordered());
}

}  // namespace sheaf::formats
