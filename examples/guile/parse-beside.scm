;;; guile parse-beside.scm STORE <TEXT
;;; Parses each line by the newest checkpoint, while a learner writes to the store.

(use-modules (ice-9 rdelim) (srfi srfi-4) (srfi srfi-11) (sheaf))

(define path (cadr (command-line)))
(set-port-encoding! (current-input-port) "UTF-8")

(call-with-store path
  (lambda (store)
    (do ((line (read-line) (read-line))) ((eof-object? line))
      (refresh! store)
      (let-values (((left right counts) (parse store (string-tokenize line char-set:letter))))
        (format #t "~a~%" (map list (u32vector->list left) (u32vector->list right))))))
  #:read-only? #t)
