/* Part of sheaf/sheaf.h: import and export of other programs' formats. */
#pragma once

#include "sheaf/c/store.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The records that a call wrote or read, and how many it left out for each reason. */
typedef struct sheaf_format_report {
  uint64_t words;
  uint64_t pairs;
  uint64_t sections;
  uint64_t memberships;
  size_t count;
  const char* const* reasons;
  const uint64_t* skipped;
} sheaf_format_report;

/* `report` may be null. Without an output, an export goes to standard output. */
SHEAF_API sheaf_status sheaf_export_store(const char* path, const sheaf_export_options* options,
                                          sheaf_format_report** report);
SHEAF_API sheaf_status sheaf_export_word_vectors(sheaf_store* store,
                                                 const sheaf_vector_export_options* options,
                                                 sheaf_format_report** report);
SHEAF_API sheaf_status sheaf_import_files(sheaf_store* store, const char* const* paths,
                                          size_t count, const sheaf_import_options* options,
                                          sheaf_format_report** report);

#ifdef __cplusplus
}
#endif
