;;; guile learner.scm STORE FILE
;;; Counts a file, and shows its strongest pair.

(use-modules (srfi srfi-4) (sheaf))

(define-values (script path file) (apply values (command-line)))

(call-with-store path
  (lambda (store)
    (set-rules! store #:window 6 #:case 'lower)
    (count-files! store (list file) #:mi 'all)
    (define-values (left right counts mi) (strongest-pairs store #:top 1 #:min-count 3))
    (define-values (texts . rest) (get-words store))
    (format #t "~a ~a: ~a~%" (vector-ref texts (u32vector-ref left 0))
            (vector-ref texts (u32vector-ref right 0)) (f64vector-ref counts 0)))
  #:notice (lambda (line) (format #t "~a~%" line)))
