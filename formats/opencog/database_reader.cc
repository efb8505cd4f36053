#include <xxhash.h>

#include "formats/opencog/atoms_in.h"
#include "formats/opencog/database.h"
#include "formats/opencog/frames.h"
#include "formats/opencog/opencog.h"
#include "storage/rocks/opening.h"

namespace sheaf::formats {
namespace {

constexpr std::uint64_t kAtomsPerReport = 1 << 16;
constexpr std::array<std::string_view, 3> kKeyNames = {kCountKey, kMiKey, kBareMiKey};

std::unique_ptr<rocksdb::DB> open_to_read(const std::filesystem::path& folder) {
  if (!is_database(folder)) {
    fail(std::filesystem::exists(folder) ? ErrorCode::bad_input : ErrorCode::not_found,
         "{} is no database; name the folder that holds the file CURRENT", folder.string());
  }
  storage::OpenHandle db{};
  check(rocksdb::DB::OpenForReadOnly(database_options(), folder, &db), folder);
  return storage::owner_of(db);
}

// Walks the keys that begin with a prefix.
class Cursor {
 public:
  Cursor(rocksdb::DB& db, const std::filesystem::path& folder, std::string_view prefix)
      : folder_(folder), prefix_(prefix) {
    rocksdb::ReadOptions options;
    options.fill_cache = false;
    iterator_.reset(db.NewIterator(options));
    iterator_->Seek(prefix);
    take_key();
  }

  bool valid() const { return valid_; }

  void next() {
    iterator_->Next();
    take_key();
  }

  // Without the prefix.
  std::string_view key() const { return key_.substr(prefix_.size()); }
  std::string_view value() const { return iterator_->value().ToStringView(); }

 private:
  void take_key() {
    valid_ = iterator_->Valid();
    if (!valid_) return check(iterator_->status(), folder_);
    key_ = iterator_->key().ToStringView();
    valid_ = key_.starts_with(prefix_);
  }

  const std::filesystem::path& folder_;
  std::string_view prefix_;
  bool valid_ = false;
  std::string_view key_;
  std::unique_ptr<rocksdb::Iterator> iterator_;
};

// A database that has gone on learning keeps its atoms, and so most of these lines.
class DatabaseText {
 public:
  explicit DatabaseText(std::filesystem::path folder) : folder_(std::move(folder)) {}

  bool append_to(std::string& text) {
    constexpr std::size_t kPieceBytes = 1 << 16;
    if (ended_) return false;
    for (const std::size_t end = text.size() + kPieceBytes; atoms_.valid() && text.size() < end;
         atoms_.next()) {
      text.append(atoms_.key()).append(atoms_.value()) += '\n';
      for (; values_.valid() && values_.key() < atoms_.key(); values_.next()) take_value();
    }
    if (atoms_.valid()) return true;
    for (; values_.valid(); values_.next()) take_value();
    text += fmt::format("{:016x}\n", digest_);
    return ended_ = true;
  }

 private:
  void take_value() {
    for (const std::string_view part : {values_.key(), values_.value()}) {
      digest_ = XXH3_64bits_withSeed(part.data(), part.size(), digest_);
    }
  }

  const std::filesystem::path folder_;
  const std::unique_ptr<rocksdb::DB> db_ = open_to_read(folder_);
  Cursor atoms_{*db_, folder_, "a@"};
  Cursor values_{*db_, folder_, "k@"};
  std::uint64_t digest_ = 0;
  bool ended_ = false;
};

// What the frame that decides says about one atom.
struct Mention {
  bool found = false;
  std::size_t rank = 0;
  bool deleted = false;
  bool has_values = false;
  std::array<std::string, kKeyNames.size()> values{};  // By ValueKey; empty if there is none.

  void reset(bool is_found, std::size_t at_rank) {
    found = is_found;
    rank = at_rank;
    deleted = has_values = false;
    for (std::string& value : values) value.clear();
  }
};

class DatabaseReader {
 public:
  DatabaseReader(const std::filesystem::path& folder, const Observer& observer, Sink& sink)
      : folder_(folder), observer_(observer), sink_(sink), db_(open_to_read(folder)) {}

  void read() {
    const std::string version = get(kVersionKey);
    if (version.empty() && get(kHighestIdKey).empty()) reject("this database is not OpenCog's");
    if (!version.empty() && version != "1" && version != "2") {
      reject("OpenCog's format {} is newer than 2; save the atoms as Atomese text",
             excerpt(version));
    }
    if (!get(kUnorderedKey).empty()) sink_.expect_both_directions();
    for (std::size_t i = 0; i < kKeyNames.size(); ++i) {
      key_ids_[i] = get(fmt::format("n@(PredicateNode \"{}\")", kKeyNames[i]));
    }
    read_frames();
    read_atoms();
  }

  std::string place() const {
    if (atom_id_.empty()) return folder_;
    return fmt::format("{}, a@{}", folder_.string(), atom_id_.substr(0, atom_id_.find(':')));
  }

 private:
  std::string get(std::string_view key) const {
    std::string value;
    const rocksdb::Status status = db_->Get({}, key, &value);
    if (!status.IsNotFound()) check(status, folder_);
    return value;
  }

  void read_frames() {
    for (Cursor frame(*db_, folder_, "f@"); frame.valid(); frame.next()) {
      frames_.add(frame.value(), atom_parser_.parse_whole(frame.key()));
    }
    frames_.stack();
    if (frames_.off_the_stack() == 0) return;
    notify(observer_, fmt::format("{} branches: reading the frame {} and those under it",
                                  folder_.string(), excerpt(frames_.top_name())));
    sink_.skip("frames of other branches", frames_.off_the_stack());
  }

  // Atoms and their values sort alike, so one pass over each finds them all.
  void read_atoms() {
    Progress progress{"import", "atoms", 0, id_value(get(kHighestIdKey))};
    Cursor values(*db_, folder_, "k@");
    for (Cursor atoms(*db_, folder_, "a@"); atoms.valid(); atoms.next()) {
      atom_id_ = atoms.key();
      if (!atom_id_.ends_with(':')) reject("the format is too old; save the atoms as Atomese text");
      mention_.reset(frames_.empty(), 0);
      for (; values.valid() && values.key() < atom_id_; values.next()) {
        sink_.skip("values without an atom");
      }
      for (; values.valid() && values.key().starts_with(atom_id_); values.next()) {
        note_value(values.key().substr(atom_id_.size()), values.value());
      }
      read_atom_text(atoms.value());
      if (++progress.done % kAtomsPerReport == 0) report_progress(observer_, progress);
    }
    for (; values.valid(); values.next()) sink_.skip("values without an atom");
  }

  // `key` is KEYID, or FRAME:KEYID.
  void note_value(std::string_view key, std::string_view value) {
    const std::size_t colon = key.find(':');
    const auto rank = colon == key.npos ? 0 : frames_.rank(key.substr(0, colon));
    if (!rank || *rank < mention_.rank) return;
    if (!mention_.found || *rank > mention_.rank) mention_.reset(true, *rank);
    if (colon != key.npos) key.remove_prefix(colon + 1);

    mention_.deleted |= key == "-1";
    mention_.has_values |= key != "+1" && key != "-1";
    for (std::size_t i = 0; i < key_ids_.size(); ++i) {
      if (key == key_ids_[i]) mention_.values[i] = value;
    }
  }

  void read_atom_text(std::string_view text) {
    if (mention_.deleted) return sink_.skip("deleted atoms");
    // An atom that binds variables has its hash in front.
    text.remove_prefix(std::min(text.find('('), text.size()));
    if (!mention_.found || (!mention_.has_values && is_part_of_records(text))) return;

    values_.clear();
    for (std::size_t i = 0; i < key_ids_.size(); ++i) {
      if (mention_.values[i].empty()) continue;
      values_.push_back({ValueKey(i), &value_parsers_[i].parse_whole(mention_.values[i])});
    }
    read_atom(atom_parser_.parse_whole(text), values_, sink_);
  }

  // A database lists the atoms inside other atoms too.
  static bool is_part_of_records(std::string_view text) {
    const std::string_view type = text.substr(0, text.find(' '));
    return type == "(ListLink" || type.starts_with("(Connector") || type.ends_with("Node");
  }

  const std::filesystem::path& folder_;
  const Observer& observer_;
  Sink& sink_;
  std::unique_ptr<rocksdb::DB> db_;
  Frames frames_;
  std::array<std::string, kKeyNames.size()> key_ids_;

  // About the current atom.
  std::string atom_id_;  // With its colon.
  Mention mention_;
  ExprParser atom_parser_;
  std::array<ExprParser, kKeyNames.size()> value_parsers_;
  std::vector<KeyedValue> values_;
};

}  // namespace

text::TextSource text_of_database(const std::filesystem::path& folder) {
  return [text = std::make_shared<DatabaseText>(folder)](std::string& out) {
    return text->append_to(out);
  };
}

// Changes no byte of the database.
void read_database(const std::filesystem::path& folder, const ImportTarget& target) {
  target.sink.let_repeats_replace();
  DatabaseReader reader(folder, target.options.observer, target.sink);
  with_place([&] { reader.read(); }, [&] { return reader.place(); });
}

}  // namespace sheaf::formats
