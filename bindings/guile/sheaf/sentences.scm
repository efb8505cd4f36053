;;; Sentences as callers give them, as ids or as words, for C. Not part of the interface.
;;;
;;; Ids are taken as they are. Words come under the store's rules: its case applies, and each
;;; sentence begins with the wall if the store has one. #f among words is a gap.

(define-module (sheaf sentences)
  #:use-module (rnrs bytevectors)
  #:use-module (sheaf calls)
  #:use-module (sheaf ffi)
  #:use-module (sheaf store)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:export (find-sentences add-sentences))

(define wall "###LEFT-WALL###")

;; Without lengths, the ids are one sentence.
(define (pack ids lengths)
  (let ((lengths (or lengths (u32vector (same-length ids)))))
    (c-struct (size (same-length ids)) (array 'u32 ids)
              (size (same-length lengths)) (array 'u32 lengths))))

;; A list of lists of words, from that, from one sentence, or from what `tokenize' returns.
(define (word-lists words lengths)
  (cond ((vector? words) (word-lists (vector->list words) lengths))
        ((not (list? words))
         (refuse "expected a u32vector of ids or a list of words, but got ~s" words))
        (lengths
         (unless (and (u32vector? lengths) (= (length words) (fold + 0 (u32vector->list lengths))))
           (refuse "the lengths must be a u32vector that adds up to ~a" (length words)))
         (map-in-order (lambda (n)
                         (let ((sentence (list-head words n)))
                           (set! words (list-tail words n))
                           sentence))
                       (u32vector->list lengths)))
        ((every list? words) words)
        (else (list words))))

(define (with-walls sentences rules)
  (if (assq-ref rules 'wall?)
      (map (lambda (sentence) (if (null? sentence) sentence (cons wall sentence))) sentences)
      sentences))

;; IDS has one id for each word that is no gap.
(define (pack-words sentences ids)
  (let ((next -1))
    (pack (list->u32vector
           (map-in-order (lambda (word)
                           (if word (begin (set! next (1+ next)) (u32vector-ref ids next)) no-id))
                         (concatenate sentences)))
          (list->u32vector (map length sentences)))))

(define (words-in sentences) (filter identity (concatenate sentences)))

(define (find-sentences store given lengths)
  "Return C's sentences, with no-id for each word that STORE lacks."
  (if (bytevector? given)
      (pack given lengths)
      (let ((sentences (with-walls (word-lists given lengths) (store-rules store))))
        (pack-words sentences (find-tokens store (words-in sentences))))))

(define* (add-sentences store given lengths add #:key gaps? plain?)
  "Return (ADD C's sentences). New words join the vocabulary, unless it raises. A transaction sends
gathered calls to the device, so there is none if no word is new, or if the call is PLAIN?: without
an argument that could be refused."
  (define (add-words)
    (let* ((rules (store-rules store))
           (fixed? (and (assq 'case rules) (assq 'wall? rules)))
           (sentences (with-walls (word-lists given lengths) rules))
           (words (words-in sentences)))
      (define (intern-and-add)
        (unless fixed?
          (set-rules! store #:case (or (assq-ref rules 'case) 'keep)
                      #:wall? (assq-ref rules 'wall?)))
        (add (pack-words sentences (intern-tokens! store words))))
      (unless (or gaps? (every (lambda (sentence) (every identity sentence)) sentences))
        (refuse "sections need every word, so their sentences take no gaps"))
      (if (and fixed? (or (and plain? (< (length words) 4096))
                          (not (memv no-id (u32vector->list (find-tokens store words))))))
          (intern-and-add)
          (atomically store intern-and-add))))
  (if (bytevector? given) (add (pack given lengths)) (add-words)))
