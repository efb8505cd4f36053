/* Part of sheaf/sheaf.h: opening a store, durability, words and maintenance. */
#pragma once

#include "sheaf/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An Engine or a Reader. A reader takes only the calls whose store is const. */
typedef struct sheaf_store sheaf_store;

typedef struct sheaf_open_options {
  size_t size;
  const char* device;             /* PLATFORM:DEVICE. Null: $SHEAF_DEVICE, or else the best. */
  uint64_t device_memory;         /* In bytes. 0: most of the device. */
  const sheaf_observer* observer; /* It is copied, but its context must outlive the store. */
  int32_t create;
  int32_t start_in_background;
  int32_t profile;
} sheaf_open_options;
#define SHEAF_OPEN_OPTIONS_INIT \
  { .size = sizeof(sheaf_open_options), .create = 1 }

SHEAF_API sheaf_status sheaf_open(const char* path, const sheaf_open_options* options,
                                  sheaf_store** store);
SHEAF_API sheaf_status sheaf_open_in_memory(const sheaf_open_options* options, sheaf_store** store);
SHEAF_API sheaf_status sheaf_open_reader(const char* path, sheaf_store** store);

/* Closing checkpoints an engine first. Abandoning drops what came after the last checkpoint, as
 * sheaf_free alone does. After either, the handle answers SHEAF_CLOSED until it is freed. */
SHEAF_API sheaf_status sheaf_close(sheaf_store* store);
SHEAF_API sheaf_status sheaf_abandon(sheaf_store* store);

/* Durability. `generation` may be null. */

SHEAF_API sheaf_status sheaf_checkpoint(sheaf_store* store, uint64_t* generation);
SHEAF_API sheaf_status sheaf_start_checkpoint(sheaf_store* store);
SHEAF_API sheaf_status sheaf_wait_for_checkpoint(sheaf_store* store, uint64_t* generation);

/* If `body` returns nonzero, its changes are undone and the status is SHEAF_CANCELLED. */
SHEAF_API sheaf_status sheaf_atomically(sheaf_store* store, int (*body)(void* context),
                                        void* context);

typedef struct sheaf_bytes {
  size_t count;
  const uint8_t* data;
} sheaf_bytes;

SHEAF_API sheaf_status sheaf_set_learner_state(sheaf_store* store, const void* bytes, size_t count);
SHEAF_API sheaf_status sheaf_get_learner_state(const sheaf_store* store, sheaf_bytes** state);

/* What a store is */

typedef struct sheaf_info {
  size_t size;
  uint64_t words;
  uint64_t vocabulary;
  uint64_t pairs;
  double observations;
  uint64_t sections;
  uint64_t disjuncts;
  double section_total;
  uint64_t classes;
  uint64_t substitutions;
  uint64_t generation;
  int32_t mi_stale;
  uint32_t format_version;
  int32_t sections_stale;
  int32_t classes_stale;
} sheaf_info;
#define SHEAF_INFO_INIT \
  { .size = sizeof(sheaf_info) }

SHEAF_API sheaf_status sheaf_get_info(const sheaf_store* store, sheaf_info* info);

#define SHEAF_UNSET (-1)
enum { SHEAF_CASE_LOWER, SHEAF_CASE_KEEP };
enum { SHEAF_WEIGHT_FLAT, SHEAF_WEIGHT_DISTANCE };

/* Any of these may be SHEAF_UNSET. */
typedef struct sheaf_rules {
  size_t size;
  int32_t letter_case;
  int32_t wall;
  int32_t window;
  int32_t weight;
  int32_t unordered;
} sheaf_rules;
#define SHEAF_RULES_INIT \
  { sizeof(sheaf_rules), SHEAF_UNSET, SHEAF_UNSET, SHEAF_UNSET, SHEAF_UNSET, SHEAF_UNSET }

SHEAF_API sheaf_status sheaf_set_rules(sheaf_store* store, const sheaf_rules* rules);
SHEAF_API sheaf_status sheaf_get_rules(const sheaf_store* store, sheaf_rules* rules);

typedef struct sheaf_profile {
  size_t count;
  const char* const* steps;
  const double* seconds;
  const uint64_t* calls;
  const uint64_t* bytes;
} sheaf_profile;

/* The device comes as a list of one. */
SHEAF_API sheaf_status sheaf_get_device(sheaf_store* store, sheaf_devices** device);
SHEAF_API sheaf_status sheaf_get_profile(sheaf_store* store, sheaf_profile** profile);

/* Words. `ids` has room for `count`. */

SHEAF_API sheaf_status sheaf_intern_words(sheaf_store* store, const char* const* texts,
                                          size_t count, uint32_t* ids);
SHEAF_API sheaf_status sheaf_intern_classes(sheaf_store* store, const char* const* names,
                                            size_t count, uint32_t* ids);
SHEAF_API sheaf_status sheaf_find_words(const sheaf_store* store, const char* const* texts,
                                        size_t count, uint32_t* ids);
SHEAF_API sheaf_status sheaf_find_classes(const sheaf_store* store, const char* const* names,
                                          size_t count, uint32_t* ids);
SHEAF_API sheaf_status sheaf_lookup(const sheaf_store* store, const char* query, uint32_t* id);
SHEAF_API sheaf_status sheaf_add_word_counts(sheaf_store* store, const uint32_t* words,
                                             const double* counts, size_t count);

typedef struct sheaf_words {
  size_t count;
  const char* const* texts;
  const uint8_t* is_class;
  const double* counts;
  const double* left_sums;
  const double* right_sums;
} sheaf_words;

SHEAF_API sheaf_status sheaf_get_words(const sheaf_store* store, const uint32_t* ids, size_t count,
                                       sheaf_words** words);
SHEAF_API sheaf_status sheaf_get_vocabulary(const sheaf_store* store, sheaf_words** words);

/* Whole stores. All but the merge work on folders, without a device. */

SHEAF_API sheaf_status sheaf_merge(sheaf_store* store, const sheaf_store* reader, int again);
SHEAF_API int sheaf_is_store(const char* path);
SHEAF_API sheaf_status sheaf_verify(const char* path, const sheaf_observer* observer,
                                    sheaf_info* info);
SHEAF_API sheaf_status sheaf_snapshot(const char* path, const char* target, int full_copy,
                                      const sheaf_observer* observer, sheaf_info* info);
SHEAF_API sheaf_status sheaf_salvage(const char* path, const char* target,
                                     const sheaf_observer* observer, sheaf_info* info);

/* `file` must not exist before the dump. */
SHEAF_API sheaf_status sheaf_dump(const char* path, const char* file,
                                  const sheaf_observer* observer);
SHEAF_API sheaf_status sheaf_restore(const char* file, const char* target,
                                     const sheaf_observer* observer, sheaf_info* info);

#ifdef __cplusplus
}
#endif
