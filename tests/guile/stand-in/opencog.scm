;;; A stand-in for the few calls of OpenCog that (sheaf opencog) makes. As there, an atom is made
;;; once, and making it again gives the same one.

(define-module (opencog)
  #:use-module (srfi srfi-9)
  #:export (cog-new-node cog-new-link cog-type cog-name cog-outgoing-set cog-set-value! cog-value
            cog-get-atoms cog-atomspace-clear FloatValue))

(define-record-type <atom>
  (make-atom number type content values)
  atom?
  (number atom-number)
  (type atom-type)
  (content atom-content)
  (values atom-values set-atom-values!))

(define atoms '())  ; Each under its type and its name or its children's numbers. The newest first.

(define (atom-for key content)
  (or (assoc-ref atoms key)
      (begin (set! atoms (acons key (make-atom (length atoms) (car key) content '()) atoms))
             (cdar atoms))))

(define (cog-new-node type name) (atom-for (cons type name) name))
(define (cog-new-link type . children) (atom-for (cons type (map atom-number children)) children))
(define (cog-type atom) (atom-type atom))
(define (cog-name atom) (atom-content atom))
(define (cog-outgoing-set atom) (atom-content atom))
(define (cog-value atom key) (assq-ref (atom-values atom) key))
(define (cog-set-value! atom key value) (set-atom-values! atom (acons key value (atom-values atom))))
(define (cog-atomspace-clear) (set! atoms '()))
(define (FloatValue . numbers) (cons 'FloatValue (map exact->inexact numbers)))

(define (cog-get-atoms type)
  (reverse (filter (lambda (atom) (eq? (atom-type atom) type)) (map cdr atoms))))
