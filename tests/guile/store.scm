(define path (scratch "store"))
(define (observations store) (assq-ref (store-info store) 'observations))

;; First, because the drivers load once in a process.
(test-equal "the collector runs on another thread while the device starts" 1
  (let* ((done? #f)
         (collector (call-with-new-thread (lambda () (while (not done?) (gc) (usleep 1000)))))
         (store (open-store #f #:start-in-background? #t)))
    (count! store (intern-words! store '("a" "b")))
    (gc)
    (set! done? #t)
    (join-thread collector)
    (let ((pairs (assq-ref (store-info store) 'pairs)))
      (close-store store)
      pairs)))

(define closed
  (call-with-store path
    (lambda (store)
      (set-rules! store #:window 6 #:case 'keep)
      (test-equal "interns in order of first appearance" #u32(0 1 2 1)
        (intern-words! store '("I" "saw" "猫" "saw")))
      (count! store #u32(0 1 2 1))
      (test-equal "computes MI of every pair" 5 (compute-mi! store))
      (set-learner-state! store (string->utf8 "line 1"))
      store)))

(test-equal "call-with-store closes" 'closed (failure (store-info closed)))

(test-equal "an exception passes through call-with-store" 'boom
  (guard (error (#t error))
    (call-with-store path (lambda (store) (count! store #u32(0 1)) (raise-exception 'boom)))))

(call-with-reader path
  (lambda (reader)
    (test-equal "only the run that returned was saved" 6.0 (observations reader))
    (test-equal "keeps the learner's state" "line 1" (utf8->string (learner-state reader)))
    (test-equal "keeps the rules"
      '((case . keep) (window . 6) (weight . flat) (unordered? . #f) (adjacent? . #f))
      (store-rules reader))
    (test-equal "text is UTF-8 in any locale"
      '(#("猫") #u8(0) #f64(1) #f64(1) #f64(2)) (columns (get-words reader #u32(2))))
    (test-equal "finds words" (u32vector 2 no-id) (find-words reader '("猫" "dog")))
    (test-equal "scans a range" '(#u32(1 1) #u32(1 2) #f64(1 1))
      (take (columns (scan-pairs reader #:from 1 #:to 2)) 3))
    (test-equal "a reader refuses to write" 'invalid-argument (failure (compute-mi! reader)))))

(call-with-store path
  (lambda (store)
    (test-equal "a second writer is refused" 'locked (failure (open-store path)))
    (test-equal "counts pairs above an MI" 2 (count-pairs store #:mi-above 0.1))
    (test-equal "bins MI" '(#u64(1 4) 0 0 0) (columns (mi-histogram store #:low -2 #:high 1.9 #:bins 2)))
    (add-pairs! store #u32(0 2) #u32(1 2) #f64(0.5 4))
    (set-pairs! store #u32(1) #u32(1) #f64(7))
    (erase-pairs! store #u32(0) #u32(2))
    (test-equal "adds, sets and erases" #f64(2.5 4 7 0)
      (car (columns (get-pairs store #u32(0 2 1 0) #u32(1 2 1 2)))))
    (test-equal "filters" #f64(7) (third (columns (filter-pairs store #:min-count 5))))
    (test-equal "trims" 2 (trim-pairs! store #:min-count 2))
    (test-equal "ranks by MI" #u32(2) (car (columns (strongest-pairs store #:top 1))))
    (test-equal "ranks by another measure, and no word with itself" #f64(2.5)
      (fifth (columns (collocations store #:by 'count #:top 1 #:stop '("unheard")))))

    (test-equal "atomically returns its values" '(1 2) (columns (atomically store (lambda () (values 1 2)))))
    (test-equal "atomically passes an exception on" 'not-found
      (failure (atomically store (lambda () (count! store #u32(0 1)) (lookup-word store "dog")))))
    (test-equal "no jump crosses the library" 'cancelled
      (failure (let/ec jump (atomically store (lambda () (count! store #u32(0 1)) (jump #t))))))
    (test-equal "and both are undone" 13.5 (observations store))

    (for-each (lambda (call) (test-equal "refuses a bad call" 'invalid-argument (failure (call))))
              (list (lambda () (count! store #u32(0 9)))
                    (lambda () (count! store #u8(0 1 0 0)))
                    (lambda () (count! store #u32(0 1) #:lengths #u32(3)))
                    (lambda () (count! "store" #u32(0 1)))
                    (lambda () (add-pairs! store #u32(0 1) #u32(0 1) #f64(1)))
                    (lambda () (intern-words! store '("a\0b")))
                    (lambda () (intern-words! store '(#f)))
                    (lambda () (compute-mi! store #:pass 'some))
                    (lambda () (count-files! store '("a") #:tokenised? #t))))
    (test-equal "MI of plain vectors" #f64(1 -1) (mi-of store #f64(2 1) #f64(2 4) #f64(4 4) 8))))

(test-equal "tokenizes" '(#("hi" "!" "bye" ".") #u32(2 2)) (columns (tokenize "Hi! Bye.")))

(let ((info (verify-store path)))
  (dump-store path (scratch "dump"))
  (test-equal "a dump restores" 13.5
    (assq-ref (restore-store (scratch "dump") (scratch "restored")) 'observations))
  (test-equal "a snapshot is the same store" info (snapshot-store path (scratch "snapshot")))
  (test-equal "also as links" info (snapshot-store path (scratch "linked") #:link? #t)))

(let ((file (write-scratch "two.txt" "a b c\nb c\n"))
      (notices '()))
  (call-with-store #f
    (lambda (store)
      (test-equal "counts files" 5 (assq-ref (count-files! store (list file) #:tokenized? #t) 'tokens))
      (gc)
      (count-files! store (list file) #:tokenized? #t)
      (test-assert "tells of a skipped file" (any (lambda (line) (string-contains line "two.txt")) notices))
      (test-assert "names its device" (member (store-device store) (list-devices)))
      (test-assert "profiles" (member "device start" (map cdar (store-profile store))))
      (for-each join-thread
                (map (lambda (i) (begin-thread (for-each (lambda (j) (count! store #u32(0 1))) (iota 200))))
                     (iota 3)))
      (test-equal "threads lose nothing" 604.0 (observations store)))
    #:profile? #t #:notice (lambda (line) (set! notices (cons line notices))))
  (test-equal "an exception in progress stops the call" 'stop
    (guard (error (#t error))
      (call-with-store #f (lambda (store) (count-files! store (list file)))
                       #:progress (lambda report (raise-exception 'stop))))))
