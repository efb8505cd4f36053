;;; Keywords as C's options, and C's reports as alists. Not part of the interface.
;;;
;;; A group is the name of a struct in (sheaf fields), such as `parse' for ParseOptions. It takes
;;; its own keywords and those of the groups within it, all from one list.

(define-module (sheaf options)
  #:use-module (ice-9 match)
  #:use-module (sheaf ffi)
  #:use-module (sheaf fields)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (system foreign)
  #:export (check-keywords options-of arguments-of checked observer word-or-all call/report
            call/options call/columns call/rows))

(define (word-or-all word) (u32 (or word #xFFFFFFFF)))

(define (keyword-value keywords key default)
  (match keywords
    (() default)
    ((name value . rest) (keyword-value rest key (if (eq? name key) value default)))))

(define (observer keywords)
  (define (string pointer) (pointer->string pointer -1 "UTF-8"))
  (let ((progress (keyword-value keywords #:progress #f))
        (notice (keyword-value keywords #:notice #f)))
    (sized-struct
     (if progress
         (callback int (list '* '* '* uint64 uint64)
                   (lambda (context stage unit done total)
                     (progress (string stage) (string unit) done total)))
         %null-pointer)
     (if notice
         (callback void '(* *) (lambda (context line) (notice (string line))))
         %null-pointer)
     %null-pointer)))

(define (keywords-of group)
  (append-map (match-lambda
                ((_ ('options part) _) (keywords-of part))
                ((_ 'observer _) '(#:progress #:notice))
                ((name _ _) (list (symbol->keyword name))))
              (assq-ref option-fields group)))

(define (check-keywords keywords . known)
  "Refuse KEYWORDS unless each is KNOWN: as itself, or by its group."
  (let ((known (append-map (lambda (x) (if (keyword? x) (list x) (keywords-of x))) known)))
    (let next ((rest keywords))
      (match rest
        (() #t)
        ((key value . rest)
         (unless (memq key known)
           (refuse "~s is not one of this call's ~s" key (delete-duplicates known)))
         (next rest))
        ((key) (refuse "~s has no value" key))))))

;; One field, as an argument. An optional one, whose default is `unset', may be given as #f.
(define (pack field keywords)
  (match-let* (((name type default) field)
               (value (keyword-value keywords (symbol->keyword name) default))
               (optional? (eq? default 'unset))
               (unset? (and optional? (or (eq? value 'unset) (not (or value (eq? type 'flag)))))))
    (match type
      (('options group) (options-of group keywords))
      ('observer (observer keywords))
      ((and (or 'f32 'f64) (? (const optional?)))
       (optional-array type (and (not unset?) (list->typed-array type 1 (list value)))))
      ((? (const unset?)) (i32 -1))
      (('choice . names) (choice value names))
      ('flag (flag value))
      ('text (text (if (symbol? value) (symbol->string value) value)))
      ('texts (let ((strings (if (string? value) (list value) (or value '()))))
                (car (texts (append strings '(#f))))))
      ('word (word-or-all value))
      (_ (cons (c-type type) value)))))

(define (c-type type)
  (match type
    ('i32 int32) ('u32 uint32) ('u64 uint64) ('size size_t) ('f32 float) ('f64 double)
    ((or 'flag ('choice . _)) int32)))

(define (arguments-of group keywords . names)
  "The fields of GROUP that have these NAMES, or else all, as arguments of a call."
  (let ((fields (assq-ref option-fields group)))
    (map (lambda (field) (pack field keywords))
         (if (null? names) fields (map (lambda (name) (assq name fields)) names)))))

(define (checked group keywords . names)
  "Likewise, for a call that takes no other keywords."
  (check-keywords keywords group)
  (apply arguments-of group keywords names))

(define (options-of group keywords) (apply sized-struct (arguments-of group keywords)))

(define (read-struct fields name arguments)
  (let* ((types (map cadr fields))
         (numbers (apply call/struct (map c-type types) name arguments)))
    (filter-map (lambda (field type n)
                  (match type
                    ((? (const (and (eqv? n -1) (memq 'unset field)))) #f)
                    ('flag (cons (car field) (positive? n)))
                    (('choice . names) (cons (car field) (list-ref names n)))
                    (_ (cons (car field) n))))
                fields types numbers)))

(define (call/report report name . arguments)
  (read-struct (assq-ref report-fields report) name arguments))

;; For a call that fills in options. Those that it leaves unset are left out.
(define (call/options group name . arguments)
  (read-struct (assq-ref option-fields group) name arguments))

;; For a call that gives a table. Each of FIELDS is a column's (NAME TYPE).
(define (call/columns fields name . arguments)
  (define column-of
    (match-lambda
      ('text 'texts) ('word 'u32) ('size 'u64) ('byte-flag 'u8)
      ((or 'flag ('choice . _)) 's32)
      (type type)))
  (apply call/table (cons 'count (map (compose column-of cadr) fields)) name arguments))

;; Likewise, as an alist for each row.
(define (call/rows fields name . arguments)
  (define (entry field value)
    (cons (car field) (match (cadr field)
                        ((or 'flag 'byte-flag) (positive? value))
                        (('choice . names) (list-ref names value))
                        (_ value))))
  (call-with-values (lambda () (apply call/columns fields name arguments))
    (lambda columns (apply map (lambda row (map entry fields row)) (map array->list columns)))))
