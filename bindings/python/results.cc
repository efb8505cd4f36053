#include "results.h"

namespace sheaf::python {
namespace {

constexpr const char* kRecords = "sheaf.records";

// The fields are in the order of the Python class.
template <class... Fields>
nb::object make(const char* name, Fields&&... fields) {
  return from_module(kRecords, name)(to_python(std::forward<Fields>(fields))...);
}

}  // namespace

nb::object to_python(WordId id) { return nb::cast(index_of(id)); }
nb::object to_python(const Bytes& value) {
  return nb::bytes(value.bytes.data(), value.bytes.size());
}

nb::object to_python(const std::filesystem::path& path) {
  return from_module("os", "fsdecode")(to_python(Bytes{path.native()}));
}

nb::object to_python(shards::Survey survey) {
  return nb::make_tuple(to_python(std::move(survey.digests)), survey.bytes,
                        to_python(std::move(survey.cuts)));
}

nb::object to_python(SparseRows rows) {
  return nb::make_tuple(to_python(std::move(rows.values)), to_python(std::move(rows.columns)),
                        to_python(std::move(rows.starts)));
}

nb::object to_python(Parses parses) {
  return make("Parses", std::move(parses.links), std::move(parses.counts), parses.split_sentences,
              std::move(parses.heads));
}

nb::object to_python(DenseVectors vectors) {
  return nb::make_tuple(to_python(std::move(vectors.values)), to_python(std::move(vectors.words)),
                        to_python(std::move(vectors.singular_values)));
}

nb::object to_python(const Word& word) {
  return make("Word", word.text, word.is_class, word.count, word.left_sum, word.right_sum);
}

nb::object to_python(const Connector& connector) {
  return make("Connector", connector.word, kSideNames[std::size_t(connector.side)]);
}

nb::object to_python(const Disjunct& disjunct) {
  return from_module(kRecords, "Disjunct")(nb::tuple(to_python(disjunct.connectors)),
                                           disjunct.hash);
}

nb::object to_python(const Histogram& histogram) {
  return make("Histogram", histogram.bins, histogram.below, histogram.above, histogram.without_mi);
}

nb::object to_python(const std::map<std::string, std::uint64_t>& counts) {
  nb::dict dict;
  for (const auto& [name, count] : counts) dict[printable(name)] = count;
  return dict;
}

// As keywords, without the rules that are not fixed.
nb::object to_python(Rules rules) {
  nb::dict keywords;
  for_each_field(rules, [&](const auto& rule, const Field& field) {
    if (rule) keywords[nb::cast(field.keyword)] = to_python(*rule);
  });
  return keywords;
}

}  // namespace sheaf::python
