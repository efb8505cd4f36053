(define table (write-scratch "table.txt" "5;the;cat\n2;a;dog\n"))

(call-with-store (scratch "imported")
  (lambda (store)
    (test-equal "imports" 2
      (assq-ref (import-files! store (list table) #:format 'csv #:columns "count,left,right") 'pairs))
    (test-equal "refuses an unknown format" 'invalid-argument
      (failure (import-files! store (list table) #:format "docx")))))

(let ((report (export-store (scratch "imported") (scratch "out.scm") #:min-count 3)))
  (test-equal "exports what passes" 1 (assq-ref report 'pairs))
  (call-with-store #f
    (lambda (store)
      (test-assert "says what an import skipped"
        (positive? (cdar (assq-ref (import-files! store (list (scratch "out.scm"))) 'skipped))))
      (test-equal "and reads the export back" #f64(5)
        (first (columns (get-pairs store (find-words store '("the")) (find-words store '("cat")))))))))

(test-equal "exports another table" 4
  (assq-ref (export-store (scratch "imported") (scratch "words.csv") #:what 'words) 'words))
