(define corpus (write-scratch "corpus.txt" "the cat sat\nthe dog sat\n"))

(call-with-store #f
  (lambda (store)
    (test-equal "parses a score matrix" '(#u32(0 1) #u32(2 2))
      (columns (parse-scores store #f64(0 1 3  0 0 2  0 0 0) #:method 'mst)))
    (test-equal "refuses one that is not square" 'invalid-argument
      (failure (parse-scores store #f64(0 1 3))))
    (test-equal "compares dense rows" '(#u32(0) #u32(2) #f64(1))
      (columns (dense-cosine store #f32(1 0  0 1  2 0) 2 #:threshold 0.5)))

    (test-equal "learns" 3
      (assq-ref (learn! store (list corpus) #:tokenized? #t #:penalty 9 #:min-count 1 #:classes 3)
                'classes))
    (let ((cat (lookup-word store "cat"))
          (dog (lookup-word store "dog"))
          (visited '()))
      (test-equal "parses ids" '(#u32(0 1 0) #u32(1 2 1) #u32(2 1))
        (columns (parse store #u32(0 1 2 0 1) #:lengths #u32(3 2) #:penalty 9)))
      (test-equal "gives heads" '(#u32(#xFFFFFFFF))
        (columns (parse-heads store (u32vector cat) #:method 'projective)))
      (test-assert "keeps adjacent pairs" (positive? (u32vector-length (scan-adjacent-pairs store))))
      (parse-files store (list corpus) (lambda parse (set! visited parse)) #:tokenized? #t #:penalty 9)
      (test-equal "parses files" '(#("the" "dog" "sat") #u32(0 1) #u32(1 2)) visited)
      (test-equal "finds the similar word" (u32vector dog)
        (second (columns (similar store #:word cat #:top 1 #:min-count 1))))

      (test-equal "finds it over pairs" (u32vector dog)
        (second (columns (similar store #:word cat #:over 'pairs #:top 1 #:min-count 1))))
      (let* ((options '(#:dimensions 2 #:min-count 1))
             (vectors (columns (apply word-vectors store options)))
             (words (u32vector-length (first vectors)))
             (file (write-scratch "words.vec" "")))
        (test-equal "makes dense vectors" (list 2 (* 2 words))
          (map array-length (cdr vectors)))
        (test-approximate "of length 1" 1
          (magnitude (make-rectangular (f32vector-ref (third vectors) 0)
                                       (f32vector-ref (third vectors) 1)))
          1e-6)
        (apply export-word-vectors store file options)
        (test-equal "writes them" words (call-with-input-file file read))
        (test-equal "scores them" 1.0
          (assq-ref (apply evaluate-similarity store
                           (list (write-scratch "ratings.txt" "cat cat 9\nthe cat 1\n")) options)
                    'spearman)))

      (let ((id (find-disjuncts store #u32(0 2) #u8(0 1) #u32(2))))
        (test-equal "reads a disjunct back" '(#u32(0 2) #u8(0 1) #u32(2) #u64(0))
          (columns (get-disjuncts store id)))
        (count-linked-sections! store #u32(0 1 2) #u32(0 1) #u32(1 2))
        (count-sections! store #u32(0 1 2) #:penalty 9)
        (add-sections! store (u32vector cat) id #f64(0.5))
        (test-equal "counts sections in every way" #f64(3.5) (get-sections store (u32vector cat) id)))

      (let ((treebank (write-scratch "gold.conllu" "\
1\tthe\t_\tDET\t_\t_\t2\tdet\t_\t_
2\tcat\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_
3\tsat\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n")))
        (test-equal "evaluates" '(2 100.0 100.0)
          (let ((report (evaluate-treebank store (list treebank) #:penalty 9)))
            (map (lambda (key) (assq-ref report key)) '(links attachment many-to-one)))))

      (let ((pet (u32vector-ref (intern-classes! store '("pet")) 0)))
        (set-memberships! store (u32vector cat dog) (u32vector pet pet))
        (test-equal "substitutes" 2 (assq-ref (substitute! store) 'pairs-merged))
        (test-equal "keeps the map" pet (u32vector-ref (substitution-map store) dog))))
    (clear-sections! store)
    (test-equal "clears sections" '(#u32() #u32() #f64()) (columns (scan-sections store)))))

(call-with-store #f
  (lambda (store)
    (define (learn . keywords)
      (apply learn! store (list corpus) #:tokenized? #t #:window 2 #:min-count 1 keywords))
    (learn #:penalty 9)
    (test-equal "takes rules with the text" 2 (assq-ref (store-rules store) 'window))
    (test-equal "keeps sections that were parsed otherwise" 'conflict (failure (learn #:penalty 8)))
    (learn #:penalty 8 #:replace? #t)
    (test-equal "unless it is to replace them" 6.0 (assq-ref (store-info store) 'section-total))))
