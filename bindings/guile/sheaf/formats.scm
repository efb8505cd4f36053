;;; Import and export of other programs' formats.

(define-module (sheaf formats)
  #:use-module (sheaf ffi)
  #:use-module (sheaf options)
  #:use-module (system foreign)
  #:export (export-store export-word-vectors import-files!))

(define (call/format-report name . arguments)
  (define-values (words pairs sections memberships reasons skipped)
    (apply call/table `(,@(make-list 4 `(one ,uint64)) count texts (list ,uint64)) name arguments))
  `((words . ,words) (pairs . ,pairs) (sections . ,sections) (memberships . ,memberships)
    (skipped . ,(map cons (vector->list reasons) skipped))))

(define (export-store path output . keywords)
  "Write the last checkpoint of the store at PATH to OUTPUT, whole or not at all."
  (check-keywords keywords 'export)
  (call/format-report 'sheaf_export_store (text path)
                      (options-of 'export `(#:output ,output ,@keywords)) 'out))

(define (export-word-vectors store output . keywords)
  "Write dense word vectors to OUTPUT, a .vec, .txt or .bin file in word2vec's formats."
  (check-keywords keywords 'vector-export)
  (call/format-report 'sheaf_export_word_vectors (engine store)
                      (options-of 'vector-export `(#:output ,output ,@keywords)) 'out))

(define (import-files! store paths . keywords)
  "Add the counts in these files, all or nothing."
  (check-keywords keywords 'import)
  (call/format-report 'sheaf_import_files (engine store) (texts paths)
                      (options-of 'import keywords) 'out))
