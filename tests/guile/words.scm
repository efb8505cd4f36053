(define (named-pairs store)
  (define-values (texts . sums) (get-words store))
  (define-values (left right counts mi) (scan-pairs store))
  (map (lambda (left right count) (list (vector-ref texts left) (vector-ref texts right) count))
       (u32vector->list left) (u32vector->list right) (f64vector->list counts)))

(define (counted-by count . rules)
  (call-with-store #f (lambda (store) (apply set-rules! store rules) (count store) (named-pairs store))))

(let* ((rules '(#:case lower #:wall? #t #:window 1))
       (expected (apply counted-by (lambda (store) (count-text! store "İYİ Cat\nthe cat" #:tokenized? #t))
                        rules)))
  (test-equal "text has four pairs" 4 (length expected))
  (for-each (lambda (count) (test-equal "words come under the store's rules" expected
                              (apply counted-by count rules)))
            (list (lambda (store) (count! store '(("İYİ" "Cat") () ("the" "cat"))))
                  (lambda (store) (count! store '("İYİ" "Cat")) (count! store '("the" "cat")))
                  (lambda (store) (count! store #("İYİ" "Cat" "the" "cat") #:lengths #u32(2 2))))))

(test-equal "a gap keeps its place" '(("cup" "tea" 1.0))
  (counted-by (lambda (store) (count! store '(("cup" #f "tea") ("a" #f #f "b")))) #:window 2))

(call-with-store #f
  (lambda (store)
    (set-rules! store #:case 'lower #:wall? #t)
    (for-each (lambda (call) (test-equal "refuses bad words" 'invalid-argument (failure (call))))
              (list (lambda () (count! store "a b"))
                    (lambda () (count! store '("a" 1)))
                    (lambda () (count! store '("a" "b") #:lengths #u32(3)))
                    (lambda () (count! store '("a" "b") #:window 5000))
                    (lambda () (count-sections! store '("a" #f)))))
    (test-equal "and takes none of them in" 0 (assq-ref (store-info store) 'vocabulary))
    (count! store '("a" "b"))
    (compute-mi! store)
    (test-equal "parses words, with the wall and an unknown one" #u32(3)
      (third (columns (parse store '("A" "b" "new")))))
    (count-sections! store '("A" "b"))
    (test-equal "counts their sections" 3 (assq-ref (store-info store) 'sections))))

(call-with-store #f
  (lambda (store)
    (set-rules! store #:adjacent? #t)
    (count! store '("a" "b" "c"))
    (compute-mi! store)
    (test-equal "gives words one root" 1
      (count (lambda (head) (= head no-id)) (u32vector->list (parse-heads store '("a" "b" "c")))))))

(let ((first (write-scratch "first.txt" "a b\n"))
      (second (write-scratch "second.jsonl" "{\"body\": \"a c\"}\n"))
      (names (lambda (store) (map (lambda (input) (basename (assq-ref input 'name))) (store-inputs store)))))
  (call-with-store #f
    (lambda (store)
      (count-files! store (list folder) #:include '("first.*") #:tokenized? #t)
      (count-files! store (list second) #:field "body" #:tokenized? #t)
      (test-equal "lists inputs" '("first.txt" "second.jsonl") (names store))
      (test-equal "with their use" '(counted "body" #t)
        (map (lambda (key) (assq-ref (last (store-inputs store)) key)) '(use field finished?)))
      (remove-files! store (list first))
      (test-equal "removes a file" '((("a" "c" 1.0)) ("second.jsonl"))
        (list (named-pairs store) (names store)))
      (test-equal "once" 'conflict (failure (remove-files! store (list first)))))))

(define (undocumented interface)
  (filter identity
          (module-map (lambda (name variable)
                        (let ((value (variable-ref variable)))
                          (and (procedure? value) (not (procedure-documentation value)) name)))
                      interface)))

(test-equal "every procedure has a docstring" '()
  (append-map (compose undocumented resolve-interface) '((sheaf) (sheaf opencog))))
