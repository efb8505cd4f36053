/* Part of sheaf/sheaf.h: parses, sections, similarity, classes and evaluation. */
#pragma once

#include "sheaf/c/pairs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Parses */

/* The links of some sentences laid end to end, with the number of links in each sentence. */
typedef struct sheaf_links {
  size_t count;
  const uint32_t* left;
  const uint32_t* right;
  size_t sentence_count;
  const uint32_t* counts;
} sheaf_links;

/* `split_sentences` may be null. */
SHEAF_API sheaf_status sheaf_parse(sheaf_store* store, const sheaf_sentences* sentences,
                                   const sheaf_parse_options* options, sheaf_links** links,
                                   uint64_t* split_sentences);

#define SHEAF_NO_HEAD UINT32_MAX

/* For each token, its head's position in the sentence, or SHEAF_NO_HEAD for a root. There are none
 * unless the method is projective. */
SHEAF_API sheaf_status sheaf_parse_heads(sheaf_store* store, const sheaf_sentences* sentences,
                                         const sheaf_parse_options* options, sheaf_ids** heads);

/* `scores` has `length` rows of `length` values. */
SHEAF_API sheaf_status sheaf_parse_scores(sheaf_store* store, const double* scores, uint32_t length,
                                          int method, sheaf_links** links);

/* Gets one sentence, valid during the visit alone. Return nonzero to stop with SHEAF_CANCELLED. */
typedef int (*sheaf_parse_visitor)(void* context, const sheaf_tokens* tokens,
                                   const sheaf_links* links);

SHEAF_API sheaf_status sheaf_parse_files(sheaf_store* store, const char* const* paths, size_t count,
                                         const sheaf_text_options* text,
                                         const sheaf_parse_options* options,
                                         sheaf_parse_visitor visit, void* context,
                                         sheaf_file_report* report);

/* Sections */

SHEAF_API sheaf_status sheaf_count_linked_sections(sheaf_store* store,
                                                   const sheaf_sentences* sentences,
                                                   const sheaf_links* links,
                                                   const sheaf_count_options* options);

/* What the files hold: text to parse, or parses that are taken as they are. */
enum { SHEAF_INPUT_TEXT, SHEAF_INPUT_ULL, SHEAF_INPUT_CONLLU };

SHEAF_API sheaf_status sheaf_count_sections_in_files(sheaf_store* store, const char* const* paths,
                                                     size_t count, int input, int replace,
                                                     const sheaf_text_options* text,
                                                     const sheaf_parse_options* options,
                                                     sheaf_file_report* report);

enum { SHEAF_SIDE_LEFT, SHEAF_SIDE_RIGHT };

/* The connectors of some disjuncts laid end to end. One of length 0 is opaque, and its hash
 * identifies it. Any other has the hash 0, and `hashes` may be null if all do. */
typedef struct sheaf_disjuncts {
  size_t connector_count;
  const uint32_t* words;
  const uint8_t* sides;
  size_t count;
  const uint32_t* lengths;
  const uint64_t* hashes;
} sheaf_disjuncts;

SHEAF_API sheaf_status sheaf_intern_disjuncts(sheaf_store* store, const sheaf_disjuncts* disjuncts,
                                              uint32_t* ids);
SHEAF_API sheaf_status sheaf_find_disjuncts(const sheaf_store* store,
                                            const sheaf_disjuncts* disjuncts, uint32_t* ids);
SHEAF_API sheaf_status sheaf_get_disjuncts(const sheaf_store* store, const uint32_t* ids,
                                           size_t count, sheaf_disjuncts** disjuncts);

/* As sheaf_scan_pairs. */
SHEAF_API sheaf_status sheaf_scan_sections(const sheaf_store* store, uint32_t first, uint32_t last,
                                           sheaf_sections** sections);

/* Similarity. `threshold` may be null, and `top` 0 for its default. */

typedef struct sheaf_similarities {
  size_t count;
  const uint32_t* a;
  const uint32_t* b;
  const double* scores;
} sheaf_similarities;

/* With SHEAF_NO_WORD, over all words. */
SHEAF_API sheaf_status sheaf_similar(sheaf_store* store, uint32_t word,
                                     const sheaf_vector_options* vectors, int measure, uint32_t top,
                                     const double* threshold, sheaf_similarities** similarities);
SHEAF_API sheaf_status sheaf_dense_cosine(sheaf_store* store, const float* matrix, size_t rows,
                                          size_t columns, uint32_t top, const float* threshold,
                                          sheaf_similarities** similarities);

/* A row of `dimensions` values for each word, the commonest word first. */
typedef struct sheaf_dense_vectors {
  size_t count;
  const uint32_t* words;
  size_t dimensions;
  const double* singular_values;
  size_t value_count; /* count * dimensions */
  const float* values;
} sheaf_dense_vectors;

SHEAF_API sheaf_status sheaf_word_vectors(sheaf_store* store,
                                          const sheaf_dense_vector_options* options,
                                          sheaf_dense_vectors** vectors);

/* Classes */

/* `vectors`, unless it is null, takes the place of the options' own. */
SHEAF_API sheaf_status sheaf_cluster(sheaf_store* store, const sheaf_vector_options* vectors,
                                     const sheaf_cluster_options* options,
                                     sheaf_cluster_report* report);

/* With null `weights`, each is 1. */
SHEAF_API sheaf_status sheaf_set_memberships(sheaf_store* store, const uint32_t* words,
                                             const uint32_t* classes, const double* weights,
                                             size_t count);

/* The whole loop */

SHEAF_API sheaf_status sheaf_learn(sheaf_store* store, const char* const* paths, size_t count,
                                   const sheaf_learn_options* options, sheaf_file_report* counted,
                                   sheaf_file_report* parsed, sheaf_cluster_report* clustered);

/* Evaluation, as in sheaf/evaluate.h. */

/* `encoding` may be null. */
SHEAF_API sheaf_status sheaf_evaluate_treebank(sheaf_store* store, const char* const* paths,
                                               size_t count, const char* encoding,
                                               const sheaf_parse_options* options,
                                               sheaf_treebank_report* report);
SHEAF_API sheaf_status sheaf_evaluate_similarity(sheaf_store* store, const char* const* paths,
                                                 size_t count, const char* encoding,
                                                 const sheaf_vector_options* vectors, int measure,
                                                 sheaf_rating_report* report);

/* The same, but of dense word vectors unless `dimensions` is 0. */
SHEAF_API sheaf_status sheaf_evaluate_word_vectors(sheaf_store* store, const char* const* paths,
                                                   size_t count, const char* encoding,
                                                   const sheaf_vector_options* vectors, int measure,
                                                   uint32_t dimensions, uint64_t seed,
                                                   sheaf_rating_report* report);

#ifdef __cplusplus
}
#endif
