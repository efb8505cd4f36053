;;; Parses, sections, similarity, classes and evaluation.

(define-module (sheaf grammar)
  #:use-module (sheaf ffi)
  #:use-module (sheaf options)
  #:use-module (sheaf sentences)
  #:use-module (srfi srfi-4)
  #:use-module (system foreign)
  #:export (parse parse-heads parse-scores parse-files count-sections! count-linked-sections!
            count-sections-in-files! intern-disjuncts! find-disjuncts get-disjuncts scan-sections
            similar dense-cosine word-vectors cluster! memberships senses set-memberships! learn!
            evaluate-treebank evaluate-similarity))

;;; Parses

(define* (parse store tokens #:key lengths #:allow-other-keys #:rest keywords)
  "Return the links' left and right positions, and the number of links in each sentence. TOKENS are
as for count!. Among words, the wall is position 0 if STORE has one."
  (check-keywords keywords #:lengths 'parse)
  (call/table '(count u32 u32 count u32) 'sheaf_parse (engine store)
              (find-sentences store tokens lengths) (options-of 'parse keywords) 'out
              %null-pointer))

(define* (parse-heads store tokens #:key lengths #:allow-other-keys #:rest keywords)
  "Return the position of each token's head in a projective parse, with #xFFFFFFFF for a root."
  (check-keywords keywords #:lengths 'parse)
  (call/table '(count u32) 'sheaf_parse_heads (engine store)
              (find-sentences store tokens lengths) (options-of 'parse keywords) 'out))

(define (parse-scores store scores . keywords)
  "Return the left and right positions of one sentence's links. SCORES is a square matrix, by rows."
  (check-keywords keywords #:method)
  (let ((length (sqrt (same-length scores))))
    (unless (exact? length) (refuse "~a scores are not a square matrix" (same-length scores)))
    (call/table '(count u32 u32) 'sheaf_parse_scores (engine store) (array 'f64 scores)
                (u32 length) (arguments-of 'parse keywords 'method) 'out)))

(define (parse-files store paths visit . keywords)
  "Call (VISIT tokens left right) for each sentence."
  (define (visit-in-c context tokens links)
    (apply visit (car (read-table tokens '(count texts))) (read-table links '(count u32 u32))))
  (check-keywords keywords 'file 'parse)
  (call/report 'file 'sheaf_parse_files (engine store) (texts paths)
               (options-of 'file keywords) (options-of 'parse keywords)
               (callback int '(* * *) visit-in-c) %null-pointer 'out))

;;; Sections

(define* (count-sections! store tokens #:key lengths #:allow-other-keys #:rest keywords)
  "Parse TOKENS, which are as for count!, and add a section for each linked word. Return how many
sentences were parsed in pieces."
  (check-keywords keywords #:lengths 'parse)
  (add-sentences store tokens lengths
                 (lambda (sentences)
                   (call/number uint64 'sheaf_count_sections (engine store) sentences
                                (options-of 'parse keywords) 'out))))

(define* (count-linked-sections! store tokens left right #:key lengths
                                 (link-counts (u32vector (same-length left right)))
                                 #:allow-other-keys #:rest keywords)
  "Add a section for each linked word of TOKENS, which are as for count!. LEFT and RIGHT are the
links' positions, and LINK-COUNTS has the number of links in each sentence."
  (check-keywords keywords #:lengths #:link-counts #:map-words?)
  (let ((links (c-struct (size (same-length left right)) (array 'u32 left) (array 'u32 right)
                         (size (same-length link-counts)) (array 'u32 link-counts))))
    (add-sentences store tokens lengths
                   (lambda (sentences)
                     (call 'sheaf_count_linked_sections (engine store) sentences links
                           (options-of 'count keywords))))))

(define (count-sections-in-files! store paths . keywords)
  "Parse PATHS and add their sections, resuming as count-files! does. Return a report."
  ;; C's `input' counts from plain text, which is `parsed' unset.
  (let ((parsed (cdar (checked 'section-file keywords 'parsed))))
    (call/report 'file 'sheaf_count_sections_in_files (engine store) (texts paths)
                 (i32 (1+ parsed)) (arguments-of 'section-file keywords 'replace? 'files 'parse)
                 'out)))

(define* (disjunct-ids name store words sides lengths #:optional hashes)
  (let ((ids (make-u32vector (same-length lengths hashes))))
    (call name (engine store)
          (c-struct (size (same-length words sides)) (array 'u32 words) (array 'u8 sides)
                    (size (same-length ids)) (array 'u32 lengths) (optional-array 'u64 hashes))
          (array 'u32 ids))
    ids))

(define (intern-disjuncts! store . columns)
  "Return the ids of disjuncts, adding new ones. COLUMNS are the connectors' words and sides (0
left, 1 right), the disjuncts' lengths and, for opaque ones, their hashes."
  (apply disjunct-ids 'sheaf_intern_disjuncts store columns))

(define (find-disjuncts store . columns)
  "Like intern-disjuncts!, but with no-id for those that STORE lacks."
  (apply disjunct-ids 'sheaf_find_disjuncts store columns))

(define (get-disjuncts store ids)
  "Return the four columns that intern-disjuncts! takes, for the disjuncts with these IDS."
  (call/table '(count u32 u8 count u32 u64) 'sheaf_get_disjuncts (engine store) (id-array ids) 'out))

(define* (scan-sections store #:key (from 0) to)
  "Return words, disjuncts and counts."
  (call/table '(count u32 u32 f64) 'sheaf_scan_sections (engine store) (u32 from) (word-or-all to)
              'out))

;;; Similarity

(define (similar store . keywords)
  "Return words, their partners and the scores, best first."
  (call/table '(count u32 u32 f64) 'sheaf_similar (engine store)
              (checked 'similar keywords 'word 'vectors 'measure 'top 'threshold) 'out))

(define (dense-cosine store matrix columns . keywords)
  "Like similar, for the rows of MATRIX, an f32vector with so many COLUMNS."
  (unless (and (positive? columns) (zero? (remainder (same-length matrix) columns)))
    (refuse "~a values are not rows of ~a" (same-length matrix) columns))
  (call/table '(count u32 u32 f64) 'sheaf_dense_cosine (engine store) (array 'f32 matrix)
              (size (quotient (same-length matrix) columns)) (size columns)
              (checked 'dense keywords) 'out))

(define (word-vectors store . keywords)
  "Return words, commonest first; a singular value for each dimension; and the vectors, by rows."
  (check-keywords keywords 'dense-vector)
  (call/table '(count u32 count f64 count f32) 'sheaf_word_vectors (engine store)
              (options-of 'dense-vector keywords) 'out))

;;; Classes

(define (cluster! store . keywords)
  "Group words into classes, in place of earlier ones, and return a report."
  (check-keywords keywords 'cluster)
  (call/report 'cluster 'sheaf_cluster (engine store) %null-pointer (options-of 'cluster keywords)
               'out))

(define (memberships store)
  "Return words, classes and weights."
  (call/table '(count u32 u32 f64) 'sheaf_get_memberships (engine store) 'out))

(define (senses store)
  "Return the words, classes and weights of the memberships that are senses."
  (define-values (words classes weights marks)
    (call/table '(count u32 u32 f64 u8) 'sheaf_get_memberships (engine store) 'out))
  (let* ((rows (filter (lambda (row) (positive? (u8vector-ref marks row)))
                       (iota (u8vector-length marks))))
         (pick (lambda (column) (map (lambda (row) (array-ref column row)) rows))))
    (values (list->u32vector (pick words)) (list->u32vector (pick classes))
            (list->f64vector (pick weights)))))

(define* (set-memberships! store words classes #:key weights)
  "Replace all memberships. WORDS and CLASSES are ids, and without WEIGHTS each is 1."
  (call 'sheaf_set_memberships (engine store) (array 'u32 words) (array 'u32 classes)
        (optional-array 'f64 weights) (size (same-length words classes weights))))

(define (learn! store paths . keywords)
  "Run the whole loop, and return the last clustering's report."
  (check-keywords keywords 'learn)
  (call/report 'cluster 'sheaf_learn (engine store) (texts paths) (options-of 'learn keywords)
               %null-pointer %null-pointer 'out))

;;; Evaluation

(define (evaluate-treebank store paths . keywords)
  "Score parses and classes against the CoNLL-U files at PATHS, and return a report."
  (call/report 'treebank 'sheaf_evaluate_treebank (engine store) (texts paths)
               (checked 'treebank keywords 'encoding 'parse) 'out))

(define (evaluate-similarity store paths . keywords)
  "Rank similarities against the rows of two words and a rating at PATHS, and return a report."
  (call/report 'rating 'sheaf_evaluate_word_vectors (engine store) (texts paths)
               (checked 'rating keywords 'encoding 'vectors 'measure 'dimensions 'seed) 'out))
