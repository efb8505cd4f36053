;;; guile live-learner.scm STORE <TEXT
;;; Counts a stream, a sentence a line. After a stop or a crash, the same command goes on from the
;;; line that the last checkpoint holds.

(use-modules (ice-9 rdelim) (rnrs bytevectors) (sheaf))

(define path (cadr (command-line)))
(set-port-encoding! (current-input-port) "UTF-8")

(define (restored-place store)
  (or (string->number (utf8->string (learner-state store))) 0))

(define (save! store place)
  (compute-mi! store)
  (set-learner-state! store (string->utf8 (number->string place)))
  (checkpoint! store))

(call-with-store path
  (lambda (store)
    (define start (restored-place store))
    (format #t "starting after line ~a~%" start)
    (set-rules! store #:case 'lower #:wall? #t)
    (let next ((place 0) (line (read-line)))
      (cond ((eof-object? line) (save! store (max start place)))
            ((< place start) (next (1+ place) (read-line)))
            (else
             (count! store (string-tokenize line char-set:letter))
             (when (zero? (remainder (1+ place) 1000)) (save! store (1+ place)))
             (next (1+ place) (read-line)))))))
