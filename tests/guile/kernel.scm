(define source (write-scratch "scale.cl" "\
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void scale(global double* out, global const double* in, double factor, int n) {
  out[get_global_id(0)] += in[get_global_id(0)] * factor + n;
}"))

(call-with-store #f
  (lambda (store)
    (define program (open-program (string-append "opencl://:" source) #:queue (store-queue store)))
    (define (run . arguments) (kernel-future-get (submit program "scale" arguments)))
    (test-equal "describes"
      '(("scale" ("out" "double*" output) ("in" "double*" input) ("factor" "double" scalar)
         ("n" "int" scalar)))
      (program-kernels program))
    (test-equal "fills in the work size" #f64(2.5 3) (run 'output #f64(1 2) 1/2))
    (test-equal "takes a negative integer" #f64(1) (run 'output #f64(1) 2 -1))
    (test-equal "checks types" 'invalid-argument (failure (run 'output #f32(1) 2)))
    (test-equal "refuses a list" 'invalid-argument (failure (run 'output '(1) 2)))

    (let ((sum (make-device-vector (program-queue program) 'f64 2))
          (in (upload-vector (program-queue program) #f64(1 2))))
      (do ((i 0 (1+ i))) ((= i 20))
        (submit program "scale" (list sum in 1 0))
        (gc))
      (test-equal "accumulates on the device" #f64(20 40) (read-device-vector sum))
      (test-equal "knows the length" 2 (device-vector-length sum)))

    (let ((future (submit program "scale" (list 'output #f64(1 2) 1) #:work-size 1)))
      (test-equal "takes a work size" #f64(2) (kernel-future-get future))
      (test-assert "is ready afterwards" (kernel-future-ready? future))
      (test-equal "has nothing more to read" 'not-ready (failure (kernel-future-get future))))

    (count-text! store "a b b" #:tokenized? #t)
    (let ((counts (second (caar (columns (pair-columns store))))))
      (gc)
      (test-equal "reads a pool" #f64(20 10) (run 'output counts 10 0))
      (test-equal "cannot write one" 'invalid-argument (failure (run counts counts 10))))))
