;;; guile pmfg-profile.scm
;;; Where the time of one five-word PMFG parse goes, step by step.

(use-modules (ice-9 format) (srfi srfi-4) (sheaf))
(load "timing.scm")

;; Five words cannot all be linked in a plane, so the weakest link, from 0 to 4, must go.
(define scores #f64(0 9 6 3 1
                    0 0 8 5 2
                    0 0 0 7 4
                    0 0 0 0 9
                    0 0 0 0 0))

(define (parse-once engine)
  (call-with-values (lambda () (parse-scores engine scores #:method 'pmfg))
    (lambda (left right) (map list (u32vector->list left) (u32vector->list right)))))

(define (show-steps before after)
  (for-each (lambda (step)
              (let* ((earlier (assoc (car step) before))
                     (since (lambda (key)
                              (- (assq-ref step key) (if earlier (assq-ref earlier key) 0)))))
                (when (positive? (since 'calls))
                  (format #t "  ~34a ~10,3f ms~%" (assq-ref step 'step) (* 1000 (since 'seconds))))))
            after))

(define engine (timed "start the device" (lambda () (open-store #f #:profile? #t))))

(define (profile label)
  (let* ((before (store-profile engine))
         (links (timed label (lambda () (parse-once engine)))))
    (show-steps before (store-profile engine))
    links))

(profile "first parse")
(format #t "links: ~a~%" (profile "second parse"))
(close-store engine)
