(add-to-load-path (string-append (dirname (current-filename)) "/stand-in"))
(use-modules (opencog) (sheaf opencog))

(define (value-at atom key) (cog-value atom (cog-new-node 'PredicateNode key)))
(define (count-of atom) (last (or (value-at atom "*-TruthValueKey-*") '(0))))
(define (word-node name) (cog-new-node 'WordNode name))

(define (with-count count atom)
  (cog-set-value! atom (cog-new-node 'PredicateNode "*-TruthValueKey-*") (FloatValue 0 0 count))
  atom)

(define (matrix-of type)
  (lambda (message . atoms)
    (case message
      ((get-all-elts) (cog-get-atoms type))
      ((left-element) (first (cog-outgoing-set (car atoms))))
      ((right-element) (second (cog-outgoing-set (car atoms))))
      ((get-count) (count-of (car atoms)))
      ((make-pair) (apply cog-new-link type atoms)))))

(define pair-matrix (matrix-of 'ListLink))
(define (pair-atom left right) (pair-matrix 'make-pair (word-node left) (word-node right)))

(with-count 3 (pair-atom "the" "cat"))
(with-count 1 (pair-atom "the" "猫"))
(with-count 4 (pair-atom "a" "猫"))
(with-count 4 (pair-matrix 'make-pair (word-node "the") (cog-new-node 'AnyNode "right-word")))

(call-with-store #f
  (lambda (store)
    (test-equal "an exception in progress takes nothing" '(stop 0)
      (guard (error (#t (list error (assq-ref (store-info store) 'vocabulary))))
        (take-pairs! store pair-matrix #:chunk 1 #:progress (lambda _ (raise-exception 'stop)))))
    (take-pairs! store pair-matrix)
    (test-equal "takes pairs but no marginals" 3 (take-pairs! store pair-matrix #:chunk 2))
    (test-equal "and nothing twice" 8.0 (assq-ref (store-info store) 'observations))
    (test-equal "gives no stale MI" 'not-ready (failure (give-mi! store pair-matrix)))
    (compute-mi! store)
    (with-count 1 (pair-atom "a" "dog"))
    (let* ((steps '())
           (note (lambda (stage unit done total) (set! steps (acons done total steps)))))
      (test-equal "gives MI to the pairs that it has" '(3 1)
        (columns (give-mi! store pair-matrix #:chunk 3 #:progress note)))
      (test-equal "in chunks" '((4 . 4) (3 . 4)) steps))
    (test-equal "where OpenCog reads it" '((FloatValue 1.0) #f)
      (map (lambda (atom) (value-at atom "*-FMI Key-*"))
           (list (pair-atom "the" "cat") (pair-atom "a" "dog"))))))

(define section-matrix (matrix-of 'Section))

(define (section-atom direction head . words-and-sides)
  (section-matrix 'make-pair head
                  (apply cog-new-link 'ConnectorSeq
                         (map (lambda (each)
                                (cog-new-link 'Connector (car each) (cog-new-node direction (cdr each))))
                              words-and-sides))))

(define (check-sections direction count-value)
  (define (fell head) (section-atom direction head `(,(word-node "the") . "-") `(,(word-node "fell") . "+")))
  (define (the next) (section-atom direction (word-node "the") `(,next . "+")))
  (define (pet) (cog-new-node 'WordClassNode "pet"))
  (cog-atomspace-clear)
  (with-count 8 (fell (word-node "cat")))
  (with-count 6 (fell (word-node "dog")))
  (with-count 8 (the (word-node "cat")))
  (call-with-store #f
    (lambda (store)
      (test-equal "takes sections" 3 (take-sections! store section-matrix #:chunk 2))
      (test-equal "gives the same atoms back" '(3 3)
        (list (give-sections! store section-matrix) (length (section-matrix 'get-all-elts))))
      (let ((class (u32vector-ref (intern-classes! store '("pet")) 0)))
        (set-memberships! store (find-words store '("cat" "dog")) (u32vector class class)
                          #:weights #f64(16 6)))
      (substitute! store)
      (test-equal "drops no count unasked" 'conflict (failure (give-sections! store section-matrix)))
      (give-sections! store section-matrix #:replace? #t)
      (test-equal "gives a class's sections in place of its words'" '(14.0 8.0 0.0 0.0)
        (map count-of (list (fell (pet)) (the (pet)) (fell (word-node "cat")) (the (word-node "cat")))))
      (give-classes! store)
      (test-equal "gives memberships" count-value
        (value-at (cog-new-link 'MemberLink (word-node "cat") (pet)) "*-TruthValueKey-*"))
      (test-equal "takes classes as classes" '(2 22.0)
        (begin (take-sections! store section-matrix)
               (map (lambda (key) (assq-ref (store-info store) key)) '(sections section-total)))))))

(check-sections 'SexNode '(FloatValue 0.0 0.0 16.0))

;; As OpenCog was in 2025.
(module-define! (resolve-interface '(opencog)) 'CountTruthValue
                (lambda numbers (cons 'CountTruthValue (map exact->inexact numbers))))
(check-sections 'ConnectorDir '(CountTruthValue 1.0 0.0 16.0))
