/* Part of sheaf/sheaf.h: counting, pairs and their mutual information (MI). */
#pragma once

#include "sheaf/c/store.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sentences laid end to end. The lengths add up to `token_count`. */
typedef struct sheaf_sentences {
  size_t token_count;
  const uint32_t* tokens;
  size_t count;
  const uint32_t* lengths;
} sheaf_sentences;

/* SHEAF_NO_WORD is a gap. */
SHEAF_API sheaf_status sheaf_count(sheaf_store* store, const sheaf_sentences* sentences,
                                   const sheaf_count_options* options);

/* Text */

SHEAF_API sheaf_status sheaf_count_text(sheaf_store* store, const char* text, size_t bytes,
                                        const sheaf_text_options* options,
                                        sheaf_file_report* report);
SHEAF_API sheaf_status sheaf_count_files(sheaf_store* store, const char* const* paths, size_t count,
                                         const sheaf_text_options* options, int mi_pass,
                                         sheaf_file_report* report);

/* The same layout as sheaf_sentences, with texts for ids. */
typedef struct sheaf_tokens {
  size_t token_count;
  const char* const* tokens;
  size_t count;
  const uint32_t* lengths;
} sheaf_tokens;

/* The sentences as counting would see them under `rules`, or else under the options' own. */
SHEAF_API sheaf_status sheaf_tokenize(const char* text, size_t bytes,
                                      const sheaf_text_options* options, const sheaf_rules* rules,
                                      sheaf_tokens** tokens);

/* Keys and values */

/* `mi` may be null. Otherwise each pair keeps its value, or has none if that is NaN. */
SHEAF_API sheaf_status sheaf_add_pairs(sheaf_store* store, const uint32_t* left,
                                       const uint32_t* right, const double* counts,
                                       const double* mi, size_t count);
SHEAF_API sheaf_status sheaf_set_pairs(sheaf_store* store, const uint32_t* left,
                                       const uint32_t* right, const double* counts, size_t count);
SHEAF_API sheaf_status sheaf_erase_pairs(sheaf_store* store, const uint32_t* left,
                                         const uint32_t* right, size_t count);

/* Fills `counts`, and `mi` unless it is null: 0 for a pair that is absent, NaN for no MI. */
SHEAF_API sheaf_status sheaf_get_pairs(const sheaf_store* store, const uint32_t* left,
                                       const uint32_t* right, size_t count, double* counts,
                                       double* mi);

typedef struct sheaf_pairs {
  size_t count;
  const uint32_t* left;
  const uint32_t* right;
  const double* counts;
  const double* mi;
} sheaf_pairs;

/* In key order, the pairs whose left word is from `first` up to but excluding `last`. All of them
 * are 0 to SHEAF_NO_WORD; smaller ranges bound the memory. */
SHEAF_API sheaf_status sheaf_scan_pairs(const sheaf_store* store, uint32_t first, uint32_t last,
                                        sheaf_pairs** pairs);

/* The same for the ordered pairs at distance 1, of a store that keeps them. They have no MI. */
SHEAF_API sheaf_status sheaf_scan_adjacent_pairs(const sheaf_store* store, uint32_t first,
                                                 uint32_t last, sheaf_pairs** pairs);

/* With SHEAF_NO_WORD, over all words. */
SHEAF_API sheaf_status sheaf_strongest_pairs(const sheaf_store* store, uint32_t word, size_t top,
                                             double min_count, sheaf_pairs** pairs);

/* MI */

/* `computed` may be null. */
SHEAF_API sheaf_status sheaf_compute_mi(sheaf_store* store, int mi_pass, uint64_t* computed);
SHEAF_API sheaf_status sheaf_mi_of(sheaf_store* store, const double* counts,
                                   const double* left_sums, const double* right_sums, size_t count,
                                   double total, double* mi);

/* With a null `mi_above`, MI is not looked at. */
SHEAF_API sheaf_status sheaf_count_pairs(sheaf_store* store, const double* mi_above,
                                         double min_count, uint64_t* count);
SHEAF_API sheaf_status sheaf_filter_pairs(sheaf_store* store, const double* mi_above,
                                          double min_count, sheaf_pairs** pairs);

typedef struct sheaf_histogram {
  size_t count;
  const uint64_t* bins;
  uint64_t below;
  uint64_t above;
  uint64_t without_mi;
} sheaf_histogram;

SHEAF_API sheaf_status sheaf_mi_histogram(sheaf_store* store, double low, double high,
                                          uint32_t bins, sheaf_histogram** histogram);

/* `removed` may be null. */
SHEAF_API sheaf_status sheaf_trim_pairs(sheaf_store* store, double min_count, double min_word_count,
                                        uint64_t* removed);

#ifdef __cplusplus
}
#endif
