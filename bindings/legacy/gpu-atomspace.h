/* The interface of libgpu-atomspace.so, for learners that were written against it. New code should
 * use sheaf/sheaf.h.
 *
 * There is one unordered store for the process: in memory, or in the folder that $SHEAF_STORE
 * names. Unless it says otherwise, a call returns 0, or -1 on an error, before gpu_init, or for an
 * empty batch. An index is one that gpu_register_words gave out, or a class id that was assigned.
 */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The folder is ignored, and a second call does nothing. */
int gpu_init(const char* kernel_dir);
void gpu_shutdown(void);
int gpu_checkpoint(void);

/* Why this thread's last failed call failed, gpu_shutdown included. Empty if none has. */
const char* gpu_last_error(void);

int gpu_register_words(const uint64_t* name_hashes, uint32_t* out_indices, int n);
int gpu_count_sentences(const uint32_t* words, const uint32_t* offsets, const uint32_t* lengths,
                        int n_sentences, int total_words, int window);

/* Returns the number of pairs. */
int gpu_compute_mi(int dirty_only);

/* Returns the number of rows, in which a < b, and MI is 0 where there is none. */
int gpu_read_pair_data(uint32_t* a, uint32_t* b, double* count, double* mi, int max);

/* An edge's positions count from 0 in its sentence. Without edges, their arrays may be null. */
int gpu_extract_sections(const uint32_t* words, const uint32_t* offsets, const uint32_t* lengths,
                         const uint32_t* edge_p1, const uint32_t* edge_p2,
                         const uint32_t* edge_offsets, const uint32_t* edge_counts, int n_sentences,
                         int total_words, int total_edges);

/* Replaces all sections. */
int gpu_bulk_load_sections(const uint32_t* word_ids, const uint64_t* disjunct_hashes,
                           const double* counts, int n);

/* Both return the number of rows, which are strictly above the threshold, best first. */
int gpu_cosine_pipeline(double threshold, uint32_t* a, uint32_t* b, double* cosine, int max);
int gpu_connector_cosine(const float* matrix, int n_words, int n_columns, float threshold,
                         uint32_t* a, uint32_t* b, float* cosine, int max);

/* Class 0 is none. Any other is an index, registered or not. */
int gpu_assign_classes(const uint32_t* word_ids, const uint32_t* class_ids, int n);

/* Each pointer of these two may be null. `changed` counts sections if there are any, else pairs. */
int gpu_substitute(uint32_t* changed, uint32_t* eliminated, uint32_t* merged);
int gpu_get_stats(uint32_t* words, uint32_t* pairs, uint32_t* sections);

/* 0 before gpu_init. Like every number here, it stops at the largest that its type holds. */
uint32_t gpu_get_total_observations(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
