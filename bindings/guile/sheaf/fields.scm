;;; Written by scripts/generate from the headers in include/sheaf/. Change those instead.

(define-module (sheaf fields)
  #:export (option-fields report-fields mi-passes))

(define mi-passes '(all dirty none))

;; For each struct, its fields in C's order, as (NAME TYPE DEFAULT).
(define option-fields '(
  (count
   (window u32 0)
   (map-words? flag #t)
   )
  (rules
   (case (choice lower keep) unset)
   (wall? flag unset)
   (window i32 unset)
   (weight (choice flat distance) unset)
   (unordered? flag unset)
   )
  (text
   (tokenized? flag #f)
   (encoding text #f)
   (rules (options rules) #f)
   (threads u32 0)
   (lines? flag #f)
   (field text #f)
   (include texts #f)
   (exclude texts #f)
   )
  (file
   (tokenized? flag #f)
   (encoding text #f)
   (rules (options rules) #f)
   (threads u32 0)
   (lines? flag #f)
   (field text #f)
   (include texts #f)
   (exclude texts #f)
   (again? flag #f)
   (map-words? flag #t)
   (checkpoint-tokens u64 0)
   (checkpoint-seconds u32 60)
   )
  (histogram
   (low f64 -10)
   (high f64 25)
   (bins u32 35)
   )
  (pair-filter
   (mi-above f64 unset)
   (min-count f64 0)
   )
  (trim
   (min-count f64 0)
   (min-word-count f64 0)
   )
  (open
   (create? flag #t)
   (device text #f)
   (device-memory u64 0)
   (start-in-background? flag #f)
   (profile? flag #f)
   (observer observer #f)
   )
  (parse
   (method (choice mst planar mpg pmfg) planar)
   (penalty f64 1)
   (unseen f64 0)
   (max-length u32 0)
   (map-words? flag #t)
   )
  (treebank
   (parse (options parse) #f)
   (encoding text #f)
   )
  (vector
   (over (choice connectors disjuncts) connectors)
   (weighting (choice raw sqrt ppmi) sqrt)
   (min-count f64 20)
   (min-squared-norm f64 0)
   )
  (rating
   (vectors (options vector) #f)
   (measure (choice cosine mi ranked-mi) cosine)
   (encoding text #f)
   )
  (export
   (what (choice words pairs sections classes) unset)
   (format text #f)
   (min-count f64 unset)
   (output text #f)
   (observer observer #f)
   )
  (import
   (format text #f)
   (what (choice words pairs sections classes) unset)
   (columns text #f)
   (encoding text #f)
   (again? flag #f)
   (observer observer #f)
   )
  (section-file
   (files (options file) #f)
   (parse (options parse) #f)
   (parsed (choice ull conllu) unset)
   (replace? flag #f)
   )
  (similar
   (vectors (options vector) #f)
   (measure (choice cosine mi ranked-mi) cosine)
   (word word #f)
   (top u32 0)
   (threshold f64 unset)
   )
  (dense
   (top u32 0)
   (threshold f32 unset)
   )
  (cluster
   (vectors (options vector) #f)
   (classes u32 45)
   (threshold f64 unset)
   (seed u64 1)
   )
  (learn
   (files (options file) #f)
   (parse (options parse) #f)
   (cluster (options cluster) #f)
   (vectors (options vector) #f)
   (rounds u32 1)
   (replace? flag #f)
   )
  (snapshot
   (full-copy? flag #f)
   (observer observer #f)
   (link? flag #f)
   )
  (strongest
   (word word #f)
   (top size 20)
   (min-count f64 0)
   )
  ))

;; Likewise, as (NAME TYPE).
(define report-fields '(
  (file (inputs u64) (skipped u64) (sentences u64) (tokens u64) (split-sentences u64) (empty-records u64))
  (treebank (sentences u64) (links u64) (attachment f64) (precision f64) (chain f64) (random f64) (tokens u64) (covered u64) (classes u64) (many-to-one f64) (v-measure f64))
  (rating (pairs u64) (covered u64) (spearman f64))
  (cluster (words u64) (classes u64) (iterations u64))
  (substitution (words u64) (pairs-changed u64) (pairs-merged u64) (pairs-eliminated u64) (sections-changed u64) (sections-merged u64) (sections-eliminated u64) (eliminated-count f64))
  (info (words u64) (vocabulary u64) (pairs u64) (observations f64) (sections u64) (disjuncts u64) (section-total f64) (classes u64) (substitutions u64) (generation u64) (mi-stale? flag) (sections-stale? flag) (classes-stale? flag) (format-version u32))
  ))
