#include "results.h"

namespace sheaf::python {
namespace {

constexpr const char* kRecords = "sheaf.records";
constexpr const char* kReports = "sheaf.reports";

// The fields are in the order of the Python class.
template <class... Fields>
nb::object make(const char* module, const char* name, Fields&&... fields) {
  return from_module(module, name)(to_python(std::forward<Fields>(fields))...);
}

}  // namespace

nb::object to_python(WordId id) { return nb::cast(index_of(id)); }
nb::object to_python(Case letter_case) { return nb::cast(kCaseNames[std::size_t(letter_case)]); }
nb::object to_python(Weight weight) { return nb::cast(kWeightNames[std::size_t(weight)]); }
nb::object to_python(const Bytes& value) {
  return nb::bytes(value.bytes.data(), value.bytes.size());
}

nb::object to_python(SparseRows rows) {
  return nb::make_tuple(to_python(std::move(rows.values)), to_python(std::move(rows.columns)),
                        to_python(std::move(rows.starts)));
}

nb::object to_python(Parses parses) {
  return make(kRecords, "Parses", std::move(parses.links), std::move(parses.counts),
              parses.split_sentences);
}

nb::object to_python(const Word& word) {
  return make(kRecords, "Word", word.text, word.is_class, word.count, word.left_sum,
              word.right_sum);
}

nb::object to_python(const Connector& connector) {
  return make(kRecords, "Connector", connector.word, kSideNames[std::size_t(connector.side)]);
}

nb::object to_python(const Disjunct& disjunct) {
  return from_module(kRecords, "Disjunct")(nb::tuple(to_python(disjunct.connectors)),
                                           disjunct.hash);
}

nb::object to_python(const Info& info) {
  nb::dict rules;
  const auto put = [&](const char* name, const auto& rule) {
    if (rule) rules[name] = to_python(*rule);
  };
  put("case", info.rules.letter_case);
  put("wall", info.rules.wall);
  put("window", info.rules.window);
  put("weight", info.rules.weight);
  put("unordered", info.rules.unordered);
  return from_module(kRecords, "Info")(
      info.words, info.vocabulary, info.pairs, info.observations, info.sections, info.disjuncts,
      info.section_total, info.classes, info.substitutions, info.generation, info.mi_stale,
      info.sections_stale, info.classes_stale, info.format_version, rules);
}

nb::object to_python(const DeviceInfo& device) {
  return make(kRecords, "DeviceInfo", device.platform, device.name, device.driver, device.is_gpu,
              device.compute_units, device.memory, device.unusable);
}

nb::object to_python(const ProfileStep& step) {
  return make(kRecords, "ProfileStep", step.name, step.seconds, step.calls, step.bytes);
}

nb::object to_python(const Histogram& histogram) {
  return make(kRecords, "Histogram", histogram.bins, histogram.below, histogram.above,
              histogram.without_mi);
}

nb::object to_python(const FileReport& report) {
  return make(kReports, "FileReport", report.inputs, report.skipped, report.sentences,
              report.tokens, report.split_sentences);
}

nb::object to_python(const TrimReport& report) {
  return make(kReports, "TrimReport", report.removed, report.kept);
}

nb::object to_python(const ClusterReport& report) {
  return make(kReports, "ClusterReport", report.words, report.classes, report.iterations);
}

nb::object to_python(const SubstitutionCounts& counts) {
  return make(kReports, "SubstitutionCounts", counts.changed, counts.merged, counts.eliminated);
}

nb::object to_python(const SubstitutionReport& report) {
  return make(kReports, "SubstitutionReport", report.words, report.pairs, report.sections,
              report.eliminated_count);
}

nb::object to_python(const LearnReport& report) {
  return make(kReports, "LearnReport", report.counted, report.parsed, report.clustered);
}

nb::object to_python(const AttachmentScores& scores) {
  return make(kReports, "AttachmentScores", scores.links, scores.parsed, scores.precision,
              scores.chain, scores.random);
}

nb::object to_python(const ClassScores& scores) {
  return make(kReports, "ClassScores", scores.tokens, scores.covered, scores.classes,
              scores.many_to_one, scores.v_measure);
}

nb::object to_python(const TreebankReport& report) {
  return make(kReports, "TreebankReport", report.sentences, report.attachment, report.classes);
}

nb::object to_python(const RatingReport& report) {
  return make(kReports, "RatingReport", report.pairs, report.covered, report.spearman);
}

nb::object to_python(const VerifyReport& report) {
  return make(kReports, "VerifyReport", report.info, report.pages, report.bytes);
}

nb::object to_python(const formats::Report& report) {
  nb::dict skipped;
  for (const auto& [reason, count] : report.skipped) skipped[printable(reason)] = count;
  return from_module(kReports, "FormatReport")(report.words, report.pairs, report.sections,
                                               report.memberships, skipped);
}

}  // namespace sheaf::python
