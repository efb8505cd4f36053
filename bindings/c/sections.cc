// The parses and sections of sheaf/c/grammar.h.

#include <numeric>

#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

namespace {

sheaf_links describe(Object<sheaf_links>& out, std::span<const Link> links,
                     std::vector<uint32_t> counts) {
  const auto& kept = out.keep(std::move(counts));
  return {links.size(), out.column<uint32_t>(links, &Link::left),
          out.column<uint32_t>(links, &Link::right), kept.size(), kept.data()};
}

sheaf_links describe_sentence(Object<sheaf_links>& out, std::span<const Link> links) {
  return describe(out, links, {static_cast<uint32_t>(links.size())});
}

std::vector<Disjunct> disjuncts_of(const sheaf_disjuncts* disjuncts) {
  const sheaf_disjuncts& given = required(disjuncts, "disjuncts");
  const auto words = ids_of(given.words, given.connector_count, "words");
  const auto sides = array_of(given.sides, given.connector_count, "sides");
  const auto lengths = array_of(given.lengths, given.count, "lengths");
  if (std::accumulate(lengths.begin(), lengths.end(), size_t{0}) != words.size()) {
    refuse("the disjuncts' lengths", "do not add up to the number of connectors");
  }
  std::vector<Disjunct> converted(lengths.size());
  for (size_t i = 0, next = 0; i < lengths.size(); ++i) {
    if (lengths[i] == 0 || given.hashes) converted[i].hash = (&required(given.hashes, "hashes"))[i];
    for (const size_t end = next + lengths[i]; next < end; ++next) {
      converted[i].connectors.push_back({words[next], Side{sides[next]}});
    }
  }
  return converted;
}

}  // namespace

sheaf_status sheaf_parse(sheaf_store* store, const sheaf_sentences* sentences,
                         const sheaf_parse_options* options, sheaf_links** links,
                         uint64_t* split_sentences) {
  return give_result(links, [&](auto& out) {
    Parses parses = engine_of(store)->parse(sentences_of(sentences), from_c(options));
    set_if_wanted(split_sentences, parses.split_sentences);
    return describe(out, parses.links, std::move(parses.counts));
  });
}

sheaf_status sheaf_parse_heads(sheaf_store* store, const sheaf_sentences* sentences,
                               const sheaf_parse_options* options, sheaf_ids** heads) {
  return give_rows(heads, [&] {
    return engine_of(store)->parse(sentences_of(sentences), from_c(options)).heads;
  });
}

sheaf_status sheaf_parse_scores(sheaf_store* store, const double* scores, uint32_t length,
                                int method, sheaf_links** links) {
  return give_result(links, [&](auto& out) {
    const auto matrix = array_of(scores, size_t{length} * length, "scores");
    ParseMethod parser{};
    take(parser, method, "method");
    return describe_sentence(out, engine_of(store)->parse_scores(matrix, length, parser));
  });
}

sheaf_status sheaf_parse_files(sheaf_store* store, const char* const* paths, size_t count,
                               const sheaf_text_options* text, const sheaf_parse_options* options,
                               sheaf_parse_visitor visit, void* context,
                               sheaf_file_report* report) {
  const auto visit_in_c = [&](std::span<const std::string_view> words,
                              std::span<const Link> links) {
    Object<sheaf_links> out;
    const std::vector<std::string> texts(words.begin(), words.end());
    const auto length = static_cast<uint32_t>(texts.size());
    const sheaf_tokens tokens{length, out.column<const char*>(texts, std::identity()), 1, &length};
    out.value() = describe_sentence(out, links);
    stop_if(visit(context, &tokens, &out.value()));
  };
  return give_report(report, [&] {
    required(visit, "visit");
    return engine_of(store)->parse_files(paths_of(paths, count), from_c(text).text, from_c(options),
                                         visit_in_c);
  });
}

sheaf_status sheaf_count_linked_sections(sheaf_store* store, const sheaf_sentences* sentences,
                                         const sheaf_links* links,
                                         const sheaf_count_options* options) {
  return guarded([&] {
    const sheaf_links& given = required(links, "links");
    const auto joined = from_columns<Link>(array_of(given.left, given.count, "left"),
                                           array_of(given.right, given.count, "right"));
    engine_of(store)->count_linked_sections(
        sentences_of(sentences), {joined, array_of(given.counts, given.sentence_count, "counts")},
        from_c(options));
  });
}

sheaf_status sheaf_count_sections_in_files(sheaf_store* store, const char* const* paths,
                                           size_t count, int input, int replace,
                                           const sheaf_text_options* text,
                                           const sheaf_parse_options* options,
                                           sheaf_file_report* report) {
  return give_report(report, [&] {
    const int parsed = enum_of(input, SHEAF_INPUT_CONLLU, "input") - SHEAF_INPUT_ULL;
    const auto how = section_file_options(text, options, parsed, replace);
    return engine_of(store)->count_sections_in_files(paths_of(paths, count), how);
  });
}

sheaf_status sheaf_intern_disjuncts(sheaf_store* store, const sheaf_disjuncts* disjuncts,
                                    uint32_t* ids) {
  const auto work = [&] { return engine_of(store)->intern_disjuncts(disjuncts_of(disjuncts)); };
  return guarded([&] { fill_array(ids, disjuncts ? disjuncts->count : 0, "ids", work); });
}

sheaf_status sheaf_find_disjuncts(const sheaf_store* store, const sheaf_disjuncts* disjuncts,
                                  uint32_t* ids) {
  const auto work = [&] { return view_of(store)->find_disjuncts(disjuncts_of(disjuncts)); };
  return guarded([&] { fill_array(ids, disjuncts ? disjuncts->count : 0, "ids", work); });
}

sheaf_status sheaf_get_disjuncts(const sheaf_store* store, const uint32_t* ids, size_t count,
                                 sheaf_disjuncts** disjuncts) {
  return give_result(disjuncts, [&](Object<sheaf_disjuncts>& out) {
    const auto found = view_of(store)->disjuncts(ids_of<DisjunctId>(ids, count, "ids"));
    std::vector<Connector> connectors;
    for (const Disjunct& disjunct : found) {
      connectors.insert(connectors.end(), disjunct.connectors.begin(), disjunct.connectors.end());
    }
    return sheaf_disjuncts{
        connectors.size(),
        out.column<uint32_t>(connectors, &Connector::word),
        out.column<uint8_t>(connectors, &Connector::side),
        found.size(),
        out.column<uint32_t>(found, [](const Disjunct& each) { return each.connectors.size(); }),
        out.column<uint64_t>(found, &Disjunct::hash)};
  });
}

sheaf_status sheaf_scan_sections(const sheaf_store* store, uint32_t first, uint32_t last,
                                 sheaf_sections** sections) {
  return give_scanned(sections, store, &View::scan_sections, first, last);
}
