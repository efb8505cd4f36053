// A dump holds each shelf as one run would, so equal contents give equal dumps.
#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "storage/audit.h"
#include "storage/dump_stream.h"
#include "storage/new_store.h"
#include "storage/page_codec.h"
#include "storage/pieces.h"
#include "storage/whole_store.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kDumpRecords = 1 << 20;

class Dumper {
 public:
  Dumper(const PageGeneration& generation, std::ostream& out, const Observer& observer)
      : generation_(generation), out_(out), observer_(observer) {
    generation.record().for_each_run([&](const Run& run) { progress_.total += run.records(); });
  }

  void run() {
    for (Shelf shelf = 0; shelf < kShelves.size(); ++shelf) {
      is_list(shelf) ? write_list(shelf) : write_table(shelf);
    }
    out_.write(encode_frame({.end = generation_.summary()}));
    out_.flush();
  }

 private:
  void write_table(Shelf shelf) {
    Records waiting;
    generation_.scan(static_cast<Table>(shelf), {}, kDumpRecords, [&](const Batch& batch) {
      waiting.append(batch);
      const std::size_t whole = waiting.size() / kPageRecords * kPageRecords;
      write_records(shelf, slice(waiting.batch(), 0, whole));
      if (whole > 0) waiting.copy_in(0, slice(waiting.batch(), whole, kPageRecords));
      waiting.resize(waiting.size() - whole);
    });
    write_records(shelf, waiting.batch());
  }

  void write_records(Shelf shelf, const Batch& records) {
    std::vector<std::string> frames((records.keys.size() + kPageRecords - 1) / kPageRecords);
    for_each_page(frames.size(), [&](std::size_t i) {
      frames[i] =
          encode_frame({shelf, encode_records(slice(records, i * kPageRecords, kPageRecords))});
    });
    for (const std::string& frame : frames) out_.write(frame);
    advance(records.keys.size());
  }

  void write_list(Shelf shelf) {
    Entries entries;
    const auto write = [&] {
      out_.write(encode_frame({shelf, encode_entries(entries)}));
      advance(std::exchange(entries, {}).size());
    };
    visit_entries(generation_.pages(), generation_.record().shelves[shelf], {},
                  [&](std::string_view entry) {
                    entries.push_back(entry);
                    if (fills_a_page(entries)) write();
                  });
    if (entries.size() > 0) write();
  }

  void advance(std::size_t records) {
    progress_.done += records;
    report_progress(observer_, progress_);
  }

  const PageGeneration& generation_;
  DumpWriter out_;
  const Observer& observer_;
  Progress progress_{"dumping", "records"};
};

void restore_page(const DumpFrame& frame, PageCommit& commit) {
  if (is_list(frame.shelf)) {
    decode_entries(frame.page).for_each([&](auto entry) { commit.append(frame.shelf, entry); });
    return;
  }
  Records records;
  records.resize(kPageRecords);
  records.resize(decode_records(frame.page, records.keys, records.values));
  if (std::ranges::adjacent_find(records.keys, std::greater_equal{}) != records.keys.end() ||
      std::ranges::count(records.keys, KeyRange{}.last) > 0) {
    fail(ErrorCode::damaged, "the keys of a page do not rise");
  }
  commit.put(static_cast<Table>(frame.shelf), records.batch());
}

Info restore_frames(std::istream& in, const std::filesystem::path& target,
                    const Observer& observer) {
  DumpReader reader(in);
  NewStore store(target);
  DumpFrame frame = reader.read();
  for (; !frame.end; frame = reader.read()) {
    restore_page(frame, store.commit());
    report_progress(observer, {"restoring", "bytes", reader.bytes_read()});
  }
  // Checksums vouch for the transfer, but not for whoever wrote the stream.
  if (const auto contradiction = find_contradiction(*store.finish(*frame.end), observer)) {
    throw Error(ErrorCode::damaged, *contradiction);
  }
  return store.publish();
}

}  // namespace

void dump_store(const std::filesystem::path& store, std::ostream& out, const Observer& observer) {
  Dumper(*PageGeneration::open(Folder(store)), out, observer).run();
}

Info restore_store(std::istream& in, const std::filesystem::path& target,
                   const Observer& observer) {
  try {
    return restore_frames(in, target, observer);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::damaged) throw;
    fail(ErrorCode::bad_input, "the input is not a whole dump: {}. Export or copy it again",
         error.what());
  }
}

}  // namespace sheaf::storage
