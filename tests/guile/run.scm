;;; Runs the Guile tests in one process, so that they share one start of OpenCL.

(use-modules (ice-9 control) (ice-9 exceptions) (ice-9 threads) (rnrs bytevectors) (srfi srfi-1)
             (srfi srfi-4) (srfi srfi-64) (system foreign) (sheaf))

(define folder (mkdtemp (string-append (or (getenv "TMPDIR") "/tmp") "/sheaf-guile-XXXXXX")))
(define (scratch name) (string-append folder "/" name))

(define (write-scratch name text)
  (call-with-output-file (scratch name) (lambda (port) (display text port)) #:encoding "UTF-8")
  (scratch name))

(define-syntax-rule (columns expression) (call-with-values (lambda () expression) list))

;; The code of the error that the expression raises.
(define-syntax-rule (failure expression)
  (guard (error ((sheaf-error? error) (sheaf-error-code error))) expression 'none))

;; Guile's own runner leaves the reason for a failure in a log file.
(define runner (test-runner-null))
(test-runner-on-test-end! runner
  (lambda (runner)
    (cond ((eq? (test-result-kind runner) 'skip)  ; A test that skips gives the reason in its name.
           (format #t "SKIPPED ~a: ~a~%" (string-join (test-runner-group-path runner) ".")
                   (test-runner-test-name runner)))
          ((not (test-passed? runner))
           (format #t "FAILED: ~s~%" (test-result-alist runner))))))

(test-with-runner runner
  (test-group "store" (load "store.scm"))
  (test-group "grammar" (load "grammar.scm"))
  (test-group "formats" (load "formats.scm"))
  (test-group "opencog" (load "opencog.scm"))
  (test-group "words" (load "words.scm"))
  (test-group "kernel" (load "kernel.scm"))
  (test-group "legacy" (load "legacy.scm")))

(system* "rm" "-r" folder)
(format #t "~a passed, ~a failed~%" (test-runner-pass-count runner) (test-runner-fail-count runner))
(exit (zero? (test-runner-fail-count runner)))
