;;; guile batch-mi.scm
;;; MI for a million pairs that the caller holds as plain vectors.

(use-modules (srfi srfi-4) (sheaf))

(define size 1000000)
(define counts (make-f64vector size 1))
(define left-sums (make-f64vector size 1024))
(define right-sums (make-f64vector size 1024))
(f64vector-set! counts 1 512)

(call-with-store #f
  (lambda (engine)
    (let ((mi (mi-of engine counts left-sums right-sums (expt 2 20))))
      (format #t "~a values: ~a ~a ...~%" (f64vector-length mi) (f64vector-ref mi 0)
              (f64vector-ref mi 1)))))
