/* The C API. Each call does what its namesake in the C++ headers says.
 *
 * - A call returns SHEAF_OK or a status, and sheaf_last_error() then has the message. Null
 *   pointers, sizes that disagree, unknown ids and closed stores are all statuses.
 * - Records go in as parallel arrays, which may be null when their length is 0. The library keeps
 *   no pointer to them.
 * - Whatever comes back through a pointer to a pointer is yours until you pass it to sheaf_free().
 *   After a failure it is null.
 * - A struct that begins with `size` must start from its _INIT macro. Null options are the
 *   defaults, and a null report is not filled.
 * - Text is UTF-8, and calls are safe from several threads.
 */
#pragma once

#include "sheaf/c/formats.h"
#include "sheaf/c/grammar.h"
#include "sheaf/c/kernel.h"
#include "sheaf/c/pairs.h"
#include "sheaf/c/store.h"
