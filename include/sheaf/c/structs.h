/* Written by scripts/generate from the headers in include/sheaf/. Change those instead. */
/* Part of sheaf/sheaf.h: options and reports. An option that is null, NaN or
 * SHEAF_UNSET has its default. A score that there is nothing to base on is NaN. */
/* clang-format off */
#pragma once

#include <math.h>

#include "sheaf/c/base.h"

enum { SHEAF_ASSOCIATION_LOGDICE, SHEAF_ASSOCIATION_LOGLIK, SHEAF_ASSOCIATION_NPMI, SHEAF_ASSOCIATION_T, SHEAF_ASSOCIATION_MI, SHEAF_ASSOCIATION_COUNT };
enum { SHEAF_CASE_LOWER, SHEAF_CASE_KEEP };
enum { SHEAF_WEIGHT_FLAT, SHEAF_WEIGHT_DISTANCE };
enum { SHEAF_PARSE_MST, SHEAF_PARSE_PLANAR, SHEAF_PARSE_MPG, SHEAF_PARSE_PMFG, SHEAF_PARSE_PROJECTIVE, SHEAF_PARSE_AUTOMATIC };
enum { SHEAF_OVER_CONNECTORS, SHEAF_OVER_DISJUNCTS, SHEAF_OVER_PAIRS, SHEAF_OVER_SHAPES };
enum { SHEAF_WEIGHTING_RAW, SHEAF_WEIGHTING_SQRT, SHEAF_WEIGHTING_PPMI };
enum { SHEAF_MEASURE_COSINE, SHEAF_MEASURE_MI, SHEAF_MEASURE_RANKED_MI };
enum { SHEAF_TABLE_WORDS, SHEAF_TABLE_PAIRS, SHEAF_TABLE_SECTIONS, SHEAF_TABLE_CLASSES };
enum { SHEAF_PARSED_ULL, SHEAF_PARSED_CONLLU };
enum { SHEAF_CLUSTER_AUTOMATIC, SHEAF_CLUSTER_EXCHANGE, SHEAF_CLUSTER_KMEANS, SHEAF_CLUSTER_SENSES };
enum { SHEAF_MI_ALL, SHEAF_MI_DIRTY, SHEAF_MI_NONE };
enum { SHEAF_INPUT_USE_COUNTED, SHEAF_INPUT_USE_PARSED, SHEAF_INPUT_USE_IMPORTED };

/* Which pairs are listed, and by what. The filters change no score. */
typedef struct sheaf_collocation_options {
  size_t size;
  /* Only pairs that hold this word, on either side. */
  uint32_t word;
  /* The score. All but mi leave out rare pairs, punctuation and a word with itself. Default:
     logdice. */
  int32_t by;
  /* How many pairs to list. At least 1. Default: 20. */
  size_t top;
  /* Leave out pairs with a lower count. At least 0. Default: 5, or less if nothing would show; 0 by
     mi. */
  const double* min_count;
  /* Keep the pairs with punctuation: the wall, or a word with no letter and no digit. */
  int32_t punctuation;
  /* Rank the pairs of words that stand next to each other, by their own sums. */
  int32_t adjacent;
  /* Leave out the pairs with these words, which the store need not have. Ends with a null. */
  const char* const* stop;
} sheaf_collocation_options;
#define SHEAF_COLLOCATION_OPTIONS_INIT {sizeof(sheaf_collocation_options), SHEAF_NO_WORD, SHEAF_ASSOCIATION_LOGDICE, 20, NULL, 0, 0, NULL}

typedef struct sheaf_count_options {
  size_t size;
  /* For this call alone. Default: the store's. */
  uint32_t window;
  /* Replace words as earlier substitutions did. Default: on. */
  int32_t map_words;
} sheaf_count_options;
#define SHEAF_COUNT_OPTIONS_INIT {sizeof(sheaf_count_options), 0, 1}

/* How a store counts. A store fixes each rule when it first needs it, and refuses any other value
   from then on. In a request, an empty field means the store's rule, or else the default. */
typedef struct sheaf_rules {
  size_t size;
  /* Default: the store's, or lower for raw text and keep for tokenized text. */
  int32_t letter_case;
  /* Start each sentence with ###LEFT-WALL###. */
  int32_t wall;
  /* The greatest distance between the words of a pair. From 1 to 4096. Default: the store's, or 6.
     */
  int32_t window;
  /* Add 1 for each pair, or the window over the distance, rounded down. Default: the store's, or
     flat. */
  int32_t weight;
  /* Count (a, b) and (b, a) as one pair, and (a, a) as none. */
  int32_t unordered;
  /* Also keep the ordered pairs at distance 1, for projective parses and for classes by exchange.
     Default: the store's; in a new store, on for learning and off for counting. */
  int32_t adjacent;
} sheaf_rules;
#define SHEAF_RULES_INIT {sizeof(sheaf_rules), SHEAF_UNSET, SHEAF_UNSET, SHEAF_UNSET, SHEAF_UNSET, SHEAF_UNSET, SHEAF_UNSET}

/* How a call that reads files treats them. It knows each by its content: it skips a finished one
   and continues one that is half done or has grown. */
typedef struct sheaf_text_options {
  size_t size;
  /* Each line is a sentence, split on ASCII white space. */
  int32_t tokenized;
  /* Such as windows-1252. Default: UTF-8, or what a byte order mark says. */
  const char* encoding;
  const sheaf_rules* rules;
  /* How many threads split the text. Default: one for each core. */
  uint32_t threads;
  /* Raw text in which each line end also ends a sentence. */
  int32_t lines;
  /* Read this field of each record in JSON Lines, CSV or TSV. Default: text, in files that end in
     .jsonl, .ndjson or .csv. */
  const char* field;
  /* Of the files in folders and archives, read only those that match one of these globs. Ends with
     a null. */
  const char* const* include;
  /* Of the files in folders and archives, leave out those that match one of these globs. Ends with
     a null. */
  const char* const* exclude;
  /* Add inputs that are finished once more. */
  int32_t again;
  /* Replace words as earlier substitutions did. Default: on. */
  int32_t map_words;
  /* Checkpoint at the first sentence end after each so many tokens. Default: by time alone. */
  uint64_t checkpoint_tokens;
  /* Checkpoint after each so many seconds, or never if it is 0. Default: 60. */
  uint32_t checkpoint_seconds;
} sheaf_text_options;
#define SHEAF_TEXT_OPTIONS_INIT {sizeof(sheaf_text_options), 0, NULL, NULL, 0, 0, NULL, NULL, NULL, 0, 1, 0, 60}

typedef struct sheaf_open_options {
  size_t size;
  /* Make the store if the folder is missing or empty. Default: on. */
  int32_t create;
  /* PLATFORM:DEVICE, by parts of the names; either may be empty. Default: $SHEAF_DEVICE, or the
     best GPU, or the CPU. */
  const char* device;
  /* Use at most so many bytes of the device. Default: most of it. */
  uint64_t device_memory;
  /* Return before the device has started, so that reading text overlaps with that. A failure to
     start then reaches the first call that needs the device. */
  int32_t start_in_background;
  /* Time each step. */
  int32_t profile;
  const sheaf_observer* observer;
  /* Compute on the last checkpoint, beside a writer and without its lock. Changes are refused. */
  int32_t read_only;
} sheaf_open_options;
#define SHEAF_OPEN_OPTIONS_INIT {sizeof(sheaf_open_options), 1, NULL, 0, 0, 0, NULL, 0}

/* The link between positions i < j scores MI(word i, word j) - penalty * log2(j - i). For
   projective, the words' frequencies and habits count too. */
typedef struct sheaf_parse_options {
  size_t size;
  /* The best tree; the best tree without crossings; that tree with further links; the best planar
     graph; or the best tree with heads. automatic is projective with adjacent pairs and else
     planar, but sections that are there keep their method. Default: automatic. */
  int32_t method;
  /* Take this many times log2 of a link's length from its score. Default: 1, or 2 for projective.
     */
  double penalty;
  /* The MI of a pair that has none. Default: 0. */
  double unseen;
  /* Parse longer sentences in pieces. Default: 256, or 64 for pmfg. */
  uint32_t max_length;
  /* Replace words as earlier substitutions did. Default: on. */
  int32_t map_words;
} sheaf_parse_options;
#define SHEAF_PARSE_OPTIONS_INIT {sizeof(sheaf_parse_options), SHEAF_PARSE_AUTOMATIC, NAN, 0, 0, 1}

/* How sections or pairs become one sparse vector for each word. */
typedef struct sheaf_vector_options {
  size_t size;
  /* What a word's vector counts. Default: connectors, or for similarity pairs if the store has no
     sections. */
  int32_t over;
  /* sqrt groups words by grammar, and ppmi by meaning. Default: sqrt, or ppmi over pairs. */
  int32_t weighting;
  /* Leave out words with fewer sections or, over pairs, occurrences. It changes no score. At least
     0. Default: 20. */
  double min_count;
  /* Leave out words whose weighted vectors have a lower squared norm. At least 0. Default: 0. */
  double min_squared_norm;
} sheaf_vector_options;
#define SHEAF_VECTOR_OPTIONS_INIT {sizeof(sheaf_vector_options), SHEAF_UNSET, SHEAF_UNSET, 20, 0}

typedef struct sheaf_export_options {
  size_t size;
  /* The table, for the formats that hold one. Default: pairs, or for OpenCog all. */
  int32_t what;
  /* Such as csv or atomese. Default: what the output's extension says, or tsv if it has none. */
  const char* format;
  /* Leave out what has a lower count. At least 0. Default: 0; for Link Grammar, three millionths of
     all sections, and at least 2. */
  const double* min_count;
  /* A file, or for some formats a folder. Default: standard output. */
  const char* output;
  /* The year of the OpenCog to write for. From 2025 to 2026. Default: 2026. */
  int32_t opencog;
  const sheaf_observer* observer;
} sheaf_export_options;
#define SHEAF_EXPORT_OPTIONS_INIT {sizeof(sheaf_export_options), SHEAF_UNSET, NULL, NULL, NULL, SHEAF_UNSET, NULL}

/* How pairs become one dense vector for each word. */
typedef struct sheaf_dense_vector_options {
  size_t size;
  /* The length of a vector. At least 1. Default: 100. */
  uint32_t dimensions;
  /* Leave out words seen less often. Above 5, it changes no other word's vector. At least 0.
     Default: 5. */
  double min_count;
  /* The seed of the SVD. Default: 1. */
  uint64_t seed;
} sheaf_dense_vector_options;
#define SHEAF_DENSE_VECTOR_OPTIONS_INIT {sizeof(sheaf_dense_vector_options), 100, 5, 1}

typedef struct sheaf_vector_export_options {
  size_t size;
  const sheaf_dense_vector_options* vectors;
  /* A .vec or .txt file for word2vec's text format, a .bin file for its binary one, or - for text
     on standard output. */
  const char* output;
} sheaf_vector_export_options;
#define SHEAF_VECTOR_EXPORT_OPTIONS_INIT {sizeof(sheaf_vector_export_options), NULL, NULL}

typedef struct sheaf_import_options {
  size_t size;
  /* Such as csv or atomese. Default: told from each file. */
  const char* format;
  /* The table, for the formats that hold one. Default: told from each file. */
  int32_t what;
  /* A table's columns in order, with commas between them: left, right, pair (both words in one
     cell), count, mi, word, class, weight, disjunct, or - to skip one. Default: told from each
     file. */
  const char* columns;
  /* Such as windows-1252. Default: UTF-8, or what a byte order mark says. */
  const char* encoding;
  /* Add what the store already has. */
  int32_t again;
  const sheaf_observer* observer;
} sheaf_import_options;
#define SHEAF_IMPORT_OPTIONS_INIT {sizeof(sheaf_import_options), NULL, SHEAF_UNSET, NULL, NULL, 0, NULL}

/* How words are grouped into classes. */
typedef struct sheaf_cluster_options {
  size_t size;
  const sheaf_vector_options* vectors;
  /* Make so many classes. At least 1. Default: 45. */
  uint32_t classes;
  /* Instead, merge words whose cosine is above this. */
  const double* threshold;
  /* The seed of the random start. Default: 1. */
  uint64_t seed;
  /* By exchange, from adjacent pairs, or by spherical k-means, from vectors. automatic is exchange
     in a store that keeps adjacent pairs, unless an option of the vectors or a threshold is given.
     senses makes up to so many votes, which move the sections that words share into classes.
     Default: automatic. */
  int32_t method;
} sheaf_cluster_options;
#define SHEAF_CLUSTER_OPTIONS_INIT {sizeof(sheaf_cluster_options), NULL, 45, NULL, 1, SHEAF_CLUSTER_AUTOMATIC}

/* How the whole job runs. */
typedef struct sheaf_learn_options {
  size_t size;
  const sheaf_text_options* text;
  const sheaf_parse_options* parse;
  const sheaf_cluster_options* cluster;
  const sheaf_vector_options* vectors;
  /* How many rounds the store is to have had in all. Each after the first replaces words by their
     classes, and parses and clusters again. At least 1. Default: 1. */
  uint32_t rounds;
  /* Drop the sections that are there first. */
  int32_t replace;
} sheaf_learn_options;
#define SHEAF_LEARN_OPTIONS_INIT {sizeof(sheaf_learn_options), NULL, NULL, NULL, NULL, 1, 0}

/* What a call read. */
typedef struct sheaf_file_report {
  size_t size;
  /* Read in whole or in part. */
  uint64_t inputs;
  /* Finished earlier. */
  uint64_t skipped;
  uint64_t sentences;
  uint64_t tokens;
  /* Parsed in pieces. */
  uint64_t split_sentences;
  /* Skipped, since their field is empty or null. */
  uint64_t empty_records;
} sheaf_file_report;
#define SHEAF_FILE_REPORT_INIT {sizeof(sheaf_file_report), 0, 0, 0, 0, 0, 0}

typedef struct sheaf_treebank_report {
  size_t size;
  uint64_t sentences;
  /* In the treebank. */
  uint64_t links;
  double attachment;
  /* Of the parser's links. Differs from `parsed` where it adds cycles. */
  double precision;
  /* Linking each word to the next. */
  double chain;
  /* The mean over all trees on a sentence's words. */
  double random;
  uint64_t tokens;
  /* Tokens that have a class. */
  uint64_t covered;
  /* That occur, the extra one aside. */
  uint64_t classes;
  double many_to_one;
  double v_measure;
} sheaf_treebank_report;
#define SHEAF_TREEBANK_REPORT_INIT {sizeof(sheaf_treebank_report), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}

typedef struct sheaf_rating_report {
  size_t size;
  /* In the file. */
  uint64_t pairs;
  /* Those whose words both pass VectorOptions. Only they are ranked. */
  uint64_t covered;
  /* From -1 to 1. Empty with under two covered pairs, or if either side ranks them all the same. */
  double spearman;
} sheaf_rating_report;
#define SHEAF_RATING_REPORT_INIT {sizeof(sheaf_rating_report), 0, 0, 0}

/* How many words went into how many classes. */
typedef struct sheaf_cluster_report {
  size_t size;
  uint64_t words;
  uint64_t classes;
  uint64_t iterations;
  /* For exchange, its natural logarithm: when every word first had one of the classes, and at the
     end. */
  double first_likelihood;
  double likelihood;
} sheaf_cluster_report;
#define SHEAF_CLUSTER_REPORT_INIT {sizeof(sheaf_cluster_report), 0, 0, 0, 0, 0}

/* What a vote moved into its class. */
typedef struct sheaf_vote_report {
  size_t size;
  /* None if nothing moved. */
  uint32_t word_class;
  /* The words that have a sense in it. */
  uint64_t members;
  uint64_t sections;
  /* Of those sections. */
  double count;
} sheaf_vote_report;
#define SHEAF_VOTE_REPORT_INIT {sizeof(sheaf_vote_report), 0, 0, 0, 0}

/* How many words were replaced, and what that did to the records. */
typedef struct sheaf_substitution_report {
  size_t size;
  /* Replaced by a class. */
  uint64_t words;
  /* Records whose key changed, eliminated ones aside. */
  uint64_t pairs_changed;
  /* Records that were added into another. */
  uint64_t pairs_merged;
  /* Pairs of an unordered store that became (C, C). */
  uint64_t pairs_eliminated;
  /* Records whose key changed, eliminated ones aside. */
  uint64_t sections_changed;
  /* Records that were added into another. */
  uint64_t sections_merged;
  /* Pairs of an unordered store that became (C, C). */
  uint64_t sections_eliminated;
  /* What the eliminated pairs had added to N. */
  double eliminated_count;
} sheaf_substitution_report;
#define SHEAF_SUBSTITUTION_REPORT_INIT {sizeof(sheaf_substitution_report), 0, 0, 0, 0, 0, 0, 0, 0}

typedef struct sheaf_info {
  size_t size;
  /* Classes aside. */
  uint64_t words;
  /* Words and classes: one more than the highest id. */
  uint64_t vocabulary;
  uint64_t pairs;
  /* N, the sum of all pair counts. */
  double observations;
  uint64_t adjacent_pairs;
  uint64_t sections;
  uint64_t disjuncts;
  /* The sum of all section counts. */
  double section_total;
  /* Those that have a member. */
  uint64_t classes;
  /* How often the store has been substituted. */
  uint64_t substitutions;
  /* Of the last checkpoint; 0 before the first. */
  uint64_t generation;
  /* A full MI pass could change a value. */
  int32_t mi_stale;
  /* Pairs have been counted since sections were last added. */
  int32_t sections_stale;
  /* Sections or adjacent pairs came after the classes. */
  int32_t classes_stale;
  uint32_t format_version;
} sheaf_info;
#define SHEAF_INFO_INIT {sizeof(sheaf_info), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}

/* A column for each field. A pair that the store lacks has count 0. One that has had no MI pass has
   a NaN for its MI. */
typedef struct sheaf_pairs {
  size_t count;
  uint32_t const* left;
  uint32_t const* right;
  double const* counts;
  double const* mi;
} sheaf_pairs;

/* A column for each field. */
typedef struct sheaf_sections {
  size_t count;
  uint32_t const* words;
  uint32_t const* disjuncts;
  double const* counts;
} sheaf_sections;

/* A column for each field. An entry of the vocabulary. A class and a word with the same text are
   different entries. */
typedef struct sheaf_words {
  size_t count;
  const char* const* texts;
  uint8_t const* is_class;
  /* Occurrences. */
  double const* counts;
  double const* left_sums;
  double const* right_sums;
} sheaf_words;

/* A column for each field. */
typedef struct sheaf_memberships {
  size_t count;
  uint32_t const* words;
  uint32_t const* classes;
  double const* weights;
  /* The class already holds a part of the word's sections, and the word keeps the rest. So nothing
     replaces the word by this class. */
  uint8_t const* is_sense;
} sheaf_memberships;

/* A column for each field. A pair, with its score by a measure of association. */
typedef struct sheaf_scored_pairs {
  size_t count;
  uint32_t const* left;
  uint32_t const* right;
  double const* counts;
  double const* mi;
  double const* score;
} sheaf_scored_pairs;

/* A column for each field. A file, a member of an archive or a pipe that a store has taken in. */
typedef struct sheaf_inputs {
  size_t count;
  const char* const* name;
  int32_t const* use;
  /* How it was split, such as "raw", or the format of an import. */
  const char* const* reading;
  /* Empty where that is not known. */
  const char* const* encoding;
  /* Of its records, if it has any. */
  const char* const* field;
  /* Of its text in UTF-8, so far. */
  uint64_t const* bytes;
  /* Otherwise the same call goes on with it. */
  uint8_t const* finished;
} sheaf_inputs;
