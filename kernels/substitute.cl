// Giving a pool's rows new keys, and adding up those that meet. The sums are exact, so the order in
// which work-items come makes no difference.

#include "exact_sum.cl"

#define ELIMINATED 0xFFFFFFFFFFFFFFFFul

void add_to_tally(global ulong* total, uint amount) {
  if (amount > 0) atom_add(total, (ulong)amount);
}

// The key of a word's count is a pair whose left word is no part of it, and has no map.
kernel void map_pairs(Rows rows, global const Key* keys, global const double* counts,
                      global const uint* map, uint left_map_size, uint right_map_size,
                      uint unordered, global Key* new_keys, global SubstitutionTally* tally) {
  uint changed = 0, eliminated = 0;
  Exact eliminated_count = exact_zero();
  FOR_EACH(i, rows) {
    const Key key = keys[i];
    const uint left = map_word(map, left_map_size, high_of(key));
    const uint right = map_word(map, right_map_size, low_of(key));
    const Key new_key = unordered && left == right ? ELIMINATED : pair_key(left, right, unordered);
    new_keys[i] = new_key;
    if (new_key == ELIMINATED) {
      ++eliminated;
      eliminated_count = exact_add(eliminated_count, exact_of(counts[i]));
    } else {
      changed += new_key != key;
    }
  }
  add_to_tally(&tally->changed, changed);
  add_to_tally(&tally->eliminated, eliminated);
  exact_add_atomically(&tally->eliminated_count, eliminated_count);
}

kernel void map_connectors(Rows rows, global const uint* starts, global const uint* cells,
                           global const uint* map, uint map_size, global uint* new_cells,
                           global uchar* rewritten, global SubstitutionTally* tally) {
  uint opaque_rows = 0;
  FOR_EACH(i, rows) {
    const bool opaque = cells[starts[i]] == OPAQUE_MARK;
    bool changed = false;
    for (uint k = starts[i], end = starts[i + 1]; k < end; ++k) {
      const uint cell = cells[k];
      const uint new_cell = opaque ? cell : map_word(map, map_size, cell >> 1) << 1 | (cell & 1);
      new_cells[k] = new_cell;
      changed |= new_cell != cell;
    }
    rewritten[i] = changed;
    opaque_rows += opaque;
  }
  add_to_tally(&tally->opaque, opaque_rows);
}

// Maps the sections whose disjuncts are the `size` from `first_id` on. A new number for the same
// connectors is no change.
kernel void map_sections(Rows rows, global const Key* keys, global const uint* map, uint map_size,
                         uint first_id, uint size, global const uint* new_ids,
                         global const uchar* rewritten, global Key* new_keys,
                         global SubstitutionTally* tally) {
  uint changed = 0;
  FOR_EACH(i, rows) {
    const Key key = keys[i];
    const uint row = low_of(key) - first_id;
    if (row >= size) continue;
    const uint head = map_word(map, map_size, high_of(key));
    new_keys[i] = make_key(head, new_ids[row]);
    changed += head != high_of(key) || rewritten[row];
  }
  add_to_tally(&tally->changed, changed);
}

// More would mean a table so full that a larger one is quicker.
#define MOST_PROBES 512

// A CPU fetches a row's slot this many rows early.
#define AHEAD 16

uint home_slot(Key key, uint slots) { return mul_hi(high_of(hash_key(key)), slots); }

bool add_to_table(global SumSlot* table, uint slots, Key key, double count) {
  uint slot = home_slot(key, slots);
  for (uint probes = 0; probes < MOST_PROBES; ++probes, slot = slot + 1 == slots ? 0 : slot + 1) {
    ulong held = PEEK(&table[slot].key);
    if (held == 0) held = atom_cmpxchg(&table[slot].key, 0ul, ~key);
    if (held == 0 || held == ~key) {
      exact_add_atomically(&table[slot].sum, exact_of(count));
      return true;
    }
  }
  return false;
}

// Takes the keys whose hash falls into one of `parts`. Sets `full` and gives up if one has no room.
kernel void add_up(Rows rows, global const Key* keys, global const double* counts, uint part,
                   uint parts, global SumSlot* table, uint slots, global uint* full) {
  if (PEEK(full)) return;
  FOR_EACH(i, rows) {
    if (i + AHEAD < i_end) {
      FETCH_AHEAD(&table[home_slot(keys[i + AHEAD], slots)]);
      FETCH_AHEAD(&table[home_slot(keys[i + AHEAD], slots) + 1]);
    }
    const Key key = keys[i];
    if (key == ELIMINATED || mul_hi(low_of(hash_key(key)), parts) != part) continue;
    if (add_to_table(table, slots, key, counts[i])) continue;
    atomic_or(full, 1);
    return;
  }
}

kernel void flag_claimed(Rows rows, global const SumSlot* table, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = table[i].key != 0;
}

kernel void round_claimed(Rows rows, global const uint* claimed, global const SumSlot* table,
                          global Key* keys, global double* counts) {
  FOR_EACH(i, rows) {
    const SumSlot slot = table[claimed[i]];
    keys[i] = ~slot.key;
    counts[i] = exact_round(slot.sum);
  }
}
