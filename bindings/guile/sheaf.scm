;;; SheafDB for Guile 3, over the C API. Bulk data is SRFI-4 vectors, which the library reads in
;;; place. Tables come back as multiple values, one for each column, and reports as alists.

(define-module (sheaf)
  #:use-module ((sheaf ffi) #:select (sheaf-error? sheaf-error-code))
  #:re-export (sheaf-error? sheaf-error-code))

;; One name at a time, so that #:select and #:prefix find them.
(for-each (lambda (part)
            (module-for-each (lambda (name variable)
                               (module-add! (module-public-interface (current-module)) name variable))
                             (resolve-interface (list 'sheaf part))))
          '(store calls pairs grammar formats kernel))
