;;; guile query.scm STORE WORD
;;; Shows a word's strongest pairs, also while a learner writes to the store.

(use-modules (srfi srfi-4) (sheaf))

(define-values (script path word) (apply values (command-line)))

(call-with-reader path
  (lambda (reader)
    (define-values (texts . rest) (get-words reader))
    (define-values (left right counts mi)
      (strongest-pairs reader #:word (lookup-word reader word) #:top 3 #:min-count 3))
    (for-each (lambda (left right count)
                (format #t "~a ~a: ~a~%" (vector-ref texts left) (vector-ref texts right) count))
              (u32vector->list left) (u32vector->list right) (f64vector->list counts))))
