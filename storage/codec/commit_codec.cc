#include "storage/codec/commit_codec.h"

#include <xxhash.h>

#include <utility>

#include "storage/codec/message.h"
#include "storage/store.capnp.h"

namespace sheaf::storage {
namespace {

void write_ref(const PageRef& ref, schema::PageRef::Builder out) {
  out.setNumber(ref.number);
  out.setHeight(ref.height);
  out.setFirst(ref.first);
  out.setLast(ref.last);
  out.setRecords(ref.records);
  out.setChecksum(ref.checksum);
}

PageRef read_ref(schema::PageRef::Reader in) {
  return {in.getNumber(), in.getHeight(),  in.getFirst(),
          in.getLast(),   in.getRecords(), in.getChecksum()};
}

void write_run(const Run& run, schema::Run::Builder out) {
  out.setId(run.id);
  out.setCollection(run.collection);
  out.setFiled(run.filed);
  out.setBytes(run.bytes);
  out.setErased(run.erased);
  write_ref(run.root, out.initRoot());
}

Run read_run(schema::Run::Reader in) {
  require_well_formed(in.getCollection() < kCollections.size());
  return {in.getId(),    in.getCollection(), in.getFiled(),
          in.getBytes(), in.getErased(),     read_ref(in.getRoot())};
}

template <class T>
std::uint32_t code_of(const std::optional<T>& rule) {
  return rule ? static_cast<std::uint32_t>(*rule) + 1 : 0;
}

template <class T>
std::optional<T> rule_of(std::uint32_t code, T least, T most) {
  if (code == 0) return std::nullopt;
  require_well_formed(code >= code_of<T>(least) && code <= code_of<T>(most));
  return static_cast<T>(code - 1);
}

void write_summary(const Summary& summary, schema::Summary::Builder out) {
  const Info& info = summary.info;
  out.setFormatVersion(info.format_version);
  out.setGeneration(info.generation);
  out.setWords(info.words);
  out.setVocabulary(info.vocabulary);
  out.setPairs(info.pairs);
  out.setObservations(info.observations);
  out.setAdjacentPairs(info.adjacent_pairs);
  out.setSections(info.sections);
  out.setDisjuncts(info.disjuncts);
  out.setSectionTotal(info.section_total);
  out.setClasses(info.classes);
  out.setSubstitutions(info.substitutions);
  out.setMiStale(info.mi_stale);
  out.setSectionsStale(info.sections_stale);
  out.setClassesStale(info.classes_stale);
  out.setHasDirtyPairs(summary.has_dirty_pairs);
  out.setBasisTotal(summary.basis_total);
  out.setJob(as_data(summary.job));
  out.setLetterCase(code_of(info.rules.letter_case));
  out.setWall(code_of(info.rules.wall));
  out.setWindow(code_of(info.rules.window));
  out.setWeight(code_of(info.rules.weight));
  out.setUnordered(code_of(info.rules.unordered));
  out.setAdjacent(code_of(info.rules.adjacent));
}

Summary read_summary(schema::Summary::Reader in) {
  require_readable_format("the checkpoint", in.getFormatVersion());
  require_well_formed(in.getGeneration() <= INT64_MAX);
  Rules rules{.letter_case = rule_of(in.getLetterCase(), Case::lower, Case::keep),
              .wall = rule_of(in.getWall(), false, true),
              .window = rule_of(in.getWindow(), 1U, kMaxWindow),
              .weight = rule_of(in.getWeight(), Weight::flat, Weight::distance),
              .unordered = rule_of(in.getUnordered(), false, true),
              .adjacent = rule_of(in.getAdjacent(), false, true)};
  // What format 1 has counted, it has counted without adjacent pairs.
  if (in.getFormatVersion() == 1 && (in.getPairs() > 0 || rules.weight)) rules.adjacent = false;
  return {.info = {.words = in.getWords(),
                   .vocabulary = in.getVocabulary(),
                   .pairs = in.getPairs(),
                   .observations = in.getObservations(),
                   .adjacent_pairs = in.getAdjacentPairs(),
                   .sections = in.getSections(),
                   .disjuncts = in.getDisjuncts(),
                   .section_total = in.getSectionTotal(),
                   .classes = in.getClasses(),
                   .substitutions = in.getSubstitutions(),
                   .generation = in.getGeneration(),
                   .mi_stale = in.getMiStale(),
                   .sections_stale = in.getSectionsStale(),
                   .classes_stale = in.getClassesStale(),
                   .format_version = in.getFormatVersion(),
                   .rules = rules},
          .has_dirty_pairs = in.getHasDirtyPairs(),
          .job = std::string(as_view(in.getJob())),
          .basis_total = in.getBasisTotal()};
}

std::string seal_for(std::string_view message) {
  const std::uint64_t checksum = checksum_of(message);
  return {reinterpret_cast<const char*>(&checksum), sizeof checksum};
}

}  // namespace

std::uint64_t checksum_of(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

void require_readable_format(std::string_view what, std::uint64_t format) {
  if (format > kFormatVersion) {
    fail(ErrorCode::newer_format,
         "{} has format {}, and this release reads up to format {}: upgrade SheafDB", what, format,
         kFormatVersion);
  }
}

std::string encode_index(std::span<const PageRef> pages) {
  return write_message<schema::IndexPage>([&](schema::IndexPage::Builder out) {
    auto refs = out.initPages(pages.size());
    for (unsigned i = 0; i < pages.size(); ++i) write_ref(pages[i], refs[i]);
  });
}

std::vector<PageRef> decode_index(const std::string& page) {
  return read_message<schema::IndexPage>(page, [](schema::IndexPage::Reader in) {
    std::vector<PageRef> pages;
    for (const auto ref : in.getPages()) pages.push_back(read_ref(ref));
    return pages;
  });
}

std::string encode_commit(const CommitRecord& record) {
  const auto message = write_message<schema::CommitRecord>([&](schema::CommitRecord::Builder out) {
    out.setIdentity(record.identity);
    write_summary(record.summary, out.initSummary());
    out.setNextRun(record.next_run);
    unsigned count = 0;
    record.for_each_run([&](const Run&) { ++count; });
    auto runs = out.initRuns(std::exchange(count, 0));
    record.for_each_run([&](const Run& run) { write_run(run, runs[count++]); });
  });
  return message + seal_for(message);
}

CommitRecord decode_commit(const std::string& bytes) {
  const std::size_t length = bytes.size() - std::min(bytes.size(), sizeof(std::uint64_t));
  if (bytes.substr(length) != seal_for({bytes.data(), length})) {
    fail(ErrorCode::damaged, "a commit record fails its checksum");
  }
  return read_message<schema::CommitRecord>(bytes, [](schema::CommitRecord::Reader in) {
    CommitRecord record{in.getIdentity(), read_summary(in.getSummary()), in.getNextRun()};
    for (const auto listed : in.getRuns()) {
      const Run run = read_run(listed);
      record.collections[run.collection].push_back(run);
    }
    return record;
  });
}

std::string encode_frame(const DumpFrame& frame) {
  return write_message<schema::DumpFrame>([&](schema::DumpFrame::Builder out) {
    if (frame.end) return write_summary(*frame.end, out.initEnd());
    auto page = out.initPage();
    page.setCollection(frame.collection);
    page.setBytes(as_data(frame.page));
  });
}

DumpFrame decode_frame(const std::string& bytes) {
  return read_message<schema::DumpFrame>(bytes, [](schema::DumpFrame::Reader in) {
    if (in.isEnd()) return DumpFrame{.end = read_summary(in.getEnd())};
    require_well_formed(in.isPage() && in.getPage().getCollection() < kCollections.size());
    return DumpFrame{in.getPage().getCollection(), std::string(as_view(in.getPage().getBytes()))};
  });
}

}  // namespace sheaf::storage
