;;; Pairs, sections and classes between a store and a live OpenCog AtomSpace. (sheaf) does not load
;;; this module, since it needs OpenCog.
;;;
;;; A MATRIX is one of OpenCog's matrix objects: a procedure that takes a symbol, and here answers
;;; get-all-elts, left-element, right-element, get-count and make-pair. Atoms go a chunk at a time.
;;; After each, (PROGRESS stage unit done total) is called, and may raise an exception to stop.

(define-module (sheaf opencog)
  #:use-module (ice-9 match)
  #:use-module (opencog)
  #:use-module ((sheaf) #:prefix db:)
  #:use-module ((sheaf ffi) #:select (fail))
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:export (take-pairs! take-sections! give-mi! give-sections! give-classes!))

(define default-chunk 10000)

(define (for-each-chunk visit items chunk progress stage)
  (unless (and (exact-integer? chunk) (positive? chunk))
    (fail 'invalid-argument "#:chunk must be at least 1, not ~s" chunk))
  (let ((total (length items)))
    (let next ((items items) (done 0))
      (when (< done total)
        (let ((n (min chunk (- total done))))
          (visit (list-head items n))
          (when progress (progress stage "atoms" (+ done n) total))
          (next (list-tail items n) (+ done n)))))))

;; The columns that a call returns, as a list of rows.
(define-syntax-rule (rows-of call)
  (call-with-values (lambda () call) (lambda columns (apply zip (map array->list columns)))))

;;; From atoms to ids

(define (class? node) (eq? (cog-type node) 'WordClassNode))

;; Marginals have an AnyNode on one side, and patterns a variable. Neither is an observation.
(define (elements-of matrix)
  (define (wild? atom) (memq (cog-type atom) '(AnyNode VariableNode GlobNode)))
  (remove (lambda (atom)
            (or (wild? (matrix 'left-element atom)) (wild? (matrix 'right-element atom))))
          (matrix 'get-all-elts)))

(define (part-of matrix side atoms) (map (lambda (atom) (matrix side atom)) atoms))

(define (ids-of store nodes word-ids class-ids)
  (define (ids-by procedure nodes) (u32vector->list (procedure store (map cog-name nodes))))
  (let next ((nodes nodes)
             (words (ids-by word-ids (remove class? nodes)))
             (classes (ids-by class-ids (filter class? nodes)))
             (ids '()))
    (cond ((null? nodes) (list->u32vector (reverse! ids)))
          ((class? (car nodes)) (next (cdr nodes) words (cdr classes) (cons (car classes) ids)))
          (else (next (cdr nodes) (cdr words) classes (cons (car words) ids))))))

(define (intern-nodes! store nodes) (ids-of store nodes db:intern-words! db:intern-classes!))
(define (find-nodes store nodes) (ids-of store nodes db:find-words db:find-classes))

(define (intern-connector-seqs! store seqs)
  (define (side-of connector)
    (match (cog-name (second connector))
      ("-" 0)
      ("+" 1)
      (other (fail 'bad-input "a connector's direction is ~s, and not - or +" other))))
  (let* ((lists (map cog-outgoing-set seqs))
         (connectors (map cog-outgoing-set (concatenate lists))))
    (when (any null? lists) (fail 'bad-input "a section has no connectors"))
    (db:intern-disjuncts! store (intern-nodes! store (map first connectors))
                          (list->u8vector (map side-of connectors))
                          (list->u32vector (map length lists)))))

(define (take! store matrix intern-right! set-counts! chunk progress stage)
  (let ((atoms (elements-of matrix)))
    (define (take-chunk! atoms)
      (let* ((left (intern-nodes! store (part-of matrix 'left-element atoms)))
             (right (intern-right! store (part-of matrix 'right-element atoms))))
        (set-counts! store left right (list->f64vector (part-of matrix 'get-count atoms)))))
    (db:atomically store (lambda () (for-each-chunk take-chunk! atoms chunk progress stage)))
    (length atoms)))

(define* (take-pairs! store matrix #:key (chunk default-chunk) progress)
  "Set the counts of MATRIX's pairs in STORE, all or nothing, and return how many there are. Counts
are set and not added, so taking a matrix again counts nothing twice."
  (take! store matrix intern-nodes! db:set-pairs! chunk progress "taking pairs"))

(define* (take-sections! store matrix #:key (chunk default-chunk) progress)
  "Like take-pairs!, for a MATRIX of sections, whose right elements are ConnectorSeqs."
  (take! store matrix intern-connector-seqs! db:set-sections! chunk progress "taking sections"))

;;; From ids to atoms

;; Returns a procedure from an id to its node.
(define (nodes-of store)
  (define-values (texts class-marks . sums) (db:get-words store))
  (lambda (id)
    (cog-new-node (if (zero? (u8vector-ref class-marks id)) 'WordNode 'WordClassNode)
                  (vector-ref texts id))))

(define (set-value! atom key value) (cog-set-value! atom (cog-new-node 'PredicateNode key) value))

;; An OpenCog that has CountTruthValues, as that of 2025 does, crashes on any other count.
(define (set-count! atom count)
  (let ((older (module-variable (resolve-interface '(opencog)) 'CountTruthValue)))
    (set-value! atom "*-TruthValueKey-*"
                (if older ((variable-ref older) 1 0 count) (FloatValue 0 0 count)))))

(define* (give-mi! store matrix #:key (chunk default-chunk) progress)
  "Set STORE's MI on MATRIX's pairs, under *-FMI Key-*. Return how many pairs got one, and how many
did not, since STORE lacks them. Raises the error `not-ready' while STORE's MI is stale."
  (define given 0)
  (define (give-chunk! atoms)
    (define (ids side) (u32vector->list (find-nodes store (part-of matrix side atoms))))
    (let ((known (remove (lambda (row) (memv db:no-id (cdr row)))
                         (zip atoms (ids 'left-element) (ids 'right-element)))))
      (for-each (match-lambda*
                  (((atom . _) (_ mi))
                   (unless (nan? mi)
                     (set-value! atom "*-FMI Key-*" (FloatValue mi))
                     (set! given (1+ given)))))
                known
                (rows-of (db:get-pairs store (list->u32vector (map second known))
                                       (list->u32vector (map third known)))))))
  (when (assq-ref (db:store-info store) 'mi-stale?)
    (fail 'not-ready "the store's MI is behind its counts; call `compute-mi!' first"))
  (let ((atoms (elements-of matrix)))
    (for-each-chunk give-chunk! atoms chunk progress "giving MI")
    (values given (- (length atoms) given))))

;; For each disjunct's id, a list of (WORD SIDE).
(define (connectors-of store)
  (define-values (words sides lengths hashes)
    (db:get-disjuncts store (list->u32vector (iota (assq-ref (db:store-info store) 'disjuncts)))))
  (let ((rest (zip (u32vector->list words) (u8vector->list sides))))
    (list->vector (map-in-order (lambda (n)
                                  (let ((own (list-head rest n)))
                                    (set! rest (list-tail rest n))
                                    own))
                                (u32vector->list lengths)))))

;; MATRIX's sections that have a count, and are not among these rows of STORE's.
(define (other-sections store matrix rows connectors)
  (define-values (texts class-marks . sums) (db:get-words store))
  (define (key-of-id id) (cons (positive? (u8vector-ref class-marks id)) (vector-ref texts id)))
  (define (key-of-node node) (cons (class? node) (cog-name node)))
  (define (key-of-atom atom)
    (cons (key-of-node (matrix 'left-element atom))
          (map (match-lambda ((word side) (cons (key-of-node word) (cog-name side))))
               (map cog-outgoing-set (cog-outgoing-set (matrix 'right-element atom))))))
  (define (key-of-row row)
    (cons (key-of-id (first row))
          (map (match-lambda ((word side) (cons (key-of-id word) (if (zero? side) "-" "+"))))
               (vector-ref connectors (second row)))))
  ;; By their text, since Guile hashes only the first few items of a list.
  (let ((known (make-hash-table)))
    (for-each (lambda (row) (hash-set! known (object->string (key-of-row row)) #t)) rows)
    (remove (lambda (atom)
              (or (zero? (matrix 'get-count atom))
                  (hash-ref known (object->string (key-of-atom atom)))))
            (elements-of matrix))))

;; SexNode, unless the matrix's own connectors have the earlier ConnectorDir.
(define (direction-type matrix)
  (match (elements-of matrix)
    (() 'SexNode)
    ((atom . _)
     (let ((connector (first (cog-outgoing-set (matrix 'right-element atom)))))
       (cog-type (second (cog-outgoing-set connector)))))))

(define* (give-sections! store matrix #:key replace? (chunk default-chunk) progress)
  "Give MATRIX the counts of STORE's sections, and return how many there are. If MATRIX has others,
as it does after a merge into a class, that is the error `conflict', unless REPLACE? is set: then
their counts become 0. A call that is stopped is finished by the same call."
  (let* ((rows (rows-of (db:scan-sections store)))
         (connectors (connectors-of store))
         (others (other-sections store matrix rows connectors))
         (node (nodes-of store))
         (direction (direction-type matrix)))
    (define connector
      (match-lambda
        ((word side)
         (cog-new-link 'Connector (node word) (cog-new-node direction (if (zero? side) "-" "+"))))))
    (define give-section!
      (match-lambda
        ((word disjunct count)
         (let ((seq (apply cog-new-link 'ConnectorSeq
                           (map connector (vector-ref connectors disjunct)))))
           (set-count! (matrix 'make-pair (node word) seq) count)))))
    (when (any (lambda (row) (null? (vector-ref connectors (second row)))) rows)
      (fail 'invalid-argument "the store has opaque disjuncts, for which OpenCog has no atoms"))
    (unless (or replace? (null? others))
      (fail 'conflict "the matrix has ~a sections that the store lacks; ~a" (length others)
            "take them first, or pass #:replace? #t to set their counts to 0"))
    (for-each-chunk (lambda (rows) (for-each give-section! rows)) rows chunk progress
                    "giving sections")
    (for-each (lambda (atom) (set-count! atom 0)) others)
    (length rows)))

(define* (give-classes! store #:key (chunk default-chunk) progress)
  "Put a MemberLink for each of STORE's memberships into the current AtomSpace, with its weight as
its count. Return the links."
  (let ((node (nodes-of store))
        (links '()))
    (define give-membership!
      (match-lambda
        ((word class weight)
         (set! links (cons (cog-new-link 'MemberLink (node word) (node class)) links))
         (set-count! (car links) weight))))
    (for-each-chunk (lambda (rows) (for-each give-membership! rows))
                    (rows-of (db:memberships store)) chunk progress "giving classes")
    (reverse! links)))
