;;; Opening a store, durability, words and maintenance.

(define-module (sheaf store)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (sheaf ffi)
  #:use-module (sheaf structs)
  #:use-module (srfi srfi-4)
  #:use-module (system foreign)
  #:export (sheaf-version list-devices store? open-store open-reader close-store abandon-store
            call-with-store call-with-reader checkpoint! start-checkpoint! wait-for-checkpoint!
            atomically learner-state set-learner-state! store-info store-rules set-rules!
            store-device store-profile no-id intern-words! intern-classes! find-words find-classes
            lookup-word add-word-counts! get-words merge-store! verify-store snapshot-store
            salvage-store dump-store restore-store))

(define (sheaf-version) (pointer->string ((library-function '* 'sheaf_version '()))))

;; Columns as an alist for each row.
(define (rows names . columns)
  (apply map (lambda row (map cons names row)) (map array->list columns)))

(define (call/devices name . arguments)
  (call-with-values
      (lambda () (apply call/table '(count texts texts texts texts u8 u32 u64) name arguments))
    (lambda (platforms names drivers unusable gpu? . sizes)
      (apply rows '(platform name driver unusable gpu? compute-units memory)
             platforms names drivers unusable (list->vector (map positive? (u8vector->list gpu?)))
             sizes))))

(define (list-devices)
  (load-drivers)
  (call/devices 'sheaf_list_devices 'out))

;;; Opening and closing

(define (store? object) (handle? 'store object))

(define* (open-store path #:key device (device-memory 0) (create? #t) start-in-background? profile?
                     progress notice)
  "Open the store at PATH for writing, or one in memory if PATH is #f. An exception from
(PROGRESS stage unit done total) or (NOTICE line) comes out of the call that they report on."
  (load-drivers)
  (let* ((callbacks (observer progress notice))
         (settings (options (text device) (u64 device-memory) callbacks (flag create?)
                            (flag start-in-background?) (flag profile?)))
         (store (if path
                    (call/handle 'store 'sheaf_open (text path) settings 'out)
                    (call/handle 'store 'sheaf_open_in_memory settings 'out))))
    (keep-with (engine store) callbacks)
    store))

(define (open-reader path) (call/handle 'store 'sheaf_open_reader (text path) 'out))
(define (close-store store) (call 'sheaf_close (engine store)))
(define (abandon-store store) (call 'sheaf_abandon (engine store)))

(define (unless-closed finish store)
  (with-exception-handler
      (lambda (failure)
        (unless (eq? (sheaf-error-code failure) 'closed) (raise-exception failure)))
    (lambda () (finish store))
    #:unwind? #t #:unwind-for-type &sheaf-error))

(define (call-and-close store procedure)
  (dynamic-wind
    (const #f)
    (lambda ()
      (call-with-values (lambda () (procedure store))
        (lambda results
          (unless-closed close-store store)
          (apply values results))))
    (lambda () (unless-closed abandon-store store))))

(define (call-with-store path procedure . keywords)
  "Call PROCEDURE with the open store, and then close it, with a checkpoint. If PROCEDURE does not
return, the store is closed without one. KEYWORDS are those of open-store."
  (call-and-close (apply open-store path keywords) procedure))

(define (call-with-reader path procedure) (call-and-close (open-reader path) procedure))

;;; Durability

(define (checkpoint! store) (call/number uint64 'sheaf_checkpoint (engine store) 'out))
(define (start-checkpoint! store) (call 'sheaf_start_checkpoint (engine store)))
(define (wait-for-checkpoint! store)
  (call/number uint64 'sheaf_wait_for_checkpoint (engine store) 'out))

(define (atomically store thunk)
  "Return what THUNK does. If it raises an exception, its changes to STORE are undone."
  (let* ((results '())
         (body (lambda (context) (set! results (call-with-values thunk list)))))
    (call 'sheaf_atomically (engine store) (callback int '(*) body) %null-pointer)
    (apply values results)))

(define (learner-state store) (call/table '(count vu8) 'sheaf_get_learner_state (engine store) 'out))

(define (set-learner-state! store bytevector)
  (unless (bytevector? bytevector) (refuse "expected a bytevector, but got ~s" bytevector))
  (call 'sheaf_set_learner_state (engine store) (bytevector->pointer bytevector)
        (size (bytevector-length bytevector))))

;;; What a store is

(define (call/info name . arguments)
  (let ((info (apply call/report info-fields name arguments)))
    (for-each (lambda (flag) (assq-set! info flag (positive? (assq-ref info flag))))
              '(mi-stale? sections-stale? classes-stale?))
    info))

(define (store-info store) (call/info 'sheaf_get_info (engine store) 'out))

(define (store-rules store)
  "The rules that STORE has fixed, as an alist."
  (map (match-lambda
         (('case . n) (cons 'case (list-ref '(lower keep) n)))
         (('weight . n) (cons 'weight (list-ref '(flat distance) n)))
         (('window . n) (cons 'window n))
         ((name . n) (cons name (positive? n))))
       (filter (lambda (rule) (>= (cdr rule) 0))
               (call/report (map (lambda (key) (cons (keyword->symbol key) int32)) rule-keys)
                            'sheaf_get_rules (engine store) 'out))))

(define (set-rules! store . keywords)
  (check-keywords keywords rule-keys)
  (call 'sheaf_set_rules (engine store) (apply rules keywords)))

(define (store-device store) (car (call/devices 'sheaf_get_device (engine store) 'out)))

(define (store-profile store)
  (call-with-values
      (lambda () (call/table '(count texts f64 u64 u64) 'sheaf_get_profile (engine store) 'out))
    (lambda columns (apply rows '(step seconds calls bytes) columns))))

;;; Words

(define no-id #xFFFFFFFF)

(define (ids-of name store strings)
  (let* ((given (texts strings))
         (ids (make-u32vector (length strings))))
    (call name (engine store) given (array 'u32 ids))
    ids))

(define (intern-words! store strings) (ids-of 'sheaf_intern_words store strings))
(define (intern-classes! store names) (ids-of 'sheaf_intern_classes store names))
(define (find-words store strings) (ids-of 'sheaf_find_words store strings))
(define (find-classes store names) (ids-of 'sheaf_find_classes store names))
(define (lookup-word store query) (call/number uint32 'sheaf_lookup (engine store) (text query) 'out))

(define (add-word-counts! store words counts)
  (call 'sheaf_add_word_counts (engine store) (array 'u32 words) (array 'f64 counts)
        (size (same-length words counts))))

(define* (get-words store #:optional ids)
  "Return texts, class marks, counts, left sums and right sums: of IDS, or of all words."
  (let ((layout '(count texts u8 f64 f64 f64)))
    (if ids
        (call/table layout 'sheaf_get_words (engine store) (array 'u32 ids)
                    (size (same-length ids)) 'out)
        (call/table layout 'sheaf_get_vocabulary (engine store) 'out))))

;;; Whole stores

(define* (merge-store! store reader #:key again?)
  (call 'sheaf_merge (engine store) (engine reader) (flag again?)))

(define* (verify-store path #:key progress)
  (call/info 'sheaf_verify (text path) (observer progress #f) 'out))

(define* (snapshot-store path target #:key full-copy? progress)
  (call/info 'sheaf_snapshot (text path) (text target) (flag full-copy?) (observer progress #f) 'out))

(define* (salvage-store path target #:key progress notice)
  (call/info 'sheaf_salvage (text path) (text target) (observer progress notice) 'out))

(define* (dump-store path file #:key progress)
  (call 'sheaf_dump (text path) (text file) (observer progress #f)))

(define* (restore-store file target #:key progress)
  (call/info 'sheaf_restore (text file) (text target) (observer progress #f) 'out))
