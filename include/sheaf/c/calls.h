/* Written by scripts/generate from the headers in include/sheaf/. Change those instead. */
/* Part of sheaf/sheaf.h: the calls that take just what their C++ namesakes take. */
/* clang-format off */
#pragma once

#include "sheaf/c/structs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Saves what has changed, all or nothing, and returns the generation. After a failure the data is
   still there, and a later checkpoint saves it. Gives the status `conflict` in the callback of a
   call that is midway through a change, as a checkpoint in the background does. `result` may be
   NULL. */
SHEAF_API sheaf_status sheaf_checkpoint(sheaf_store* store, uint64_t* result);

/* Begins a checkpoint of the present state, which is written while other calls go on. If it fails,
   the next call that checkpoints, waits or closes reports that. */
SHEAF_API sheaf_status sheaf_start_checkpoint(sheaf_store* store);

/* Waits for the checkpoint in the background, and returns the generation. `result` may be NULL. */
SHEAF_API sheaf_status sheaf_wait_for_checkpoint(sheaf_store* store, uint64_t* result);

/* Moves a read-only engine on to the newest checkpoint, and returns its generation. It reads only
   what has changed. If it fails, the engine stays at its old checkpoint. `result` may be NULL. */
SHEAF_API sheaf_status sheaf_refresh(sheaf_store* store, uint64_t* result);

/* Fixes the rules that are set. Gives the status `conflict` if the store has fixed others. */
SHEAF_API sheaf_status sheaf_set_rules(sheaf_store* store, const sheaf_rules* rules);

/* The ids of exactly these texts. New ones join the vocabulary with a count of 0. It fills `count`
   values. */
SHEAF_API sheaf_status sheaf_intern_words(sheaf_store* store, const char* const* texts, size_t
    count, uint32_t* ids);

/* The ids of the classes with these names. New ones join the vocabulary. It fills `count` values.
   */
SHEAF_API sheaf_status sheaf_intern_classes(sheaf_store* store, const char* const* names, size_t
    count, uint32_t* ids);

/* The ids of tokens under the store's case rule. New ones join the vocabulary with a count of 0. It
   fills `count` values. */
SHEAF_API sheaf_status sheaf_intern_tokens(sheaf_store* store, const char* const* tokens, size_t
    count, uint32_t* ids);

/* Counts the ids as they are: no wall is added. SHEAF_NO_WORD is a gap, which takes up a place in
   its sentence but is in no pair. */
SHEAF_API sheaf_status sheaf_count(sheaf_store* store, const sheaf_sentences* sentences, const
    sheaf_count_options* options);

/* Counts files, makes the MI pass if one is owed, and checkpoints. A text that the store has is
   skipped, and one that is half done or has grown is continued. If it is cancelled it keeps the
   sentences that it has counted, for the caller to checkpoint. On any other failure the engine goes
   back as `atomically` does. `report` may be NULL. */
SHEAF_API sheaf_status sheaf_count_files(sheaf_store* store, const char* const* paths, size_t count,
    const sheaf_text_options* options, int32_t mi, sheaf_file_report* report);

/* Takes counted files out again, exactly and all or nothing, with the options that they were
   counted by. Then it makes the MI pass and checkpoints. Their words keep their ids, and their
   sections stay. Gives the status `conflict` for a file that the store has not counted, or if the
   store has been trimmed or substituted since. `report` may be NULL. */
SHEAF_API sheaf_status sheaf_remove_files(sheaf_store* store, const char* const* paths, size_t
    count, const sheaf_text_options* options, int32_t mi, sheaf_file_report* report);

/* Sets the counts of pairs, in order. A count of 0 is no pair. */
SHEAF_API sheaf_status sheaf_set_pairs(sheaf_store* store, const uint32_t* left, const uint32_t*
    right, const double* counts, size_t count);

/* Removes pairs. */
SHEAF_API sheaf_status sheaf_erase_pairs(sheaf_store* store, const uint32_t* left, const uint32_t*
    right, size_t count);

/* Sets the MI of all pairs or, in a dirty pass, of those whose own count has changed. Returns how
   many pairs it computed. `result` may be NULL. */
SHEAF_API sheaf_status sheaf_compute_mi(sheaf_store* store, int32_t pass, uint64_t* result);

/* How many pairs pass the filter. `mi_above` may be NULL, for none. */
SHEAF_API sheaf_status sheaf_count_pairs(sheaf_store* store, const double* mi_above, double
    min_count, uint64_t* result);

/* The pairs that pass the filter, chosen on the device. `mi_above` may be NULL, for none. */
SHEAF_API sheaf_status sheaf_filter_pairs(sheaf_store* store, const double* mi_above, double
    min_count, sheaf_pairs** rows);

/* Removes rare pairs, and ends with a full MI pass. `removed` may be NULL. */
SHEAF_API sheaf_status sheaf_trim_pairs(sheaf_store* store, double min_count, double min_word_count,
    uint64_t* removed);

/* Parses and adds a section for each linked position. Returns how many sentences went in pieces.
   `result` may be NULL. */
SHEAF_API sheaf_status sheaf_count_sections(sheaf_store* store, const sheaf_sentences* sentences,
    const sheaf_parse_options* options, uint64_t* result);

/* Adds to the counts of sections. */
SHEAF_API sheaf_status sheaf_add_sections(sheaf_store* store, const uint32_t* words, const uint32_t*
    disjuncts, const double* counts, size_t count);

/* Sets the counts of sections, in order. A count of 0 is no section. */
SHEAF_API sheaf_status sheaf_set_sections(sheaf_store* store, const uint32_t* words, const uint32_t*
    disjuncts, const double* counts, size_t count);

/* Removes sections. */
SHEAF_API sheaf_status sheaf_erase_sections(sheaf_store* store, const uint32_t* words, const
    uint32_t* disjuncts, size_t count);

/* Removes rare sections. `removed` may be NULL. */
SHEAF_API sheaf_status sheaf_trim_sections(sheaf_store* store, double min_count, double
    min_word_count, uint64_t* removed);

/* Drops all sections, disjuncts and senses, and forgets which inputs they came from. */
SHEAF_API sheaf_status sheaf_clear_sections(sheaf_store* store);

/* Merges words or classes into a class, by moving the sections that they share and the rare ones.
   Each word keeps its other senses. `report` may be NULL. */
SHEAF_API sheaf_status sheaf_vote(sheaf_store* store, const uint32_t* members, size_t count,
    sheaf_vote_report* report);

/* Replaces each word by its strongest class in pairs, word counts and sections, adds up the
   duplicates and recomputes MI. Later text is mapped the same way. `report` may be NULL. */
SHEAF_API sheaf_status sheaf_substitute(sheaf_store* store, sheaf_substitution_report* report);

/* The store's sizes, its generation and which results are stale. */
SHEAF_API sheaf_status sheaf_get_info(const sheaf_store* store, sheaf_info* report);

/* The ids of exactly these texts, with SHEAF_NO_WORD for those that the store lacks. It fills
   `count` values. */
SHEAF_API sheaf_status sheaf_find_words(const sheaf_store* store, const char* const* texts, size_t
    count, uint32_t* ids);

/* The ids of the classes with these names, with SHEAF_NO_WORD for those that the store lacks. It
   fills `count` values. */
SHEAF_API sheaf_status sheaf_find_classes(const sheaf_store* store, const char* const* names, size_t
    count, uint32_t* ids);

/* The ids of tokens under the store's case rule, with SHEAF_NO_WORD for those that the store lacks.
   It fills `count` values. */
SHEAF_API sheaf_status sheaf_find_tokens(const sheaf_store* store, const char* const* tokens, size_t
    count, uint32_t* ids);

/* The pairs of highest MI, among all or those with a word: by falling MI, then falling count, then
   key. MI is computed for the pairs that have none or whose count has changed since, and is not
   stored. `word` may be SHEAF_NO_WORD, for none. */
SHEAF_API sheaf_status sheaf_strongest_pairs(const sheaf_store* store, uint32_t word, size_t top,
    double min_count, sheaf_pairs** rows);

/* The best pairs by a measure of association: by falling score, then falling count, then key. The
   word that is asked about is never left out, as a stop word or as punctuation. */
SHEAF_API sheaf_status sheaf_collocations(const sheaf_store* store, const sheaf_collocation_options*
    options, sheaf_scored_pairs** rows);

/* One count for each key, 0 where there is no such section. It fills `count` values. */
SHEAF_API sheaf_status sheaf_get_sections(const sheaf_store* store, const uint32_t* words, const
    uint32_t* disjuncts, size_t count, double* counts);

/* All memberships, ordered by word, then class. */
SHEAF_API sheaf_status sheaf_get_memberships(const sheaf_store* store, sheaf_memberships** rows);

/* What each id has been replaced by, over all substitutions; itself where it has not. */
SHEAF_API sheaf_status sheaf_get_substitution_map(const sheaf_store* store, sheaf_ids** ids);

/* What has been counted, parsed and imported, in the order in which each last had a part added. */
SHEAF_API sheaf_status sheaf_get_inputs(const sheaf_store* store, sheaf_inputs** rows);

#ifdef __cplusplus
}
#endif
