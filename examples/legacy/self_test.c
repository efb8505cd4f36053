/* The self-test of libgpu-atomspace.so. */

#include <gpu-atomspace.h>
#include <stdio.h>
#include <stdlib.h>

static int check(int result) {
  if (result >= 0) return result;
  fprintf(stderr, "self_test: %s\n", gpu_last_error());
  exit(1);
}

int main(void) {
  const uint64_t hashes[] = {11, 22, 33, 44, 55};
  const uint32_t offsets[] = {0, 3}, lengths[] = {3, 2};
  uint32_t words[5], a[4], b[4];
  double counts[4], mi[4];
  check(gpu_init(NULL));
  check(gpu_register_words(hashes, words, 5));
  check(gpu_count_sentences(words, offsets, lengths, 2, 5, 6));
  check(gpu_compute_mi(0));
  const int rows = check(gpu_read_pair_data(a, b, counts, mi, 4));
  for (int i = 0; i < rows; ++i) printf("%u %u: %g, MI %g\n", a[i], b[i], counts[i], mi[i]);

  const uint32_t classes[] = {100, 100};
  uint32_t changed, eliminated, merged;
  check(gpu_assign_classes(words, classes, 2));
  check(gpu_substitute(&changed, &eliminated, &merged));
  printf("changed %u, eliminated %u, merged %u\n", changed, eliminated, merged);
  gpu_shutdown();
}
