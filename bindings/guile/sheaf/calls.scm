;;; Written by scripts/generate from the headers in include/sheaf/. Change those instead.

(define-module (sheaf calls)
  #:use-module (sheaf ffi)
  #:use-module (sheaf options)
  #:use-module (system foreign)
  #:export (checkpoint! start-checkpoint! wait-for-checkpoint! refresh! intern-tokens! remove-files! clear-sections! vote! substitute! find-tokens collocations store-inputs))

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

(define* (intern-tokens! store tokens)
  "The ids of tokens under the store's case rule. New ones join the vocabulary with a count of 0."
  (call/table '(count u32)
   'sheaf_intern_tokens (engine store) (texts tokens) 'out))

(define* (remove-files! store paths #:key (mi 'all) #:allow-other-keys #:rest keywords)
  "Takes counted files out again, exactly and all or nothing, with the options that they were
counted by. Then it makes the MI pass and checkpoints. Their words keep their ids, and their
sections stay. Raises the error `conflict' for a file that the store has not counted, or if the
store has been trimmed or substituted since."
  (check-keywords keywords #:mi 'text)
  (call/report 'file
   'sheaf_remove_files (engine store) (texts paths) (options-of 'file keywords) (choice mi '(all dirty none)) 'out))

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

(define* (find-tokens store tokens)
  "The ids of tokens under the store's case rule. One that the store lacks has the highest id,
which stands for no word."
  (call/table '(count u32)
   'sheaf_find_tokens (engine store) (texts tokens) 'out))

(define* (collocations store #:rest keywords)
  "The best pairs by a measure of association: by falling score, then falling count, then key. The
word that is asked about is never left out, as a stop word or as punctuation. Returns the
columns left, right, count, mi, score."
  (check-keywords keywords 'collocation)
  (call/columns '((left word) (right word) (count f64) (mi f64) (score f64))
   'sheaf_collocations (engine store) (options-of 'collocation keywords) 'out))

(define* (store-inputs store)
  "What has been counted, parsed and imported, in the order in which each last had a part added.
Returns a list of alists of name, use, reading, encoding, field, bytes, finished?."
  (call/rows '((name text) (use (choice counted parsed imported)) (reading text) (encoding text) (field text) (bytes u64) (finished? flag))
   'sheaf_get_inputs (engine store) 'out))
