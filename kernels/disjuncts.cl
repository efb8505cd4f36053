// Telling disjuncts apart. A hash says where to look, and only the cells say whether two are equal.

#define NO_ROW SHEAF_NONE

bool same_disjunct(global const uint* starts, global const uint* cells, uint row,
                   global const uint* other_starts, global const uint* other_cells,
                   uint other_row) {
  const uint start = starts[row], size = starts[row + 1] - start;
  const uint other_start = other_starts[other_row];
  if (other_starts[other_row + 1] - other_start != size) return false;
  for (uint k = 0; k < size; ++k) {
    if (cells[start + k] != other_cells[other_start + k]) return false;
  }
  return true;
}

ulong hash_disjunct(global const uint* starts, global const uint* cells, uint row) {
  const uint start = starts[row], end = starts[row + 1];
  ulong hash = hash_key(end - start);
  for (uint k = start; k < end; ++k) hash = hash_key(hash ^ cells[k]);
  return hash;
}

uint home_slot(ulong hash, uint slots) { return mul_hi(high_of(hash), slots); }

uint home_of_row(global const uint* starts, global const uint* cells, uint row, uint slots) {
  return home_slot(hash_disjunct(starts, cells, row), slots);
}

// Tables have twice as many slots as rows, so every probe ends at a match or at an empty slot.
#define FOR_PROBES(slot, home, slots)                \
  for (uint slot = home, probes = 0; probes < slots; \
       ++probes, slot = slot + 1 == slots ? 0 : slot + 1)

// A CPU asks for memory this many rows before it needs it.
#define AHEAD 12

// Equal rows meet in one slot, which ends up naming the first of them. The table starts as NO_ROW.
kernel void meet_equals(Rows rows, global const uint* starts, global const uint* cells,
                        global uint* table, uint slots, global uint* places) {
  FOR_EACH(i, rows) places[i] = home_of_row(starts, cells, i, slots);
  FOR_EACH(i, rows) {
    // A comparison waits for a slot, then for a start, then for cells.
    if (i + 3 * AHEAD < i_end) {
      FETCH_AHEAD(&table[places[i + 3 * AHEAD]]);
      FETCH_AHEAD(&starts[min(table[places[i + 2 * AHEAD]], i_end)]);
      FETCH_AHEAD(&cells[starts[min(table[places[i + AHEAD]], i_end)]]);
    }
    FOR_PROBES(slot, places[i], slots) {
      uint held = PEEK(&table[slot]);
      if (held == NO_ROW) held = atomic_cmpxchg(&table[slot], NO_ROW, i);
      if (held != NO_ROW && !same_disjunct(starts, cells, i, starts, cells, held)) continue;
      if (held != NO_ROW && i < held) atomic_min(&table[slot], i);
      places[i] = slot;
      break;
    }
  }
}

// A slot of a chunk's index is 0, or a row counted from 1. The bits that this leaves hold some of
// the hash, which saves most comparisons.
uint hash_mask(uint chunk_size) { return ~(UINT_MAX >> clz(chunk_size)); }

kernel void build_index(Rows rows, global const uint* starts, global const uint* cells,
                        global uint* index, uint slots) {
  FOR_EACH(i, rows) {
    if (i + AHEAD < i_end) {
      FETCH_AHEAD(&index[home_of_row(starts, cells, i + AHEAD, slots)]);
    }
    const ulong hash = hash_disjunct(starts, cells, i);
    const uint entry = (low_of(hash) & hash_mask(row_count(rows))) | (i + 1);
    FOR_PROBES(slot, home_slot(hash, slots), slots) {
      if (PEEK(&index[slot]) == 0 && atomic_cmpxchg(&index[slot], 0u, entry) == 0) break;
    }
  }
}

// Looks in one chunk for the rows that have no id yet.
kernel void find_in_chunk(Rows rows, global const uint* starts, global const uint* cells,
                          uint first_id, uint chunk_size, global const uint* chunk_starts,
                          global const uint* chunk_cells, global const uint* index, uint slots,
                          global uint* ids) {
  const uint mask = hash_mask(chunk_size);
  FOR_EACH(i, rows) {
    if (i + AHEAD < i_end && ids[i + AHEAD] == NO_DISJUNCT) {
      READ_AHEAD(&index[home_of_row(starts, cells, i + AHEAD, slots)]);
    }
    if (ids[i] != NO_DISJUNCT) continue;
    const ulong hash = hash_disjunct(starts, cells, i);
    FOR_PROBES(slot, home_slot(hash, slots), slots) {
      const uint entry = index[slot];
      if (entry == 0) break;
      if ((entry ^ low_of(hash)) & mask) continue;
      const uint row = (entry & ~mask) - 1;
      if (!same_disjunct(starts, cells, i, chunk_starts, chunk_cells, row)) continue;
      ids[i] = first_id + row;
      break;
    }
  }
}

// Turns each row's place into the first row equal to it. Only first rows are left to look up.
kernel void name_firsts(Rows rows, global const uint* table, global uint* places,
                        global uint* ids) {
  FOR_EACH(i, rows) {
    places[i] = table[places[i]];
    ids[i] = places[i] == i ? NO_DISJUNCT : 0;
  }
}

kernel void flag_new(Rows rows, global const uint* ids, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = ids[i] == NO_DISJUNCT;
}

kernel void number_listed(Rows rows, global const uint* listed, uint first_id, global uint* ids) {
  FOR_EACH(i, rows) ids[listed[i]] = first_id + i;
}

kernel void measure_listed(Rows rows, global const uint* listed, global const uint* starts,
                           global uint* sizes) {
  FOR_EACH(i, rows) sizes[i] = starts[listed[i] + 1] - starts[listed[i]];
}

kernel void copy_listed(Rows rows, global const uint* listed, global const uint* starts,
                        global const uint* cells, global const uint* new_starts,
                        global uint* new_cells) {
  FOR_EACH(i, rows) {
    global const uint* from = cells + starts[listed[i]];
    for (uint k = new_starts[i], end = new_starts[i + 1]; k < end; ++k) new_cells[k] = *from++;
  }
}

kernel void shift_starts(Rows rows, global const uint* starts, uint shift, uint at,
                         global uint* new_starts) {
  FOR_EACH(i, rows) new_starts[at + i] = starts[i] + shift;
}
