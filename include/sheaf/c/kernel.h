/* Part of sheaf/sheaf.h: your own kernels, as in sheaf/kernel.h. Free handles in any order. */
#pragma once

#include "sheaf/c/store.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sheaf_queue sheaf_queue;
typedef struct sheaf_program sheaf_program;
typedef struct sheaf_future sheaf_future;
typedef struct sheaf_vector sheaf_vector; /* On the device. */

enum {
  SHEAF_I8,
  SHEAF_U8,
  SHEAF_I16,
  SHEAF_U16,
  SHEAF_I32,
  SHEAF_U32,
  SHEAF_I64,
  SHEAF_U64,
  SHEAF_F32,
  SHEAF_F64
};

/* `device` may be null. */
SHEAF_API sheaf_status sheaf_queue_open(const char* device, sheaf_queue** queue);
SHEAF_API sheaf_status sheaf_queue_open_on_store(sheaf_store* store, sheaf_queue** queue);

/* With a null `queue`, on a new one. */
SHEAF_API sheaf_status sheaf_program_open(const char* url, const sheaf_queue* queue,
                                          sheaf_program** program);
SHEAF_API sheaf_status sheaf_program_queue(const sheaf_program* program, sheaf_queue** queue);

enum { SHEAF_ROLE_SCALAR, SHEAF_ROLE_INPUT, SHEAF_ROLE_OUTPUT, SHEAF_ROLE_UNSUPPORTED };

/* The parameters of all kernels laid end to end, with the number that each kernel has. */
typedef struct sheaf_kernels {
  size_t parameter_count;
  const char* const* parameter_names;
  const char* const* declared_types;
  const int32_t* roles;
  const int32_t* types;
  size_t count;
  const char* const* names;
  const uint32_t* parameter_counts;
} sheaf_kernels;

SHEAF_API sheaf_status sheaf_program_kernels(const sheaf_program* program, sheaf_kernels** kernels);

/* Vectors on the host, each with its type and its number of elements. */
typedef struct sheaf_arrays {
  size_t count;
  const int32_t* types;
  const size_t* lengths;
  const void* const* values;
} sheaf_arrays;

SHEAF_API sheaf_status sheaf_vector_upload(const sheaf_queue* queue, int type, const void* values,
                                           size_t length, sheaf_vector** vector);
SHEAF_API sheaf_status sheaf_vector_zeros(const sheaf_queue* queue, int type, size_t length,
                                          sheaf_vector** vector);
SHEAF_API sheaf_status sheaf_vector_shape(const sheaf_vector* vector, int* type, size_t* length);

/* Gives a list of one. */
SHEAF_API sheaf_status sheaf_vector_read(const sheaf_vector* vector, sheaf_arrays** values);

enum {
  SHEAF_ARGUMENT_OUTPUT, /* Zeros, as many as the work size. The other fields are not used. */
  SHEAF_ARGUMENT_SCALAR, /* `data` points to one value of `type`. */
  SHEAF_ARGUMENT_HOST,   /* `data` points to `length` values of `type`, which are copied. */
  SHEAF_ARGUMENT_DEVICE  /* `data` is a sheaf_vector. */
};

typedef struct sheaf_argument {
  int32_t kind;
  int32_t type;
  const void* data;
  size_t length;
} sheaf_argument;

/* As a work size: the length of the shortest vector. */
#define SHEAF_SHORTEST SIZE_MAX

/* `future` may be null, for a call that writes to vectors on the device alone. */
SHEAF_API sheaf_status sheaf_submit(const sheaf_program* program, const char* kernel,
                                    const sheaf_argument* arguments, size_t count, size_t work_size,
                                    sheaf_future** future);
SHEAF_API sheaf_status sheaf_future_ready(const sheaf_future* future, int* ready);

/* `outputs` may be null. */
SHEAF_API sheaf_status sheaf_future_get(sheaf_future* future, sheaf_arrays** outputs);

/* `count` segments. The vectors belong to this struct, and are freed with it. */
typedef struct sheaf_columns {
  size_t count;
  const sheaf_vector* const* keys;
  const sheaf_vector* const* counts;
  const sheaf_vector* const* mi;
  const sheaf_vector* left_sums;
  const sheaf_vector* right_sums;
  double total;
} sheaf_columns;

SHEAF_API sheaf_status sheaf_pair_columns(sheaf_store* store, sheaf_columns** columns);
SHEAF_API sheaf_status sheaf_section_columns(sheaf_store* store, sheaf_columns** columns);

#ifdef __cplusplus
}
#endif
