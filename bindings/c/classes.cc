// The similarity, classes, learning and evaluation of sheaf/c/grammar.h.

#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

namespace {

template <class Row>
sheaf_similarities describe(Object<sheaf_similarities>& out, const std::vector<Row>& rows) {
  return {rows.size(), out.column<uint32_t>(rows, &Row::a), out.column<uint32_t>(rows, &Row::b),
          out.column<double>(rows, &Row::score)};
}

}  // namespace

sheaf_status sheaf_similar(sheaf_store* store, uint32_t word, const sheaf_vector_options* vectors,
                           int measure, uint32_t top, const double* threshold,
                           sheaf_similarities** similarities) {
  return give_result(similarities, [&](auto& out) {
    return describe(
        out, engine_of(store)->similar(similar_options(vectors, measure, word, top, threshold)));
  });
}

sheaf_status sheaf_dense_cosine(sheaf_store* store, const float* matrix, size_t rows,
                                size_t columns, uint32_t top, const float* threshold,
                                sheaf_similarities** similarities) {
  return give_result(similarities, [&](auto& out) {
    const size_t size = columns != 0 && rows > SIZE_MAX / columns ? SIZE_MAX : rows * columns;
    return describe(out, engine_of(store)->dense_cosine({array_of(matrix, size, "matrix"), columns},
                                                        dense_options(top, threshold)));
  });
}

sheaf_status sheaf_word_vectors(sheaf_store* store, const sheaf_dense_vector_options* options,
                                sheaf_dense_vectors** vectors) {
  return give_result(vectors, [&](Object<sheaf_dense_vectors>& out) {
    const DenseVectors& found = out.keep(engine_of(store)->word_vectors(from_c(options)));
    return sheaf_dense_vectors{
        found.words.size(),  out.column<uint32_t>(found.words, std::identity()),
        found.dimensions,    found.singular_values.data(),
        found.values.size(), found.values.data()};
  });
}

sheaf_status sheaf_cluster(sheaf_store* store, const sheaf_vector_options* vectors,
                           const sheaf_cluster_options* options, sheaf_cluster_report* report) {
  return give_report(report, [&] {
    ClusterOptions how = from_c(options);
    take(how.vectors, vectors, "vectors");
    return engine_of(store)->cluster(how);
  });
}

sheaf_status sheaf_set_memberships(sheaf_store* store, const uint32_t* words,
                                   const uint32_t* classes, const double* weights, size_t count) {
  return guarded([&] {
    auto all =
        from_columns<Membership>(ids_of(words, count, "words"), ids_of(classes, count, "classes"));
    for (size_t i = 0; weights != nullptr && i < count; ++i) all[i].weight = weights[i];
    engine_of(store)->set_memberships(all);
  });
}

sheaf_status sheaf_learn(sheaf_store* store, const char* const* paths, size_t count,
                         const sheaf_learn_options* options, sheaf_file_report* counted,
                         sheaf_file_report* parsed, sheaf_cluster_report* clustered) {
  return give_report(clustered, [&] {
    tagged(counted, "the report");
    tagged(parsed, "the report");
    const LearnReport done = engine_of(store)->learn(paths_of(paths, count), from_c(options));
    set_if_wanted(counted, to_c(done.counted));
    set_if_wanted(parsed, to_c(done.parsed));
    return done.clustered;
  });
}

sheaf_status sheaf_evaluate_treebank(sheaf_store* store, const char* const* paths, size_t count,
                                     const char* encoding, const sheaf_parse_options* options,
                                     sheaf_treebank_report* report) {
  return give_report(report, [&] {
    return evaluate_treebank(*engine_of(store), paths_of(paths, count),
                             treebank_options(options, encoding));
  });
}

sheaf_status sheaf_evaluate_similarity(sheaf_store* store, const char* const* paths, size_t count,
                                       const char* encoding, const sheaf_vector_options* vectors,
                                       int measure, sheaf_rating_report* report) {
  return sheaf_evaluate_word_vectors(store, paths, count, encoding, vectors, measure, 0, 0, report);
}

sheaf_status sheaf_evaluate_word_vectors(sheaf_store* store, const char* const* paths, size_t count,
                                         const char* encoding, const sheaf_vector_options* vectors,
                                         int measure, uint32_t dimensions, uint64_t seed,
                                         sheaf_rating_report* report) {
  return give_report(report, [&] {
    return evaluate_similarity(*engine_of(store), paths_of(paths, count),
                               rating_options(vectors, measure, encoding, dimensions, seed));
  });
}
