/* vectors URL
 * Adds two vectors with the kernel `add` of kernels/vectors.cl. */

#include <sheaf/sheaf.h>
#include <stdio.h>

int main(int argc, char** argv) {
  const double a[] = {1, 2, 3}, b[] = {4, 5, 6};
  const sheaf_argument arguments[] = {{.kind = SHEAF_ARGUMENT_OUTPUT},
                                      {SHEAF_ARGUMENT_HOST, SHEAF_F64, a, 3},
                                      {SHEAF_ARGUMENT_HOST, SHEAF_F64, b, 3}};
  sheaf_program* program = NULL;
  sheaf_future* future = NULL;
  sheaf_arrays* outputs = NULL;
  const int failed = sheaf_program_open(argc > 1 ? argv[1] : NULL, NULL, &program) ||
                     sheaf_submit(program, "add", arguments, 3, SHEAF_SHORTEST, &future) ||
                     sheaf_future_get(future, &outputs);
  if (failed) {
    fprintf(stderr, "vectors: %s\n", sheaf_last_error());
  } else {
    const double* sum = outputs->values[0];
    printf("%g %g %g\n", sum[0], sum[1], sum[2]);
  }
  sheaf_free(outputs);
  sheaf_free(future);
  sheaf_free(program);
  return failed;
}
