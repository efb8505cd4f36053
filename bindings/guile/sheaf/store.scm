;;; Opening a store, durability, words and maintenance.

(define-module (sheaf store)
  #:use-module (rnrs bytevectors)
  #:use-module (sheaf ffi)
  #:use-module (sheaf options)
  #:use-module (srfi srfi-4)
  #:use-module (system foreign)
  #:export (sheaf-version list-devices store? open-store open-reader close-store abandon-store
            call-with-store call-with-reader atomically learner-state set-learner-state!
            store-rules store-device store-profile no-id lookup-word add-word-counts! get-words
            merge-store! verify-store snapshot-store salvage-store dump-store restore-store))

(define (sheaf-version)
  "Return the library's version, as a string."
  (pointer->string ((library-function '* 'sheaf_version '()))))

(define (call/devices name . arguments)
  (apply call/rows '((platform text) (name text) (driver text) (unusable text) (gpu? byte-flag)
                     (compute-units u32) (memory u64))
         name arguments))

(define (list-devices)
  "Return an alist for each OpenCL device, best first."
  (load-drivers)
  (call/devices 'sheaf_list_devices 'out))

;;; Opening and closing

(define (store? object)
  "Return whether OBJECT is a store, open or closed."
  (handle? 'store object))

(define (open-store path . keywords)
  "Open the store at PATH for writing, or one in memory if PATH is #f. An exception from
(PROGRESS stage unit done total) or (NOTICE line) comes out of the call that they report on."
  (check-keywords keywords 'open)
  (load-drivers)
  (let* ((settings (options-of 'open keywords))
         (store (if path
                    (call/handle 'store 'sheaf_open (text path) settings 'out)
                    (call/handle 'store 'sheaf_open_in_memory settings 'out))))
    (keep-with (engine store) settings)  ; They hold the callbacks.
    (when (and path (not (and=> (memq #:read-only? keywords) cadr)))
      (call 'sheaf_save_unless_closed (engine store)))
    store))

(define (open-reader path)
  "Open the last checkpoint of the store at PATH for reading. That needs no device and no lock."
  (call/handle 'store 'sheaf_open_reader (text path) 'out))

(define (close-store store)
  "Checkpoint STORE if it is open for writing, and release it. If that fails, it is still open."
  (call 'sheaf_close (engine store)))

(define (abandon-store store)
  "Release STORE, and drop what came after its last checkpoint."
  (call 'sheaf_abandon (engine store)))

(define (unless-closed finish store)
  (with-exception-handler
      (lambda (failure)
        (unless (eq? (sheaf-error-code failure) 'closed) (raise-exception failure)))
    (lambda () (finish store))
    #:unwind? #t #:unwind-for-type &sheaf-error))

;; `exit' leaves the store open, so that its status decides whether the work is saved.
(define (call-and-close store procedure)
  (define exiting? #f)
  (define (notice-exit exception)
    (set! exiting? (eq? (exception-kind exception) 'quit))
    (raise-exception exception #:continuable? #t))
  (dynamic-wind
    (const #f)
    (lambda ()
      (call-with-values (lambda () (with-exception-handler notice-exit (lambda () (procedure store))))
        (lambda results
          (unless-closed close-store store)
          (apply values results))))
    (lambda () (unless exiting? (unless-closed abandon-store store)))))

(define (call-with-store path procedure . keywords)
  "Call PROCEDURE with the open store, and then close it, with a checkpoint. If PROCEDURE raises or
jumps out, the store is closed without one. KEYWORDS are those of open-store."
  (call-and-close (apply open-store path keywords) procedure))

(define (call-with-reader path procedure)
  "Call PROCEDURE with the result of open-reader, and then close that."
  (call-and-close (open-reader path) procedure))

;;; Durability

(define (atomically store thunk)
  "Return what THUNK does. If it raises an exception, its changes to STORE are undone."
  (let* ((results '())
         (body (lambda (context) (set! results (call-with-values thunk list)))))
    (call 'sheaf_atomically (engine store) (callback int '(*) body) %null-pointer)
    (apply values results)))

(define (learner-state store)
  "Return the bytevector last given to set-learner-state!, or an empty one."
  (call/table '(count vu8) 'sheaf_get_learner_state (engine store) 'out))

(define (set-learner-state! store bytevector)
  "Keep BYTEVECTOR, of up to 16 MiB, and save it with each checkpoint."
  (unless (bytevector? bytevector) (refuse "expected a bytevector, but got ~s" bytevector))
  (call 'sheaf_set_learner_state (engine store) (bytevector->pointer bytevector)
        (size (bytevector-length bytevector))))

;;; What a store is

(define (store-rules store)
  "The rules that STORE has fixed, as an alist."
  (call/options 'rules 'sheaf_get_rules (engine store) 'out))

(define (store-device store)
  "Return the device that STORE runs on, as an alist."
  (car (call/devices 'sheaf_get_device (engine store) 'out)))

(define (store-profile store)
  "Return an alist for each timed step, if STORE was opened with #:profile? #t."
  (call/rows '((step text) (seconds f64) (calls u64) (bytes u64)) 'sheaf_get_profile (engine store)
             'out))

;;; Words

(define no-id #xFFFFFFFF)

(define (lookup-word store query)
  "Return the id of a word under the case rule, or of class:NAME; or raise the error `not-found'."
  (call/number uint32 'sheaf_lookup (engine store) (text query) 'out))

(define (add-word-counts! store words counts)
  "Add COUNTS to the occurrences of WORDS, which are ids."
  (call 'sheaf_add_word_counts (engine store) (columns '(u32 f64) words counts)))

(define* (get-words store #:optional ids)
  "Return texts, class marks, counts, left sums and right sums: of IDS, or of all words."
  (let ((layout '(count texts u8 f64 f64 f64)))
    (if ids
        (call/table layout 'sheaf_get_words (engine store) (id-array ids) 'out)
        (call/table layout 'sheaf_get_vocabulary (engine store) 'out))))

;;; Whole stores

(define* (merge-store! store reader #:key again?)
  "Add the store that READER has open, and recompute MI. Without AGAIN?, it is the error `conflict'
if both have taken in one input."
  (call 'sheaf_merge (engine store) (engine reader) (flag again?)))

(define (observer-alone keywords)
  (check-keywords keywords #:progress #:notice)
  (observer keywords))

(define (verify-store path . keywords)
  "Check every checksum, sum and reference of the store at PATH, and return its info."
  (call/report 'info 'sheaf_verify (text path) (observer-alone keywords) 'out))

(define* (snapshot-store path target #:key full-copy? link? #:allow-other-keys #:rest keywords)
  "Make TARGET a copy of the last checkpoint at PATH, or with LINK? hard links. Return its info."
  (check-keywords keywords 'snapshot)
  (call/report 'info 'sheaf_snapshot (text path) (text target)
               (i32 (+ (if full-copy? 1 0) (if link? 2 0))) (observer keywords) 'out))

(define (salvage-store path target . keywords)
  "Make TARGET a store from the newest whole generation of a damaged one, and return its info."
  (call/report 'info 'sheaf_salvage (text path) (text target) (observer-alone keywords) 'out))

(define (dump-store path file . keywords)
  "Write the last checkpoint of the store at PATH to FILE, which must not exist."
  (call 'sheaf_dump (text path) (text file) (observer-alone keywords)))

(define (restore-store file target . keywords)
  "Make TARGET a store from the dump in FILE, and return its info."
  (call/report 'info 'sheaf_restore (text file) (text target) (observer-alone keywords) 'out))
