/* The C calls as they were released. Many are derived from their C++ namesakes, so this declares
 * each once more, and fails to compile if one has changed. */
#include "sheaf/sheaf.h"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
const char* sheaf_last_error(void);
void sheaf_free(void* object);
const char* sheaf_version(void);
sheaf_status sheaf_list_devices(sheaf_devices** devices);
sheaf_status sheaf_parse(sheaf_store* store, const sheaf_sentences* sentences,
                         const sheaf_parse_options* options, sheaf_links** links,
                         uint64_t* split_sentences);
sheaf_status sheaf_parse_scores(sheaf_store* store, const double* scores, uint32_t length,
                                int method, sheaf_links** links);
sheaf_status sheaf_parse_files(sheaf_store* store, const char* const* paths, size_t count,
                               const sheaf_text_options* text, const sheaf_parse_options* options,
                               sheaf_parse_visitor visit, void* context, sheaf_file_report* report);
sheaf_status sheaf_count_sections(sheaf_store* store, const sheaf_sentences* sentences,
                                  const sheaf_parse_options* options, uint64_t* split_sentences);
sheaf_status sheaf_count_linked_sections(sheaf_store* store, const sheaf_sentences* sentences,
                                         const sheaf_links* links,
                                         const sheaf_count_options* options);
sheaf_status sheaf_count_sections_in_files(sheaf_store* store, const char* const* paths,
                                           size_t count, int input, int replace,
                                           const sheaf_text_options* text,
                                           const sheaf_parse_options* options,
                                           sheaf_file_report* report);
sheaf_status sheaf_intern_disjuncts(sheaf_store* store, const sheaf_disjuncts* disjuncts,
                                    uint32_t* ids);
sheaf_status sheaf_find_disjuncts(const sheaf_store* store, const sheaf_disjuncts* disjuncts,
                                  uint32_t* ids);
sheaf_status sheaf_get_disjuncts(const sheaf_store* store, const uint32_t* ids, size_t count,
                                 sheaf_disjuncts** disjuncts);
sheaf_status sheaf_add_sections(sheaf_store* store, const uint32_t* words,
                                const uint32_t* disjuncts, const double* counts, size_t count);
sheaf_status sheaf_set_sections(sheaf_store* store, const uint32_t* words,
                                const uint32_t* disjuncts, const double* counts, size_t count);
sheaf_status sheaf_erase_sections(sheaf_store* store, const uint32_t* words,
                                  const uint32_t* disjuncts, size_t count);
sheaf_status sheaf_get_sections(const sheaf_store* store, const uint32_t* words,
                                const uint32_t* disjuncts, size_t count, double* counts);
sheaf_status sheaf_scan_sections(const sheaf_store* store, uint32_t first, uint32_t last,
                                 sheaf_sections** sections);
sheaf_status sheaf_trim_sections(sheaf_store* store, double min_count, double min_word_count,
                                 uint64_t* removed);
sheaf_status sheaf_clear_sections(sheaf_store* store);
sheaf_status sheaf_similar(sheaf_store* store, uint32_t word, const sheaf_vector_options* vectors,
                           int measure, uint32_t top, const double* threshold,
                           sheaf_similarities** similarities);
sheaf_status sheaf_dense_cosine(sheaf_store* store, const float* matrix, size_t rows,
                                size_t columns, uint32_t top, const float* threshold,
                                sheaf_similarities** similarities);
sheaf_status sheaf_cluster(sheaf_store* store, const sheaf_vector_options* vectors,
                           const sheaf_cluster_options* options, sheaf_cluster_report* report);
sheaf_status sheaf_set_memberships(sheaf_store* store, const uint32_t* words,
                                   const uint32_t* classes, const double* weights, size_t count);
sheaf_status sheaf_get_memberships(const sheaf_store* store, sheaf_memberships** memberships);
sheaf_status sheaf_substitute(sheaf_store* store, sheaf_substitution_report* report);
sheaf_status sheaf_get_substitution_map(const sheaf_store* store, sheaf_ids** map);
sheaf_status sheaf_learn(sheaf_store* store, const char* const* paths, size_t count,
                         const sheaf_learn_options* options, sheaf_file_report* counted,
                         sheaf_file_report* parsed, sheaf_cluster_report* clustered);
sheaf_status sheaf_evaluate_treebank(sheaf_store* store, const char* const* paths, size_t count,
                                     const char* encoding, const sheaf_parse_options* options,
                                     sheaf_treebank_report* report);
sheaf_status sheaf_evaluate_similarity(sheaf_store* store, const char* const* paths, size_t count,
                                       const char* encoding, const sheaf_vector_options* vectors,
                                       int measure, sheaf_rating_report* report);
sheaf_status sheaf_queue_open(const char* device, sheaf_queue** queue);
sheaf_status sheaf_queue_open_on_store(sheaf_store* store, sheaf_queue** queue);
sheaf_status sheaf_program_open(const char* url, const sheaf_queue* queue, sheaf_program** program);
sheaf_status sheaf_program_queue(const sheaf_program* program, sheaf_queue** queue);
sheaf_status sheaf_program_kernels(const sheaf_program* program, sheaf_kernels** kernels);
sheaf_status sheaf_vector_upload(const sheaf_queue* queue, int type, const void* values,
                                 size_t length, sheaf_vector** vector);
sheaf_status sheaf_vector_zeros(const sheaf_queue* queue, int type, size_t length,
                                sheaf_vector** vector);
sheaf_status sheaf_vector_shape(const sheaf_vector* vector, int* type, size_t* length);
sheaf_status sheaf_vector_read(const sheaf_vector* vector, sheaf_arrays** values);
sheaf_status sheaf_submit(const sheaf_program* program, const char* kernel,
                          const sheaf_argument* arguments, size_t count, size_t work_size,
                          sheaf_future** future);
sheaf_status sheaf_future_ready(const sheaf_future* future, int* ready);
sheaf_status sheaf_future_get(sheaf_future* future, sheaf_arrays** outputs);
sheaf_status sheaf_pair_columns(sheaf_store* store, sheaf_columns** columns);
sheaf_status sheaf_section_columns(sheaf_store* store, sheaf_columns** columns);
sheaf_status sheaf_count(sheaf_store* store, const sheaf_sentences* sentences,
                         const sheaf_count_options* options);
sheaf_status sheaf_count_text(sheaf_store* store, const char* text, size_t bytes,
                              const sheaf_text_options* options, sheaf_file_report* report);
sheaf_status sheaf_count_files(sheaf_store* store, const char* const* paths, size_t count,
                               const sheaf_text_options* options, int mi_pass,
                               sheaf_file_report* report);
sheaf_status sheaf_tokenize(const char* text, size_t bytes, const sheaf_text_options* options,
                            const sheaf_rules* rules, sheaf_tokens** tokens);
sheaf_status sheaf_add_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right,
                             const double* counts, const double* mi, size_t count);
sheaf_status sheaf_set_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right,
                             const double* counts, size_t count);
sheaf_status sheaf_erase_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right,
                               size_t count);
sheaf_status sheaf_get_pairs(const sheaf_store* store, const uint32_t* left, const uint32_t* right,
                             size_t count, double* counts, double* mi);
sheaf_status sheaf_scan_pairs(const sheaf_store* store, uint32_t first, uint32_t last,
                              sheaf_pairs** pairs);
sheaf_status sheaf_strongest_pairs(const sheaf_store* store, uint32_t word, size_t top,
                                   double min_count, sheaf_pairs** pairs);
sheaf_status sheaf_compute_mi(sheaf_store* store, int mi_pass, uint64_t* computed);
sheaf_status sheaf_mi_of(sheaf_store* store, const double* counts, const double* left_sums,
                         const double* right_sums, size_t count, double total, double* mi);
sheaf_status sheaf_count_pairs(sheaf_store* store, const double* mi_above, double min_count,
                               uint64_t* count);
sheaf_status sheaf_filter_pairs(sheaf_store* store, const double* mi_above, double min_count,
                                sheaf_pairs** pairs);
sheaf_status sheaf_mi_histogram(sheaf_store* store, double low, double high, uint32_t bins,
                                sheaf_histogram** histogram);
sheaf_status sheaf_trim_pairs(sheaf_store* store, double min_count, double min_word_count,
                              uint64_t* removed);
sheaf_status sheaf_open(const char* path, const sheaf_open_options* options, sheaf_store** store);
sheaf_status sheaf_open_in_memory(const sheaf_open_options* options, sheaf_store** store);
sheaf_status sheaf_open_reader(const char* path, sheaf_store** store);
sheaf_status sheaf_close(sheaf_store* store);
sheaf_status sheaf_abandon(sheaf_store* store);
sheaf_status sheaf_checkpoint(sheaf_store* store, uint64_t* generation);
sheaf_status sheaf_start_checkpoint(sheaf_store* store);
sheaf_status sheaf_wait_for_checkpoint(sheaf_store* store, uint64_t* generation);
sheaf_status sheaf_atomically(sheaf_store* store, int (*body)(void* context), void* context);
sheaf_status sheaf_set_learner_state(sheaf_store* store, const void* bytes, size_t count);
sheaf_status sheaf_get_learner_state(const sheaf_store* store, sheaf_bytes** state);
sheaf_status sheaf_get_info(const sheaf_store* store, sheaf_info* info);
sheaf_status sheaf_set_rules(sheaf_store* store, const sheaf_rules* rules);
sheaf_status sheaf_get_rules(const sheaf_store* store, sheaf_rules* rules);
sheaf_status sheaf_get_device(sheaf_store* store, sheaf_devices** device);
sheaf_status sheaf_get_profile(sheaf_store* store, sheaf_profile** profile);
sheaf_status sheaf_intern_words(sheaf_store* store, const char* const* texts, size_t count,
                                uint32_t* ids);
sheaf_status sheaf_intern_classes(sheaf_store* store, const char* const* names, size_t count,
                                  uint32_t* ids);
sheaf_status sheaf_find_words(const sheaf_store* store, const char* const* texts, size_t count,
                              uint32_t* ids);
sheaf_status sheaf_find_classes(const sheaf_store* store, const char* const* names, size_t count,
                                uint32_t* ids);
sheaf_status sheaf_lookup(const sheaf_store* store, const char* query, uint32_t* id);
sheaf_status sheaf_add_word_counts(sheaf_store* store, const uint32_t* words, const double* counts,
                                   size_t count);
sheaf_status sheaf_get_words(const sheaf_store* store, const uint32_t* ids, size_t count,
                             sheaf_words** words);
sheaf_status sheaf_get_vocabulary(const sheaf_store* store, sheaf_words** words);
sheaf_status sheaf_merge(sheaf_store* store, const sheaf_store* reader, int again);
int sheaf_is_store(const char* path);
sheaf_status sheaf_verify(const char* path, const sheaf_observer* observer, sheaf_info* info);
sheaf_status sheaf_snapshot(const char* path, const char* target, int full_copy,
                            const sheaf_observer* observer, sheaf_info* info);
sheaf_status sheaf_salvage(const char* path, const char* target, const sheaf_observer* observer,
                           sheaf_info* info);
sheaf_status sheaf_dump(const char* path, const char* file, const sheaf_observer* observer);
sheaf_status sheaf_restore(const char* file, const char* target, const sheaf_observer* observer,
                           sheaf_info* info);
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
