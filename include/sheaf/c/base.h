/* Part of sheaf/sheaf.h: statuses, and what every other part uses. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "sheaf/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The positive ones are the ErrorCodes of sheaf/error.h. */
typedef enum sheaf_status {
  SHEAF_UNEXPECTED = -1,
  SHEAF_OK = 0,
  SHEAF_INVALID_ARGUMENT = 1,
  SHEAF_NOT_FOUND = 2,
  SHEAF_BAD_INPUT = 3,
  SHEAF_CONFLICT = 4,
  SHEAF_NOT_READY = 5,
  SHEAF_NOT_A_STORE = 6,
  SHEAF_NEWER_FORMAT = 7,
  SHEAF_DAMAGED = 8,
  SHEAF_LOCKED = 9,
  SHEAF_IO = 10,
  SHEAF_DISK_FULL = 11,
  SHEAF_NO_DEVICE = 12,
  SHEAF_OUT_OF_MEMORY = 13,
  SHEAF_DEVICE_FAILURE = 14,
  SHEAF_COMPILE = 15,
  SHEAF_CANCELLED = 16,
  SHEAF_CLOSED = 17,
  SHEAF_FORKED = 18
} sheaf_status;

#define SHEAF_NO_WORD UINT32_MAX
#define SHEAF_NO_DISJUNCT UINT32_MAX
#define SHEAF_UNSET (-1)

/* The message of this thread's last failed call, valid until its next one. */
SHEAF_API const char* sheaf_last_error(void);

/* Frees any handle or result, or does nothing with null. No call may be using it. */
SHEAF_API void sheaf_free(void* object);

SHEAF_API const char* sheaf_version(void);

/* Messages name options and calls as C does, unless the Guile module asks for its own terms. */
SHEAF_API sheaf_status sheaf_use_guile_wording(void);

/* Both callbacks run on the thread that made the call, and either may be null. A store copies its
 * observer, whose context must outlive the store. */
typedef struct sheaf_observer {
  size_t size;
  /* Return nonzero to stop the call with SHEAF_CANCELLED. `total` is 0 where it is not known. */
  int (*progress)(void* context, const char* stage, const char* unit, uint64_t done,
                  uint64_t total);
  void (*notice)(void* context, const char* line);
  void* context;
} sheaf_observer;
#define SHEAF_OBSERVER_INIT \
  { .size = sizeof(sheaf_observer) }

/* An Engine or a Reader. A reader takes only the calls whose store is const. */
typedef struct sheaf_store sheaf_store;

typedef struct sheaf_ids {
  size_t count;
  const uint32_t* ids;
} sheaf_ids;

/* Sentences laid end to end. The lengths add up to `token_count`. */
typedef struct sheaf_sentences {
  size_t token_count;
  const uint32_t* tokens;
  size_t count;
  const uint32_t* lengths;
} sheaf_sentences;

/* Best first. `unusable` says why an engine cannot run on one, or is empty. */
typedef struct sheaf_devices {
  size_t count;
  const char* const* platforms;
  const char* const* names;
  const char* const* drivers;
  const char* const* unusable;
  const uint8_t* is_gpu;
  const uint32_t* compute_units;
  const uint64_t* memory;
} sheaf_devices;

SHEAF_API sheaf_status sheaf_list_devices(sheaf_devices** devices);

#ifdef __cplusplus
}
#endif
