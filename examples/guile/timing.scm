;;; Loaded by the examples that measure.

(use-modules (ice-9 format))

(define* (timed label thunk #:key (repeats 1))
  "Print the mean time of THUNK, and return what it last did."
  (let ((start (get-internal-real-time)))
    (do ((left repeats (1- left))
         (result #f (thunk)))
        ((zero? left)
         (format #t "~36a ~10,3f ms~%" label
                 (/ (- (get-internal-real-time) start) repeats internal-time-units-per-second 1e-3))
         result))))
