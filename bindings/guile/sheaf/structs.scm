;;; The structs of sheaf/sheaf.h that several calls share. Not part of the interface.
;;;
;;; Each group of options is a list of keyword arguments, so that one call can take several groups.

(define-module (sheaf structs)
  #:use-module (sheaf ffi)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (system foreign)
  #:export (engine word-or-all optional-f64 sentences observer check-keywords
            rule-keys rules text-keys text-options parse-keys parse-options parse-method
            vector-keys vector-options cluster-keys cluster-options
            counts-of info-fields file-report-fields))

(define (engine store) (handle 'store store))
(define (word-or-all word) (u32 (or word #xFFFFFFFF)))
(define (optional-f64 x) (optional-array 'f64 (and x (f64vector x))))

;; Without lengths, the tokens are one sentence.
(define (sentences tokens lengths)
  (let ((lengths (or lengths (u32vector (same-length tokens)))))
    (c-struct (size (same-length tokens)) (array 'u32 tokens)
              (size (same-length lengths)) (array 'u32 lengths))))

(define (observer progress notice)
  (define (string pointer) (pointer->string pointer -1 "UTF-8"))
  (options (if progress
               (callback int (list '* '* '* uint64 uint64)
                         (lambda (context stage unit done total)
                           (progress (string stage) (string unit) done total)))
               %null-pointer)
           (if notice
               (callback void '(* *) (lambda (context line) (notice (string line))))
               %null-pointer)
           %null-pointer))

(define (check-keywords arguments . groups)
  (let ((known (concatenate groups)))
    (for-each (lambda (key)
                (unless (memq key known) (refuse "~s is not one of this call's ~s" key known)))
              (filter keyword? arguments))))

(define rule-keys '(#:case #:wall? #:window #:weight #:unordered?))
(define* (rules #:key (case 'unset) (wall? 'unset) (window 'unset) (weight 'unset)
                (unordered? 'unset) #:allow-other-keys)
  (define (rule convert value . more)
    (if (eq? value 'unset) (i32 -1) (apply convert value more)))
  (options (rule choice case '(lower keep)) (rule flag wall?) (rule i32 window)
           (rule choice weight '(flat distance)) (rule flag unordered?)))

(define text-keys
  '(#:encoding #:tokenized? #:threads #:again? #:map-words? #:checkpoint-tokens
    #:checkpoint-seconds))
(define* (text-options #:key encoding tokenized? (threads 0) again? (map-words? #t)
                       (checkpoint-tokens 0) (checkpoint-seconds 60) #:allow-other-keys)
  (options (text encoding) (flag tokenized?) (u32 threads) (flag again?) (flag map-words?)
           (u64 checkpoint-tokens) (u32 checkpoint-seconds)))

(define (parse-method method) (choice method '(mst planar mpg pmfg)))

(define parse-keys '(#:method #:penalty #:unseen #:max-length #:map-words?))
(define* (parse-options #:key (method 'planar) (penalty 1) (unseen 0) (max-length 0)
                        (map-words? #t) #:allow-other-keys)
  (options (f64 penalty) (f64 unseen) (parse-method method) (u32 max-length) (flag map-words?)))

(define vector-keys '(#:over #:weighting #:min-count #:min-squared-norm))
(define* (vector-options #:key (over 'connectors) (weighting 'sqrt) (min-count 20)
                         (min-squared-norm 0) #:allow-other-keys)
  (options (choice over '(connectors disjuncts)) (choice weighting '(raw sqrt ppmi))
           (f64 min-count) (f64 min-squared-norm)))

(define cluster-keys '(#:classes #:threshold #:seed))
(define* (cluster-options #:key (classes 45) threshold (seed 1) #:allow-other-keys)
  (options (u64 seed) (optional-f64 threshold) (u32 classes)))

(define (counts-of . names)
  (map (lambda (name) (cons name uint64)) names))

(define info-fields
  `(,@(counts-of 'words 'vocabulary 'pairs) (observations . ,double)
    ,@(counts-of 'sections 'disjuncts) (section-total . ,double)
    ,@(counts-of 'classes 'substitutions 'generation) (mi-stale? . ,int32)
    (format-version . ,uint32) (sections-stale? . ,int32) (classes-stale? . ,int32)))

(define file-report-fields (counts-of 'inputs 'skipped 'sentences 'tokens 'split-sentences))
