#include "storage/runs/page_reader.h"

#include "base/fail.h"
#include "base/pieces.h"
#include "storage/codec/commit_codec.h"
#include "storage/codec/page_codec.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kListPagesPerWave = 256;

[[noreturn]] void fail_at(const Folder& folder, const Run& run, const PageRef& page,
                          std::string_view fault) {
  folder.fail_damaged(fmt::format("page {} of run {}, which holds {}, {}", page.number, run.id,
                                  kCollections[run.collection].name, fault));
}

}  // namespace

std::string PageReader::read(const Run& run, const PageRef& page) const {
  std::optional<std::string> bytes = find(run.place(), page.number);
  if (!bytes) fail_at(folder_, run, page, "is missing");
  if (checksum_of(*bytes) != page.checksum) fail_at(folder_, run, page, "fails its checksum");
  return std::move(*bytes);
}

std::vector<PageRef> PageReader::read_index(const Run& run, const PageRef& page) const {
  return decode_index(read(run, page));
}

Entries PageReader::read_entries(const Run& run, const PageRef& page) const {
  Entries entries = decode_entries(read(run, page));
  if (entries.size() != page.records) fail_at(folder_, run, page, "contradicts its index");
  return entries;
}

void PageReader::read_records(const Run& run, const PageRef& page, Records& into,
                              std::size_t at) const {
  const auto keys = std::span(into.keys).subspan(at, page.records);
  const auto values = std::span(into.values).subspan(at, page.records);
  if (decode_records(read(run, page), keys, values) != page.records || keys.front() != page.first ||
      keys.back() != page.last) {
    fail_at(folder_, run, page, "contradicts its index");
  }
}

void visit_entries(const PageReader& pages, std::span<const Run> runs, KeyRange range,
                   const std::function<void(std::string_view)>& visit) {
  visit_entry_pages(pages, runs, range,
                    [&](const Entries& page, std::size_t first, std::size_t last) {
                      std::size_t index = 0;
                      page.for_each([&](std::string_view entry) {
                        if (index >= first && index < last) visit(entry);
                        ++index;
                      });
                    });
}

void visit_entry_pages(
    const PageReader& pages, std::span<const Run> runs, KeyRange range,
    const std::function<void(const Entries& page, std::size_t first, std::size_t last)>& visit) {
  for (const Run& run : runs) {
    for (PageCursor cursor(pages, run, range); !cursor.done();) {
      std::vector<PageRef> wave;
      for (; !cursor.done() && wave.size() < kListPagesPerWave; cursor.advance()) {
        wave.push_back(cursor.page());
      }
      std::vector<Entries> entries(wave.size());
      for_each_page(wave.size(),
                    [&](std::size_t i) { entries[i] = pages.read_entries(run, wave[i]); });
      for (std::size_t i = 0; i < wave.size(); ++i) {
        const Key start = wave[i].first;
        visit(entries[i], std::max(range.first, start) - start,
              std::min<Key>(range.last - start, entries[i].size()));
      }
    }
  }
}

PageCursor::PageCursor(const PageReader& pages, const Run& run, KeyRange range)
    : pages_(&pages), run_(&run), range_(range) {
  push(run.root);
  descend();
}

void PageCursor::advance() {
  ahead_.pop_back();
  descend();
}

void PageCursor::push(const PageRef& page) {
  if (page.last >= range_.first && page.first < range_.last) ahead_.push_back(page);
}

void PageCursor::descend() {
  while (!done() && page().height > 0) {
    const std::vector<PageRef> children = pages_->read_index(*run_, page());
    ahead_.pop_back();
    for (auto child = children.rbegin(); child != children.rend(); ++child) push(*child);
  }
}

}  // namespace sheaf::storage
