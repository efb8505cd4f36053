;;; Calling libsheaf: checked arguments, results, callbacks and errors. Not part of the interface.
;;;
;;; An argument is a pointer, or a number paired with its C type. Whatever could crash the library,
;;; such as a vector of the wrong type or length, is refused here.

(define-module (sheaf ffi)
  #:use-module (ice-9 control)
  #:use-module (ice-9 exceptions)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (srfi srfi-9)
  #:use-module (system foreign)
  #:export (&sheaf-error sheaf-error? sheaf-error-code fail refuse library-function load-drivers
            i32 u32 u64 size f64 flag choice text texts array columns id-array optional-array
            same-length c-struct sized-struct make-handle handle? handle engine keep-with
            call call/number call/array call/handle call/table call/struct read-table copy-array
            callback))

;;; Errors

(define-exception-type &sheaf-error &error make-sheaf-error sheaf-error? (code sheaf-error-code))

(set-procedure-property! sheaf-error? 'documentation
                         "Return whether an exception is one of SheafDB's failures.")
(set-procedure-property! sheaf-error-code 'documentation
                         "Return the kind of a failure, as a symbol such as not-found.")

(define codes
  #(unexpected ok invalid-argument not-found bad-input conflict not-ready not-a-store newer-format
    damaged locked io disk-full no-device out-of-memory device-failure compile cancelled closed
    forked))

(define (make-error-with code message)
  (make-exception (make-sheaf-error code) (make-exception-with-message message)))

(define (fail code template . values)
  (raise-exception (make-error-with code (apply simple-format #f template values))))

(define (refuse template . values) (apply fail 'invalid-argument template values))

;;; The library

;; In a prefix, wherever it has moved to, this file is share/guile/site/3.0/sheaf/ffi.scm.
(define library
  (let* ((name "libsheaf.so.1")
         (prefix (string-append (dirname (or (%search-load-path "sheaf/ffi.scm") "."))
                                "/../../../../../")))
    (dynamic-link (or (find file-exists? (map (lambda (lib) (string-append prefix lib name))
                                              '("lib/" "lib64/")))
                      name))))

(define (library-function result name types)
  (pointer->procedure result (dynamic-func (symbol->string name) library) types))

(define last-error (library-function '* 'sheaf_last_error '()))
(define free (library-function void 'sheaf_free '(*)))

((library-function int 'sheaf_use_guile_wording '()))

;;; Arguments

(define (i32 n) (cons int32 n))
(define (u32 n) (cons uint32 n))
(define (u64 n) (cons uint64 n))
(define (size n) (cons size_t n))
(define (f64 x) (cons double x))
(define (flag x) (i32 (if x 1 0)))

(define (choice symbol symbols)
  (i32 (or (list-index (lambda (known) (eq? known symbol)) symbols)
           (refuse "~s is not one of ~s" symbol symbols))))

(define (type-of argument) (if (pair? argument) (car argument) '*))
(define (value-of argument) (if (pair? argument) (cdr argument) argument))

;; The collector cannot see addresses inside C structs.
(define referents (make-weak-key-hash-table))
(define (keep-with holder kept)
  (hashq-set! referents holder kept)
  holder)

(define (c-struct . fields)
  (if (null? fields)
      %null-pointer
      (keep-with (make-c-struct (map type-of fields) (map value-of fields)) fields)))

;; A struct that begins with its size.
(define (sized-struct . fields)
  (apply c-struct (size (sizeof (cons size_t (map type-of fields)))) fields))

;; #f is null.
(define (text string)
  (cond ((not string) %null-pointer)
        ((and (string? string) (not (string-index string #\nul))) (string->pointer string "UTF-8"))
        (else (refuse "~s is not a string without NULs" string))))

;; A list of strings, as two arguments: the array and its length.
(define (texts strings)
  (unless (list? strings) (refuse "expected a list of strings, but got ~s" strings))
  (list (apply c-struct (map text strings)) (size (length strings))))

(define (array type vector)
  (unless (and (bytevector? vector) (eq? (array-type vector) type))
    (refuse "expected a ~avector, but got ~a" type
            (if (bytevector? vector) (simple-format #f "a ~avector" (array-type vector)) vector)))
  (bytevector->pointer vector))

(define (optional-array type vector)
  (if vector (array type vector) %null-pointer))

;; These vectors of these types, as arguments: their arrays, and then their one length.
(define (columns types . vectors)
  (append (map array types vectors) (list (size (apply same-length vectors)))))

;; Likewise, for a u32vector or a list of ids.
(define (id-array ids) (columns '(u32) (if (list? ids) (list->u32vector ids) ids)))

;; The length that these vectors share. Others, such as #f, are passed over.
(define (same-length . vectors)
  (match (delete-duplicates (map array-length (filter bytevector? vectors)))
    (() 0)
    ((length) length)
    (lengths (refuse "the vectors must have one length, but have ~a" lengths))))

(define-record-type <sheaf>
  (make-handle kind pointer)
  any-handle?
  (kind handle-kind)
  (pointer handle-pointer))

(define (handle? kind object)
  (and (any-handle? object) (eq? (handle-kind object) kind)))

(define (handle kind object)
  (unless (handle? kind object) (refuse "expected a ~a, but got ~s" kind object))
  (handle-pointer object))

(define (engine store) (handle 'store store))

;;; Callbacks

(define callback-failure (make-thread-local-fluid #f))

;; No jump may cross the library's frames, so the C function returns 1 instead, and the call that
;; it belongs to raises the exception.
(define (callback result types procedure)
  (define (run . arguments)
    (let/ec return
      (let ((finished? #f))
        (dynamic-wind
          (const #f)
          (lambda ()
            (with-exception-handler (lambda (failure) (fluid-set! callback-failure (list failure)))
              (lambda () (apply procedure arguments))
              #:unwind? #t)
            (set! finished? #t)
            (if (fluid-ref callback-failure) 1 0))
          (lambda ()
            (unless finished?
              (fluid-set! callback-failure
                          (list (make-error-with 'cancelled "a callback cannot be left by a jump")))
              (return 1)))))))
  (procedure->pointer result run types))

;;; Calls

(define functions (make-weak-key-hash-table))  ; Unlike a plain table, safe from several threads.

(define (call name . arguments)
  (let* ((arguments (append-map (lambda (x) (if (list? x) x (list x))) arguments))
         (function (or (hashq-ref functions name)
                       (let ((made (library-function int name (map type-of arguments))))
                         (hashq-set! functions name made)
                         made)))
         (status (apply function (map value-of arguments)))
         (failure (fluid-ref callback-failure)))
    (fluid-set! callback-failure #f)
    (when failure (raise-exception (car failure)))
    (unless (zero? status)
      (raise-exception (make-error-with (vector-ref codes (1+ status))
                                        (pointer->string (last-error) -1 "UTF-8"))))))

;; Each of the following puts its result's address where the symbol `out' stands.
(define (call/out out name arguments)
  (apply call name (map (lambda (argument) (if (eq? argument 'out) out argument)) arguments))
  out)

(define (call/number type name . arguments)
  (let ((out (bytevector->pointer (make-bytevector (sizeof type) 0))))
    (car (parse-c-struct (call/out out name arguments) (list type)))))

;; For a call that fills an array of this type, as long as the arrays that it is GIVEN.
(define (call/array type name store given out)
  (let ((result (make-typed-array type 0 (cdr (last given)))))
    (call name store given (array type result))
    result))

(define (call/handle kind name . arguments)
  (let ((pointer (apply call/number '* name arguments)))
    (set-pointer-finalizer! pointer (dynamic-func "sheaf_free" library))
    (make-handle kind pointer)))

;; Returns the fields after the size, which have these C types.
(define (call/struct types name . arguments)
  (let ((blank (apply sized-struct (map (lambda (type) (cons type 0)) types))))
    (cdr (parse-c-struct (call/out blank name arguments) (cons size_t types)))))

(define (copy-array type pointer count)
  (let ((copy (make-typed-array type 0 count)))
    (unless (zero? count)
      (let ((bytes (bytevector-length copy)))
        (bytevector-copy! (pointer->bytevector pointer bytes) 0 copy 0 bytes)))
    copy))

(define (read-column kind pointer count)
  (define (read-list type)
    (if (zero? count) '() (parse-c-struct pointer (make-list count type))))
  (match kind
    ('texts (list->vector (map (lambda (text) (pointer->string text -1 "UTF-8")) (read-list '*))))
    (('list type) (read-list type))
    (type (copy-array type pointer count))))

;; In `layout', `count' gives the length of the columns after it. A column is a SRFI-4 type,
;; `texts' for a vector of strings, or (list C-TYPE). (one C-TYPE) is a single value.
(define (read-table pointer layout)
  (let next ((layout layout)
             (fields (parse-c-struct pointer (map (match-lambda
                                                    ('count size_t)
                                                    (('one type) type)
                                                    (_ '*))
                                                  layout)))
             (count 0))
    (match layout
      (() '())
      (('count . rest) (next rest (cdr fields) (car fields)))
      ((('one _) . rest) (cons (car fields) (next rest (cdr fields) count)))
      ((kind . rest) (cons (read-column kind (car fields) count) (next rest (cdr fields) count))))))

;; Returns the columns as multiple values. `layout' may also be a procedure that reads them.
(define (call/table layout name . arguments)
  (let* ((pointer (apply call/number '* name arguments))
         (columns (if (procedure? layout) (layout pointer) (read-table pointer layout))))
    (free pointer)
    (apply values columns)))

;;; Drivers

;; While an OpenCL driver loads, it may hold the signal with which the collector restarts threads,
;; so no collection may run. The caller's own call meets any failure again, and reports it.
(define drivers
  (delay (begin
           (gc-disable)
           (false-if-exception (free (call/number '* 'sheaf_list_devices 'out)))
           (gc-enable))))

(define (load-drivers) (force drivers))
