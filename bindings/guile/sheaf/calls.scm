;;; Written by scripts/generate from the headers in include/sheaf/. Change those instead.

(define-module (sheaf calls)
  #:use-module (sheaf ffi)
  #:use-module (sheaf options)
  #:use-module (system foreign)
  #:export (checkpoint! start-checkpoint! wait-for-checkpoint! refresh! set-rules! intern-words! intern-classes! intern-tokens! count-files! remove-files! set-pairs! erase-pairs! compute-mi! count-pairs filter-pairs trim-pairs! add-sections! set-sections! erase-sections! trim-sections! clear-sections! vote! substitute! store-info find-words find-classes find-tokens strongest-pairs collocations get-sections substitution-map store-inputs))

(define* (checkpoint! store)
  "Saves what has changed, all or nothing, and returns the generation. After a failure the data is
still there, and a later checkpoint saves it. Raises the error `conflict' in the callback of a
call that is midway through a change, as a checkpoint in the background does."
  (call/number uint64
   'sheaf_checkpoint (engine store) 'out))

(define* (start-checkpoint! store)
  "Begins a checkpoint of the present state, which is written while other calls go on. If it fails,
the next call that checkpoints, waits or closes reports that."
  (call
   'sheaf_start_checkpoint (engine store)))

(define* (wait-for-checkpoint! store)
  "Waits for the checkpoint in the background, and returns the generation."
  (call/number uint64
   'sheaf_wait_for_checkpoint (engine store) 'out))

(define* (refresh! store)
  "Moves a read-only engine on to the newest checkpoint, and returns its generation. It reads only
what has changed. If it fails, the engine stays at its old checkpoint."
  (call/number uint64
   'sheaf_refresh (engine store) 'out))

(define* (set-rules! store #:rest keywords)
  "Fixes the rules that are set. Raises the error `conflict' if the store has fixed others."
  (check-keywords keywords 'rules)
  (call
   'sheaf_set_rules (engine store) (options-of 'rules keywords)))

(define* (intern-words! store strings)
  "The ids of exactly these texts. New ones join the vocabulary with a count of 0."
  (call/array 'u32
   'sheaf_intern_words (engine store) (texts strings) 'out))

(define* (intern-classes! store names)
  "The ids of the classes with these names. New ones join the vocabulary."
  (call/array 'u32
   'sheaf_intern_classes (engine store) (texts names) 'out))

(define* (intern-tokens! store tokens)
  "The ids of tokens under the store's case rule. New ones join the vocabulary with a count of 0."
  (call/array 'u32
   'sheaf_intern_tokens (engine store) (texts tokens) 'out))

(define* (count-files! store paths #:key (mi 'all) #:allow-other-keys #:rest keywords)
  "Counts files, makes the MI pass if one is owed, and checkpoints. A text that the store has is
skipped, and one that is half done or has grown is continued. If it is cancelled it keeps the
sentences that it has counted, for the caller to checkpoint. On any other failure the engine
goes back as `atomically` does."
  (check-keywords keywords #:mi 'file)
  (call/report 'file
   'sheaf_count_files (engine store) (texts paths) (options-of 'file keywords) (choice mi '(all dirty none)) 'out))

(define* (remove-files! store paths #:key (mi 'all) #:allow-other-keys #:rest keywords)
  "Takes counted files out again, exactly and all or nothing, with the options that they were
counted by. Then it makes the MI pass and checkpoints. Their words keep their ids, and their
sections stay. Raises the error `conflict' for a file that the store has not counted, or if the
store has been trimmed or substituted since."
  (check-keywords keywords #:mi 'text)
  (call/report 'file
   'sheaf_remove_files (engine store) (texts paths) (options-of 'file keywords) (choice mi '(all dirty none)) 'out))

(define* (set-pairs! store left right counts)
  "Sets the counts of pairs, in order. A count of 0 is no pair."
  (call
   'sheaf_set_pairs (engine store) (columns '(u32 u32 f64) left right counts)))

(define* (erase-pairs! store left right)
  "Removes pairs."
  (call
   'sheaf_erase_pairs (engine store) (columns '(u32 u32) left right)))

(define* (compute-mi! store #:key (pass 'all))
  "Sets the MI of all pairs or, in a dirty pass, of those whose own count has changed. Returns how
many pairs it computed."
  (call/number uint64
   'sheaf_compute_mi (engine store) (choice pass '(all dirty none)) 'out))

(define* (count-pairs store #:rest keywords)
  "How many pairs pass the filter."
  (check-keywords keywords 'pair-filter)
  (call/number uint64
   'sheaf_count_pairs (engine store) (arguments-of 'pair-filter keywords) 'out))

(define* (filter-pairs store #:rest keywords)
  "The pairs that pass the filter, chosen on the device. Returns the columns left, right, count,
mi."
  (check-keywords keywords 'pair-filter)
  (call/columns '((left word) (right word) (count f64) (mi f64))
   'sheaf_filter_pairs (engine store) (arguments-of 'pair-filter keywords) 'out))

(define* (trim-pairs! store #:rest keywords)
  "Removes rare pairs, and ends with a full MI pass. Returns how many went."
  (check-keywords keywords 'trim)
  (call/number uint64
   'sheaf_trim_pairs (engine store) (arguments-of 'trim keywords) 'out))

(define* (add-sections! store words disjuncts counts)
  "Adds to the counts of sections."
  (call
   'sheaf_add_sections (engine store) (columns '(u32 u32 f64) words disjuncts counts)))

(define* (set-sections! store words disjuncts counts)
  "Sets the counts of sections, in order. A count of 0 is no section."
  (call
   'sheaf_set_sections (engine store) (columns '(u32 u32 f64) words disjuncts counts)))

(define* (erase-sections! store words disjuncts)
  "Removes sections."
  (call
   'sheaf_erase_sections (engine store) (columns '(u32 u32) words disjuncts)))

(define* (trim-sections! store #:rest keywords)
  "Removes rare sections. Returns how many went."
  (check-keywords keywords 'trim)
  (call/number uint64
   'sheaf_trim_sections (engine store) (arguments-of 'trim keywords) 'out))

(define* (clear-sections! store)
  "Drops all sections, disjuncts and senses, and forgets which inputs they came from."
  (call
   'sheaf_clear_sections (engine store)))

(define* (vote! store members)
  "Merges words or classes into a class, by moving the sections that they share and the rare ones.
Each word keeps its other senses."
  (call/report 'vote
   'sheaf_vote (engine store) (id-array members) 'out))

(define* (substitute! store)
  "Replaces each word by its strongest class in pairs, word counts and sections, adds up the
duplicates and recomputes MI. Later text is mapped the same way."
  (call/report 'substitution
   'sheaf_substitute (engine store) 'out))

(define* (store-info store)
  "The store's sizes, its generation and which results are stale."
  (call/report 'info
   'sheaf_get_info (engine store) 'out))

(define* (find-words store strings)
  "The ids of exactly these texts, with no-id for those that the store lacks."
  (call/array 'u32
   'sheaf_find_words (engine store) (texts strings) 'out))

(define* (find-classes store names)
  "The ids of the classes with these names, with no-id for those that the store lacks."
  (call/array 'u32
   'sheaf_find_classes (engine store) (texts names) 'out))

(define* (find-tokens store tokens)
  "The ids of tokens under the store's case rule, with no-id for those that the store lacks."
  (call/array 'u32
   'sheaf_find_tokens (engine store) (texts tokens) 'out))

(define* (strongest-pairs store #:rest keywords)
  "The pairs of highest MI, among all or those with a word: by falling MI, then falling count, then
key. MI is computed for the pairs that have none or whose count has changed since, and is not
stored. Returns the columns left, right, count, mi."
  (check-keywords keywords 'strongest)
  (call/columns '((left word) (right word) (count f64) (mi f64))
   'sheaf_strongest_pairs (engine store) (arguments-of 'strongest keywords) 'out))

(define* (collocations store #:rest keywords)
  "The best pairs by a measure of association: by falling score, then falling count, then key. The
word that is asked about is never left out, as a stop word or as punctuation. Returns the
columns left, right, count, mi, score."
  (check-keywords keywords 'collocation)
  (call/columns '((left word) (right word) (count f64) (mi f64) (score f64))
   'sheaf_collocations (engine store) (options-of 'collocation keywords) 'out))

(define* (get-sections store words disjuncts)
  "One count for each key, 0 where there is no such section."
  (call/array 'f64
   'sheaf_get_sections (engine store) (columns '(u32 u32) words disjuncts) 'out))

(define* (substitution-map store)
  "What each id has been replaced by, over all substitutions; itself where it has not."
  (call/table '(count u32)
   'sheaf_get_substitution_map (engine store) 'out))

(define* (store-inputs store)
  "What has been counted, parsed and imported, in the order in which each last had a part added.
Returns a list of alists of name, use, reading, encoding, field, bytes, finished?."
  (call/rows '((name text) (use (choice counted parsed imported)) (reading text) (encoding text) (field text) (bytes u64) (finished? flag))
   'sheaf_get_inputs (engine store) 'out))
