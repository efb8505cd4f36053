// Counting pairs into a hash table whose slot is the record. A key is claimed by compare-and-swap
// and its count is an integer, so no work-item waits and any order gives the same counts.

#define SENTENCE_START 0x80000000u

// The key is complemented, so that a table of zeros is empty.
typedef struct {
  ulong key;
  ulong count;
} Slot;

// The number of claimed slots is spread over this many counters, a cache line apart.
#define CLAIM_COUNTERS 64
#define CLAIM_STRIDE 32

kernel void mark_starts(Rows rows, global const uint* starts, global uint* tokens) {
  FOR_EACH(i, rows) tokens[starts[i]] |= SENTENCE_START;
}

// Returns whether it claimed a slot. The host sees to it that the table never fills.
bool add_to_table(global Slot* table, uint slot_bits, Key key, uint weight) {
  const uint mask = (1u << slot_bits) - 1;
  uint slot = hash_key(key) >> (64 - slot_bits);
  for (uint probes = 0; probes <= mask; ++probes, slot = (slot + 1) & mask) {
    ulong held = PEEK(&table[slot].key);
    if (held == 0) held = atom_cmpxchg(&table[slot].key, 0ul, ~key);
    if (held == 0 || held == ~key) {
      atom_add(&table[slot].count, (ulong)weight);
      return held == 0;
    }
  }
  return false;
}

// Each token from `first` on is paired with those before it. `tokens` reaches back far enough.
kernel void count_pairs(Rows rows, uint first, global const uint* tokens, uint window,
                        uint by_distance, uint unordered, global const uint* map, uint map_size,
                        global Slot* table, uint slot_bits, global uint* claims,
                        global ulong* occurrences) {
  uint claimed = 0;
  FOR_EACH(i, rows) {
    uint token = tokens[first + i];
    const uint right = map_word(map, map_size, token & ~SENTENCE_START);
    atom_inc(&occurrences[right]);
    for (uint distance = 1; distance <= window && !(token & SENTENCE_START); ++distance) {
      token = tokens[first + i - distance];
      const uint left = map_word(map, map_size, token & ~SENTENCE_START);
      if (unordered && left == right) continue;
      claimed += add_to_table(table, slot_bits, pair_key(left, right, unordered),
                              by_distance ? window / distance : 1);
    }
  }
  if (claimed > 0) atomic_add(&claims[get_global_id(0) % CLAIM_COUNTERS * CLAIM_STRIDE], claimed);
}

kernel void count_claimed(Rows rows, global const Slot* table, global uint* counts) {
  if (!has_rows(rows)) return;
  uint count = 0;
  FOR_EACH(i, rows) count += table[i].key != 0;
  counts[get_global_id(0)] = count;
}

kernel void list_claimed(Rows rows, global const Slot* table, global const uint* bases,
                         global Key* keys, global double* counts) {
  if (!has_rows(rows)) return;
  uint at = bases[get_global_id(0)];
  FOR_EACH(i, rows) {
    const Slot slot = table[i];
    if (slot.key == 0) continue;
    keys[at] = ~slot.key;
    counts[at++] = slot.count;
  }
}

kernel void to_counts(Rows rows, global const ulong* occurrences, global double* counts) {
  FOR_EACH(i, rows) counts[i] = occurrences[i];
}
