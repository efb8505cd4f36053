/* learner STORE FILE [LINES]
 * Counts a file of one sentence a line, or the next LINES of it. Its place in the file is saved
 * with the counts, so however a run ends, the next one goes on from the last checkpoint. */

#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for getline. */

#include <limits.h>
#include <sheaf/sheaf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINES_PER_CHECKPOINT = 4 }; /* A real learner would take some hundred thousand. */

static void check(sheaf_status status) {
  if (status == SHEAF_OK) return;
  fprintf(stderr, "learner: %s\n", sheaf_last_error());
  exit(1);
}

static long saved_line(const sheaf_store* store) {
  sheaf_bytes* state;
  check(sheaf_get_learner_state(store, &state));
  long number = 0;
  if (state->count == sizeof number) memcpy(&number, state->data, sizeof number);
  sheaf_free(state);
  return number;
}

static void count_lines(sheaf_store* store, FILE* text, long most) {
  const long first = saved_line(store);
  printf("starting after line %ld\n", first);

  char* line = NULL;
  size_t room = 0;
  for (long number = 1; number - first <= most; ++number) {
    const ssize_t length = getline(&line, &room, text);
    if (length < 0) break;
    if (number <= first) continue;
    check(sheaf_count_text(store, line, length, NULL, NULL));
    check(sheaf_set_learner_state(store, &number, sizeof number));
    if (number % LINES_PER_CHECKPOINT == 0) check(sheaf_start_checkpoint(store));
  }
  free(line);
}

static void show_strongest_pair(const sheaf_store* store) {
  sheaf_info info = SHEAF_INFO_INIT;
  sheaf_words* words;
  sheaf_pairs* pairs;
  check(sheaf_get_info(store, &info));
  check(sheaf_get_vocabulary(store, &words));
  check(sheaf_strongest_pairs(store, SHEAF_NO_WORD, 1, 3, &pairs));
  for (size_t i = 0; i < pairs->count; ++i) {
    printf("%s %s: %g of %g\n", words->texts[pairs->left[i]], words->texts[pairs->right[i]],
           pairs->counts[i], info.observations);
  }
  sheaf_free(pairs);
  sheaf_free(words);
}

int main(int argc, char** argv) {
  FILE* text = argc > 2 ? fopen(argv[2], "r") : NULL;
  if (text == NULL) {
    fputs("usage: learner STORE FILE [LINES], with a FILE that can be read\n", stderr);
    return 2;
  }
  sheaf_open_options options = SHEAF_OPEN_OPTIONS_INIT;
  options.start_in_background = 1;
  sheaf_store* store;
  check(sheaf_open(argv[1], &options, &store));
  count_lines(store, text, argc > 3 ? atol(argv[3]) : LONG_MAX);
  check(sheaf_compute_mi(store, SHEAF_MI_ALL, NULL));
  show_strongest_pair(store);
  check(sheaf_close(store));
  sheaf_free(store);
  fclose(text);
}
