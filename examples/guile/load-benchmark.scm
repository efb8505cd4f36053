;;; guile load-benchmark.scm FILE
;;; Times a cold and a warm load of kernels/vectors.cl, and repeated launches.

(use-modules (ice-9 textual-ports) (srfi srfi-4) (sheaf))
(load "timing.scm")

;; A copy with a comment that no cache has seen, and a cache that goes with it.
(define folder (mkdtemp (string-append (or (getenv "TMPDIR") "/tmp") "/sheaf-load-XXXXXX")))
(define copy (string-append folder "/vectors.cl"))
(setenv "SHEAF_CACHE_DIR" folder)
(call-with-output-file copy
  (lambda (port)
    (format port "// ~a~%~a" folder (call-with-input-file (cadr (command-line)) get-string-all))))

(define queue (open-queue))
(define (load-program)
  (let ((program (open-program copy #:queue queue)))
    (program-kernels program)
    program))

(timed "start the device" (lambda () (read-device-vector (make-device-vector queue 'f64 1))))
(timed "cold load" load-program)
(define program (timed "warm load" load-program #:repeats 5))

(define ones (make-f64vector 1024 1))
(define total (upload-vector queue ones))
(define (round-trip) (kernel-future-get (submit program "add" (list 'output ones ones))))
(timed "first launch" round-trip)
(timed "round trip" round-trip #:repeats 200)
(timed "submit without waiting" (lambda () (submit program "add" (list total total ones)))
       #:repeats 200)
(format #t "total: ~a~%" (f64vector-ref (read-device-vector total) 0))
(system* "rm" "-r" folder)
