/* Written by scripts/generate from the headers in include/sheaf/. Change those instead. */
/* Part of sheaf/sheaf.h: the calls that take just what their C++ namesakes take. */
/* clang-format off */
#pragma once

#include "sheaf/c/store.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Saves what has changed, all or nothing, and returns the generation. After a failure the data is
   still there, and a later checkpoint saves it. Gives the status `conflict` in the callback of a
   call that is midway through a change, as a checkpoint in the background does. */
SHEAF_API sheaf_status sheaf_checkpoint(sheaf_store* store, uint64_t* result);

/* Begins a checkpoint of the present state, which is written while other calls go on. If it fails,
   the next call that checkpoints, waits or closes reports that. */
SHEAF_API sheaf_status sheaf_start_checkpoint(sheaf_store* store);

/* Waits for the checkpoint in the background, and returns the generation. */
SHEAF_API sheaf_status sheaf_wait_for_checkpoint(sheaf_store* store, uint64_t* result);

/* Moves a read-only engine on to the newest checkpoint, and returns its generation. It reads only
   what has changed. If it fails, the engine stays at its old checkpoint. */
SHEAF_API sheaf_status sheaf_refresh(sheaf_store* store, uint64_t* result);

/* The ids of tokens under the store's case rule. New ones join the vocabulary with a count of 0. */
SHEAF_API sheaf_status sheaf_intern_tokens(sheaf_store* store, const char* const* tokens, size_t
    tokens_count, sheaf_ids** ids);

/* Takes counted files out again, exactly and all or nothing, with the options that they were
   counted by. Then it makes the MI pass and checkpoints. Their words keep their ids, and their
   sections stay. Gives the status `conflict` for a file that the store has not counted, or if the
   store has been trimmed or substituted since. */
SHEAF_API sheaf_status sheaf_remove_files(sheaf_store* store, const char* const* paths, size_t
    paths_count, const sheaf_text_options* options, int32_t mi, sheaf_file_report* report);

/* Drops all sections, disjuncts and senses, and forgets which inputs they came from. */
SHEAF_API sheaf_status sheaf_clear_sections(sheaf_store* store);

/* Merges words or classes into a class, by moving the sections that they share and the rare ones.
   Each word keeps its other senses. */
SHEAF_API sheaf_status sheaf_vote(sheaf_store* store, const uint32_t* members, size_t members_count,
    sheaf_vote_report* report);

/* Replaces each word by its strongest class in pairs, word counts and sections, adds up the
   duplicates and recomputes MI. Later text is mapped the same way. */
SHEAF_API sheaf_status sheaf_substitute(sheaf_store* store, sheaf_substitution_report* report);

/* The ids of tokens under the store's case rule. One that the store lacks has the highest id, which
   stands for no word. */
SHEAF_API sheaf_status sheaf_find_tokens(const sheaf_store* store, const char* const* tokens, size_t
    tokens_count, sheaf_ids** ids);

/* The best pairs by a measure of association: by falling score, then falling count, then key. The
   word that is asked about is never left out, as a stop word or as punctuation. */
SHEAF_API sheaf_status sheaf_collocations(const sheaf_store* store, const sheaf_collocation_options*
    options, sheaf_scored_pairs** rows);

/* What has been counted, parsed and imported, in the order in which each last had a part added. */
SHEAF_API sheaf_status sheaf_get_inputs(const sheaf_store* store, sheaf_inputs** rows);

#ifdef __cplusplus
}
#endif
