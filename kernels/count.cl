// Counting pairs into a hash table whose slot is the record. A key is claimed by compare-and-swap
// and its count is an integer, so no work-item waits and any order gives the same counts.

#include "group_scan.cl"

// The caller's NO_WORD, without the bit for a start. It takes up a place, and is in no pair.
#define GAP (NO_WORD & ~SHEAF_SENTENCE_START)

// Also turns each NO_WORD into a GAP.
kernel void find_unknown(Rows rows, global uint* tokens, uint words, global uint* found) {
  FOR_EACH(i, rows) {
    if (tokens[i] < words) continue;
    if (tokens[i] == NO_WORD) {
      tokens[i] = GAP;
    } else {
      *found = 1;
    }
  }
}

// An empty sentence starts where the next one does.
kernel void mark_starts(Rows rows, global const uint* starts, uint offset, global uint* tokens) {
  FOR_EACH(i, rows) atomic_or(&tokens[offset + starts[i]], SHEAF_SENTENCE_START);
}

// Returns whether it claimed a slot. The host sees to it that the table never fills.
bool add_to_table(global CountSlot* table, uint slot_bits, Key key, uint weight) {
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

uint occurrence_cell(uint word, uint stripe, uint stripes) {
  return word < kStripedWords ? stripe * kStripedWords + word
                              : (stripes - 1) * kStripedWords + word;
}

// A CPU cannot overlap the cache misses of atomics, so observations wait in a ring while their
// slots are fetched.
#define RING (WIDE ? 1 : 16)

// Each token from `first` on is paired with those before it. `tokens` reaches back far enough.
kernel void count_pairs(Rows rows, uint first, global const uint* tokens, uint window,
                        uint by_distance, uint unordered, global const uint* map, uint map_size,
                        global CountSlot* table, uint slot_bits, global uint* claims,
                        global ulong* occurrences, uint stripes) {
  Key keys[RING];
  uint weights[RING] = {0};
  uint next = 0, claimed = 0;
  FOR_EACH(i, rows) {
    uint token = tokens[first + i];
    const uint right = map_word(map, map_size, token & ~SHEAF_SENTENCE_START);
    if (right == GAP) continue;
    atom_inc(&occurrences[occurrence_cell(right, get_group_id(0) & (stripes - 1), stripes)]);
    for (uint distance = 1; distance <= window && !(token & SHEAF_SENTENCE_START); ++distance) {
      token = tokens[first + i - distance];
      const uint left = map_word(map, map_size, token & ~SHEAF_SENTENCE_START);
      if (left == GAP || (unordered && left == right)) continue;
      keys[next] = pair_key(left, right, unordered);
      weights[next] = by_distance ? window / distance : 1;
      FETCH_AHEAD(&table[hash_key(keys[next]) >> (64 - slot_bits)]);
      next = (next + 1) % RING;
      if (weights[next]) claimed += add_to_table(table, slot_bits, keys[next], weights[next]);
    }
  }
  for (uint k = 0; k < RING; ++k) {
    if (k != next && weights[k]) claimed += add_to_table(table, slot_bits, keys[k], weights[k]);
  }
  if (claimed > 0) atomic_add(&claims[get_group_id(0) % kClaimCounters * kClaimStride], claimed);
}

// In any order. `listed` starts at 0.
kernel void list_claimed(Rows rows, global const CountSlot* table, global uint* listed,
                         global Key* keys, global double* counts) {
  local uint cells[GROUP_SIZE], base;
  uint at = 0;
  FOR_EACH_IN_TURN(i, rows) at += table[i].key != 0;
  at = scan_group(at, cells);
  if (get_local_id(0) == 0) base = atomic_add(listed, cells[GROUP_SIZE - 1]);
  barrier(CLK_LOCAL_MEM_FENCE);
  at += base;
  FOR_EACH_IN_TURN(i, rows) {
    const CountSlot slot = table[i];
    if (slot.key == 0) continue;
    keys[at] = ~slot.key;
    counts[at++] = slot.count;
  }
}

kernel void sum_occurrences(Rows rows, global const ulong* occurrences, uint stripes,
                            global double* counts) {
  FOR_EACH(word, rows) {
    ulong count = 0;
    for (uint stripe = 0; stripe < (word < kStripedWords ? stripes : 1); ++stripe) {
      count += occurrences[occurrence_cell(word, stripe, stripes)];
    }
    counts[word] = count;
  }
}
