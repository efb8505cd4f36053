;;; guile vectors.scm URL
;;; Adds and multiplies with kernels/vectors.cl, and sums products without leaving the device.

(use-modules (srfi srfi-4) (sheaf))

(define program (open-program (cadr (command-line))))
(define (run kernel . arguments) (kernel-future-get (submit program kernel arguments)))

(format #t "sum: ~a~%" (run "add" 'output #f64(1 2 3) #f64(4 5 6)))
(format #t "product: ~a~%" (run "multiply" 'output #f64(1 2 3) #f64(4 5 6)))

(define product (make-device-vector (program-queue program) 'f64 3))
(define accumulator (make-device-vector (program-queue program) 'f64 3))
(do ((i 1 (1+ i))) ((> i 100))
  (submit program "multiply" (list product #f64(1 2 3) (make-f64vector 3 i)))
  (submit program "add" (list accumulator accumulator product)))
(format #t "accumulated: ~a~%" (read-device-vector accumulator))
