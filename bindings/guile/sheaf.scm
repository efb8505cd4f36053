;;; SheafDB for Guile 3, over the C API. Bulk data is SRFI-4 vectors, which the library reads in
;;; place. Tables come back as multiple values, one for each column, and reports as alists.

(define-module (sheaf)
  #:use-module ((sheaf ffi) #:select (sheaf-error? sheaf-error-code))
  #:re-export (sheaf-error? sheaf-error-code))

(for-each (lambda (part)
            (module-use! (module-public-interface (current-module))
                         (resolve-interface (list 'sheaf part))))
          '(store calls pairs grammar formats kernel))
