;;; Counting, pairs and their mutual information (MI).

(define-module (sheaf pairs)
  #:use-module (rnrs bytevectors)
  #:use-module (sheaf ffi)
  #:use-module (sheaf options)
  #:use-module (sheaf sentences)
  #:use-module (srfi srfi-4)
  #:use-module (system foreign)
  #:export (count! count-text! tokenize add-pairs! get-pairs scan-pairs mi-of mi-histogram
            scan-adjacent-pairs))

(define (utf8 string)
  (unless (string? string) (refuse "expected a string, but got ~s" string))
  (let ((bytes (string->utf8 string)))
    (list (bytevector->pointer bytes) (size (bytevector-length bytes)))))

;;; Counting

(define* (count! store tokens #:key lengths #:allow-other-keys #:rest keywords)
  "Count the pairs of TOKENS: one sentence, or several with these LENGTHS. They are a u32vector of
ids, or words, to which STORE's case and wall apply: a list or vector of strings, or a list of such
lists. #f among words, or no-id, is a gap, which takes up a place but is in no pair."
  (check-keywords keywords #:lengths 'count)
  (add-sentences store tokens lengths
                 (lambda (sentences)
                   (call 'sheaf_count (engine store) sentences (options-of 'count keywords)))
                 #:gaps? #t #:plain? (not (memq #:window keywords))))

;; C has one struct for the groups `text' and `file'.
(define (count-text! store string . keywords)
  "Split STRING into sentences and words, count their pairs, and return a report."
  (check-keywords keywords 'text)
  (call/report 'file 'sheaf_count_text (engine store) (utf8 string) (options-of 'file keywords)
               'out))

(define (tokenize string . keywords)
  "Return the tokens that counting would see, and the lengths of their sentences."
  (check-keywords keywords 'text)
  (call/table '(count texts count u32) 'sheaf_tokenize (utf8 string) (options-of 'file keywords)
              %null-pointer 'out))

;;; Keys and values

(define (keys left right) (list (array 'u32 left) (array 'u32 right)))

(define* (add-pairs! store left right counts #:key mi)
  "Add COUNTS to the pairs of LEFT and RIGHT ids. A pair that comes with an MI keeps it."
  (call 'sheaf_add_pairs (engine store) (keys left right) (array 'f64 counts)
        (optional-array 'f64 mi) (size (same-length left right counts mi))))

(define (get-pairs store left right)
  "Return counts and MI: 0 for a pair that is absent, and NaN where there is no MI."
  (let* ((count (same-length left right))
         (counts (make-f64vector count))
         (mi (make-f64vector count)))
    (call 'sheaf_get_pairs (engine store) (keys left right) (size count) (array 'f64 counts)
          (array 'f64 mi))
    (values counts mi)))

(define pair-layout '(count u32 u32 f64 f64))

(define* (scan-pairs store #:key (from 0) to)
  "Return left words, right words, counts and MI in key order, for left ids from FROM up to TO."
  (call/table pair-layout 'sheaf_scan_pairs (engine store) (u32 from) (word-or-all to) 'out))

(define* (scan-adjacent-pairs store #:key (from 0) to)
  "Like scan-pairs, for the ordered pairs at distance 1 of a store that keeps them."
  (call/table pair-layout 'sheaf_scan_adjacent_pairs (engine store) (u32 from) (word-or-all to)
              'out))

;;; MI

(define (mi-of store counts left-sums right-sums total)
  "Return log2(count * TOTAL / (left * right)) of three f64vectors, on STORE's device."
  (let ((mi (make-f64vector (same-length counts left-sums right-sums))))
    (call 'sheaf_mi_of (engine store) (array 'f64 counts) (array 'f64 left-sums)
          (array 'f64 right-sums) (size (same-length mi)) (f64 total) (array 'f64 mi))
    mi))

(define (mi-histogram store . keywords)
  "Return the bins, and how many pairs are below them, above them and without MI."
  (call/table `(count u64 (one ,uint64) (one ,uint64) (one ,uint64)) 'sheaf_mi_histogram
              (engine store) (checked 'histogram keywords) 'out))
