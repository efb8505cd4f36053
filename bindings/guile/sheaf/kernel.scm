;;; Your own OpenCL kernels.

(define-module (sheaf kernel)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (sheaf ffi)
  #:use-module (srfi srfi-4)
  #:use-module (system foreign)
  #:export (open-queue store-queue open-program program-queue program-kernels submit
            kernel-future-ready? kernel-future-get device-vector? upload-vector make-device-vector
            device-vector-length read-device-vector pair-columns section-columns))

(define types '(s8 u8 s16 u16 s32 u32 s64 u64 f32 f64))

;;; Queues and programs

(define* (open-queue #:key device)
  "Return a queue for your own kernels, on DEVICE or else the best one."
  (load-drivers)
  (call/handle 'queue 'sheaf_queue_open (text device) 'out))

(define (store-queue store)
  "Return a queue on STORE's device, whose kernels can read its pools."
  (call/handle 'queue 'sheaf_queue_open_on_store (engine store) 'out))

(define* (open-program url #:key queue)
  "Start building the OpenCL program at URL, on QUEUE or else a new one, and return it."
  (load-drivers)
  (call/handle 'program 'sheaf_program_open (text url)
               (if queue (handle 'queue queue) %null-pointer) 'out))

(define (program-queue program)
  "Return the queue that PROGRAM runs on."
  (call/handle 'queue 'sheaf_program_queue (handle 'program program) 'out))

(define (program-kernels program)
  "Wait for the build, and return (KERNEL (NAME TYPE ROLE) ...) for each kernel."
  (define-values (names declared-types roles element-types kernels counts)
    (call/table '(count texts texts s32 s32 count texts u32) 'sheaf_program_kernels
                (handle 'program program) 'out))
  (define (parameter name type role)
    (list name type (list-ref '(scalar input output unsupported) role)))
  (let next ((kernels (array->list kernels))
             (counts (array->list counts))
             (parameters (apply map parameter (map array->list (list names declared-types roles)))))
    (if (null? kernels)
        '()
        (cons (cons (car kernels) (list-head parameters (car counts)))
              (next (cdr kernels) (cdr counts) (list-tail parameters (car counts)))))))

;;; Vectors

;; Its type, address and length.
(define (host-vector vector)
  (unless (bytevector? vector) (refuse "expected a SRFI-4 vector, but got ~s" vector))
  (list (choice (match (array-type vector) ('vu8 'u8) (type type)) types)
        (bytevector->pointer vector) (size (array-length vector))))

(define (read-arrays pointer)
  (apply map (lambda (type length values) (copy-array (list-ref types type) values length))
         (read-table pointer `(count (list ,int32) (list ,size_t) (list *)))))

(define (device-vector? object)
  "Return whether OBJECT is a vector on a device."
  (handle? 'device-vector object))

(define (upload-vector queue vector)
  "Return a copy of VECTOR, a SRFI-4 vector, on QUEUE's device."
  (call/handle 'device-vector 'sheaf_vector_upload (handle 'queue queue) (host-vector vector) 'out))

(define (make-device-vector queue type length)
  "Return LENGTH zeros on the device. TYPE is a SRFI-4 tag, such as f64."
  (call/handle 'device-vector 'sheaf_vector_zeros (handle 'queue queue) (choice type types)
               (size length) 'out))

(define (device-vector-length vector)
  "Return the number of elements in a device VECTOR."
  (call/number size_t 'sheaf_vector_shape (handle 'device-vector vector) (c-struct (i32 0)) 'out))

(define (read-device-vector vector)
  "Wait for the calls that write a device VECTOR, and return it as a SRFI-4 vector."
  (call/table read-arrays 'sheaf_vector_read (handle 'device-vector vector) 'out))

;;; Calls

;; The fields of a sheaf_argument.
(define (argument value)
  (define (kind name) (choice name '(output scalar host device)))
  (define (scalar vector) (cons (kind 'scalar) (host-vector vector)))
  (match value
    ('output (list (kind 'output) (i32 0) %null-pointer (size 0)))
    ((? exact-integer?) (scalar (if (negative? value) (s64vector value) (u64vector value))))
    ((? real?) (scalar (f64vector value)))
    ((? device-vector?) (list (kind 'device) (i32 0) (handle 'device-vector value) (size 0)))
    (_ (cons (kind 'host) (host-vector value)))))

(define* (submit program kernel arguments #:key (work-size (1- (expt 256 (sizeof size_t)))))
  "Queue a call, and return its future. Each of ARGUMENTS is a number, a SRFI-4 vector, a device
vector, or the symbol output."
  (call/handle 'future 'sheaf_submit (handle 'program program) (text kernel)
               (apply c-struct (apply append (map argument arguments))) (size (length arguments))
               (size work-size) 'out))

(define (kernel-future-ready? future)
  "Return whether FUTURE's call has ended, without waiting."
  (positive? (call/number int 'sheaf_future_ready (handle 'future future) 'out)))

(define (kernel-future-get future)
  "Wait for the call, and return one value for each output that is not a device vector."
  (call/table read-arrays 'sheaf_future_get (handle 'future future) 'out))

;;; The pools

(define (pool-columns name store)
  (let ((owner (handle 'columns (call/handle 'columns name (engine store) 'out))))
    (define (column pointer)
      (make-handle 'device-vector (keep-with (make-pointer (pointer-address pointer)) owner)))
    (match (read-table owner `(count (list *) (list *) (list *) (one *) (one *) (one ,double)))
      ((keys counts mi left-sums right-sums total)
       (values (map (lambda columns (map column columns)) keys counts mi)
               (column left-sums) (column right-sums) total)))))

(define (pair-columns store)
  "Return the pairs as device vectors: a list of segments, each (KEYS COUNTS MI); then left sums,
right sums and the total."
  (pool-columns 'sheaf_pair_columns store))

(define (section-columns store)
  "Like pair-columns, for the sections."
  (pool-columns 'sheaf_section_columns store))
