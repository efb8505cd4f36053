/* Part of sheaf/sheaf.h: opening a store, durability, words and maintenance. */
#pragma once

#include "sheaf/c/calls.h"

#ifdef __cplusplus
extern "C" {
#endif

SHEAF_API sheaf_status sheaf_open(const char* path, const sheaf_open_options* options,
                                  sheaf_store** store);
SHEAF_API sheaf_status sheaf_open_in_memory(const sheaf_open_options* options, sheaf_store** store);
SHEAF_API sheaf_status sheaf_open_reader(const char* path, sheaf_store** store);

/* Closing checkpoints an engine first. Abandoning drops what came after the last checkpoint, as
 * sheaf_free alone does. After either, the handle answers SHEAF_CLOSED until it is freed. */
SHEAF_API sheaf_status sheaf_close(sheaf_store* store);
SHEAF_API sheaf_status sheaf_abandon(sheaf_store* store);

/* For languages whose programs need not close what they open. From now on sheaf_free, and an exit
 * with status 0, checkpoint an engine that is still open. Nobody is there to take a failure, so it
 * goes to standard error and makes the exit status 1. An engine that has a learner's state gets a
 * warning instead, since only the learner knows a consistent moment. */
SHEAF_API sheaf_status sheaf_save_unless_closed(sheaf_store* store);

/* Durability. The checkpoints are in calls.h. */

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

/* Words */

SHEAF_API sheaf_status sheaf_lookup(const sheaf_store* store, const char* query, uint32_t* id);
SHEAF_API sheaf_status sheaf_add_word_counts(sheaf_store* store, const uint32_t* words,
                                             const double* counts, size_t count);

SHEAF_API sheaf_status sheaf_get_words(const sheaf_store* store, const uint32_t* ids, size_t count,
                                       sheaf_words** words);
SHEAF_API sheaf_status sheaf_get_vocabulary(const sheaf_store* store, sheaf_words** words);

/* Whole stores. All but the merge work on folders, without a device. */

SHEAF_API sheaf_status sheaf_merge(sheaf_store* store, const sheaf_store* reader, int again);
SHEAF_API int sheaf_is_store(const char* path);
SHEAF_API sheaf_status sheaf_verify(const char* path, const sheaf_observer* observer,
                                    sheaf_info* info);

/* A snapshot is a copy, unless `how` has SHEAF_SNAPSHOT_LINK. */
enum { SHEAF_SNAPSHOT_COPY = 1, SHEAF_SNAPSHOT_LINK = 2 };
SHEAF_API sheaf_status sheaf_snapshot(const char* path, const char* target, int how,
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
