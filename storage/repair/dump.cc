// A dump holds each collection as one run would, so equal contents give equal dumps. It has
// the format of its store, and the values as they are stored.
#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "base/pieces.h"
#include "sheaf/maintenance.h"
#include "storage/codec/dump_stream.h"
#include "storage/codec/page_codec.h"
#include "storage/repair/audit.h"
#include "storage/repair/staged_store.h"
#include "storage/runs/sweep.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kDumpRecords = 1 << 20;

class Dumper {
 public:
  Dumper(const Generation& generation, std::ostream& out, const Observer& observer)
      : generation_(generation),
        out_(out, generation.summary().info.format_version),
        observer_(observer) {
    generation.record().for_each_run([&](const Run& run) { progress_.total += run.records(); });
  }

  void run() {
    for (Collection collection = 0; collection < kCollections.size(); ++collection) {
      is_list(collection) ? write_list(collection) : write_table(collection);
    }
    out_.write(encode_frame({.end = generation_.summary()}));
    out_.flush();
  }

 private:
  void write_table(Collection collection) {
    Records waiting;
    const std::array table{generation_.runs(static_cast<Table>(collection))};
    for (Sweep sweep(generation_.pages(), table, {}, kDumpRecords); sweep.next();) {
      waiting.append(sweep.wave(0));
      const std::size_t whole = waiting.size() / kPageRecords * kPageRecords;
      write_records(collection, slice(waiting.batch(), 0, whole));
      if (whole > 0) waiting.copy_in(0, slice(waiting.batch(), whole, kPageRecords));
      waiting.resize(waiting.size() - whole);
    }
    write_records(collection, waiting.batch());
  }

  void write_records(Collection collection, const Batch& records) {
    std::vector<std::string> frames(divide_up(records.keys.size(), kPageRecords));
    for_each_page(frames.size(), [&](std::size_t i) {
      frames[i] = encode_frame(
          {collection, encode_records(slice(records, i * kPageRecords, kPageRecords))});
    });
    for (const std::string& frame : frames) out_.write(frame);
    advance(records.keys.size());
  }

  void write_list(Collection collection) {
    Entries entries;
    const auto write = [&] {
      out_.write(encode_frame({collection, encode_entries(entries)}));
      advance(std::exchange(entries, {}).size());
    };
    visit_entries(generation_.pages(), generation_.record().collections[collection], {},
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

  const Generation& generation_;
  DumpWriter out_;
  const Observer& observer_;
  Progress progress_{"dumping", "records"};
};

void restore_page(const DumpFrame& frame, Commit& commit) {
  if (is_list(frame.collection)) {
    decode_entries(frame.page).for_each([&](auto entry) {
      commit.append(frame.collection, entry);
    });
    return;
  }
  Records records;
  records.resize(kPageRecords);
  records.resize(decode_records(frame.page, records.keys, records.values));
  if (std::ranges::adjacent_find(records.keys, std::greater_equal{}) != records.keys.end() ||
      std::ranges::count(records.keys, KeyRange{}.last) > 0) {
    fail(ErrorCode::damaged, "the keys of a page do not rise");
  }
  commit.put(static_cast<Table>(frame.collection), records.batch());
}

Info restore_frames(std::istream& in, const std::filesystem::path& target,
                    const Observer& observer) {
  DumpReader reader(in);
  StagedStore store(target);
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
}  // namespace sheaf::storage

namespace sheaf {

using namespace storage;

void dump(const std::filesystem::path& store, std::ostream& out, const Observer& observer) {
  Dumper(*Generation::open(store), out, observer).run();
}

Info restore(std::istream& in, const std::filesystem::path& target, const Observer& observer) {
  try {
    return restore_frames(in, target, observer);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::damaged) throw;
    fail(ErrorCode::bad_input, "the input is not a whole dump: {}. Export or copy it again",
         error.what());
  }
}

bool is_dump(std::string_view head) { return head.starts_with(kDumpMagic); }

}  // namespace sheaf
