/* Part of sheaf/sheaf.h: counting, pairs and their mutual information (MI). */
#pragma once

#include "sheaf/c/store.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Text */

SHEAF_API sheaf_status sheaf_count_text(sheaf_store* store, const char* text, size_t bytes,
                                        const sheaf_text_options* options,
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

/* Fills `counts`, and `mi` unless it is null: 0 for a pair that is absent, NaN for no MI. */
SHEAF_API sheaf_status sheaf_get_pairs(const sheaf_store* store, const uint32_t* left,
                                       const uint32_t* right, size_t count, double* counts,
                                       double* mi);

/* In key order, the pairs whose left word is from `first` up to but excluding `last`. All of them
 * are 0 to SHEAF_NO_WORD; smaller ranges bound the memory. */
SHEAF_API sheaf_status sheaf_scan_pairs(const sheaf_store* store, uint32_t first, uint32_t last,
                                        sheaf_pairs** pairs);

/* The same for the ordered pairs at distance 1, of a store that keeps them. They have no MI. */
SHEAF_API sheaf_status sheaf_scan_adjacent_pairs(const sheaf_store* store, uint32_t first,
                                                 uint32_t last, sheaf_pairs** pairs);

/* MI */

SHEAF_API sheaf_status sheaf_mi_of(sheaf_store* store, const double* counts,
                                   const double* left_sums, const double* right_sums, size_t count,
                                   double total, double* mi);

typedef struct sheaf_histogram {
  size_t count;
  const uint64_t* bins;
  uint64_t below;
  uint64_t above;
  uint64_t without_mi;
} sheaf_histogram;

SHEAF_API sheaf_status sheaf_mi_histogram(sheaf_store* store, double low, double high,
                                          uint32_t bins, sheaf_histogram** histogram);

#ifdef __cplusplus
}
#endif
