// Counting pairs on a CPU, a word at a time. engine/stages/count/token_run.h has the overview.

// A token of a run is its word, with SHEAF_SENTENCE_START and this flag. Such a token has been
// counted, and is there only to pair with later ones. A gap has a word that does not exist.
#define COUNTED (1u << kRunWordBits)
#define WORD_MASK (COUNTED - 1)

#if defined(__x86_64__) || defined(__aarch64__)
#define READ_AHEAD(pointer) __builtin_prefetch((const void*)(size_t)(pointer))
#else
#define READ_AHEAD(pointer)
#endif

kernel void append_tokens(Rows rows, global const uint* tokens, uint first, uint counted,
                          global const uint* map, uint map_size, uint at, global uint* run) {
  FOR_EACH(i, rows) {
    const uint token = tokens[first + i];
    run[at + i] = (map_word(map, map_size, token & ~SHEAF_SENTENCE_START) & WORD_MASK) |
                  (i == 0 ? SHEAF_SENTENCE_START : token & SHEAF_SENTENCE_START) |
                  (i < counted ? COUNTED : 0);
  }
}

// The index is a counting sort. Each work-item takes a part of the run, and has a line of
// `tallies`.

kernel void tally_words(Rows rows, global const uint* run, uint words, global uint* tallies,
                        global uint* counted) {
  global uint* mine = tallies + get_global_id(0) * words;
  FOR_EACH(i, rows) {
    const uint word = run[i] & WORD_MASK;
    if (word >= words) continue;
    ++mine[word];
    if (run[i] & COUNTED) atomic_inc(&counted[word]);
  }
}

kernel void sum_tallies(Rows rows, uint parts, global uint* tallies, global const uint* counted,
                        global uint* totals, global double* occurrences) {
  FOR_EACH(word, rows) {
    uint total = 0;
    for (ulong cell = word; cell < (ulong)parts * row_count(rows); cell += row_count(rows)) {
      const uint tally = tallies[cell];
      tallies[cell] = total;
      total += tally;
    }
    totals[word] = total;
    occurrences[word] = total - counted[word];
  }
}

kernel void list_positions(Rows rows, global const uint* run, uint words, global const uint* firsts,
                           global uint* tallies, global uint* positions) {
  global uint* mine = tallies + get_global_id(0) * words;
  FOR_EACH(i, rows) {
    const uint word = run[i] & WORD_MASK;
    if (word < words) positions[firsts[word] + mine[word]++] = i;
  }
}

// The row of one word: its count with each other word, and a list of those whose count is not 0.
typedef struct {
  global ulong* counts;
  global uint* partners;
  uint size;
} Row;

// Without a branch, which would go wrong for every new partner. The list has a cell to spare.
void add_partner(Row* row, uint partner, uint weight) {
  const ulong count = row->counts[partner];
  row->partners[row->size] = partner;
  row->size += count == 0;
  row->counts[partner] = count + weight;
}

// Returns the size of `row`, which is a copy so that it stays in registers. In an unordered store,
// a pair is in the row of its lower word.
uint fill_row(Row row, uint word, global const uint* run, global const uint* firsts,
              global const uint* positions, RunPlan plan) {
  const uint lowest = plan.unordered ? word + 1 : 0, indexed = firsts[plan.words];
  for (uint i = firsts[word], last = firsts[word + 1]; i < last; ++i) {
    global const uint* ahead = run + positions[min(i + 16, indexed - 1)];
    READ_AHEAD(ahead);
    READ_AHEAD(ahead + min(plan.window, 16u));
    const uint at = positions[i], reach = min(plan.window, plan.size - 1 - at);
    for (uint distance = 1; distance <= reach; ++distance) {
      const uint right = run[at + distance];
      if (right & SHEAF_SENTENCE_START) break;
      if (right < lowest || right >= plan.words) continue;  // With COUNTED, it is no word either.
      add_partner(&row, right, plan.by_distance ? plan.window / distance : 1);
    }
    if (!plan.unordered || (run[at] & COUNTED)) continue;
    for (uint distance = 1;
         distance <= plan.window && !(run[at - distance + 1] & SHEAF_SENTENCE_START); ++distance) {
      const uint left = run[at - distance] & WORD_MASK;
      if (left < lowest || left >= plan.words) continue;
      add_partner(&row, left, plan.by_distance ? plan.window / distance : 1);
    }
  }
  return row.size;
}

uint lowest_bit(ulong bits) { return 63 - clz(bits & -bits); }

// A long list goes through `bits`, which has a bit for each word and then one for each 64 of those.
// It is all 0 before and after.
void sort_partners(const Row* row, uint words, global ulong* bits) {
  global uint* list = row->partners;
  if (row->size <= 12) {
    for (uint i = 1; i < row->size; ++i) {
      const uint partner = list[i];
      uint at = i;
      for (; at > 0 && list[at - 1] > partner; --at) list[at] = list[at - 1];
      list[at] = partner;
    }
    return;
  }
  global ulong* upper = bits + words / 64 + 1;
  for (uint i = 0; i < row->size; ++i) {
    bits[list[i] / 64] |= 1ul << list[i] % 64;
    upper[list[i] / 4096] |= 1ul << list[i] / 64 % 64;
  }
  for (uint top = 0; top <= words / 4096; ++top) {
    for (ulong cells = upper[top]; cells != 0; cells &= cells - 1) {
      const uint cell = 64 * top + lowest_bit(cells);
      for (ulong set = bits[cell]; set != 0; set &= set - 1) *list++ = 64 * cell + lowest_bit(set);
      bits[cell] = 0;
    }
    upper[top] = 0;
  }
}

// Each row of the launch is a worker, who takes a few words at a time until none is left. Without
// `keys`, it sets `places` to the size of each word's row. With them, it writes the row there.
kernel void count_rows(Rows rows, global const RunPlan* given_plan, uint first_word, uint last_word,
                       global const uint* run, global const uint* firsts,
                       global const uint* positions, global uint* turns, global ulong* scratch,
                       global uint* lists, global uint* places, global Key* keys,
                       global double* counts) {
  const RunPlan plan = *given_plan;
  const uint words_a_turn = 4, turn_count = (last_word - first_word - 1) / words_a_turn + 1;
  FOR_EACH(worker, rows) {
    Row row = {scratch + (ulong)worker * plan.scratch_cells, lists + worker * (plan.words + 1ul),
               0};
    for (uint turn = atomic_inc(turns); turn < turn_count; turn = atomic_inc(turns)) {
      const uint first = first_word + turn * words_a_turn;
      for (uint word = first; word < min(first + words_a_turn, last_word); ++word) {
        row.size = 0;
        row.size = fill_row(row, word, run, firsts, positions, plan);
        if (keys) {
          sort_partners(&row, plan.words, row.counts + plan.words);
          for (uint i = 0, at = places[word - first_word]; i < row.size; ++i, ++at) {
            keys[at] = make_key(word, row.partners[i]);
            counts[at] = row.counts[row.partners[i]];
          }
        } else {
          places[word - first_word] = row.size;
        }
        for (uint i = 0; i < row.size; ++i) row.counts[row.partners[i]] = 0;
      }
    }
  }
}
