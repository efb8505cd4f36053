// Sections with one word blanked. See engine/stages/senses/shapes.h.

// The cell of a word that no vocabulary reaches. A connector keeps its side in the lowest bit.
#define BLANK 0xFFFFFFFEu

// These two take the sections whose disjuncts are the `size` from `first_id` on.
kernel void measure_disjuncts(Rows rows, global const Key* sections, uint first_id, uint size,
                              global const uint* starts, global uint* lengths,
                              global ulong* total) {
  ulong sum = 0;
  FOR_EACH(i, rows) {
    const uint at = low_of(sections[i]) - first_id;
    if (at >= size) continue;
    lengths[i] = starts[at + 1] - starts[at];
    sum += lengths[i];
  }
  if (sum > 0) atom_add(total, sum);
}

kernel void copy_disjuncts(Rows rows, global const Key* sections, uint first_id, uint size,
                           global const uint* starts, global const uint* cells,
                           global const uint* new_starts, global uint* new_cells) {
  FOR_EACH(i, rows) {
    const uint at = low_of(sections[i]) - first_id;
    if (at >= size) continue;
    global const uint* from = cells + starts[at];
    for (uint k = new_starts[i], end = new_starts[i + 1]; k < end; ++k) new_cells[k] = *from++;
  }
}

// For each section, its entries and the cells of their columns. `total` gets the sum of the latter.
kernel void measure_entries(Rows rows, global const uint* starts, global const uint* cells,
                            global uint* entries, global uint* column_cells, global ulong* total) {
  ulong sum = 0;
  FOR_EACH(i, rows) {
    const uint width = 1 + starts[i + 1] - starts[i];
    const uint count = cells[starts[i]] == OPAQUE_MARK ? 1 : width;
    entries[i] = count;
    column_cells[i] = count * width;
    sum += (ulong)count * width;
  }
  if (sum > 0) atom_add(total, sum);
}

// A column is the head's cell and then the disjunct's. Entry p of a section blanks cell p.
kernel void list_entries(Rows rows, global const Key* sections, global const uint* starts,
                         global const uint* cells, global const uint* first_entries,
                         global const uint* first_cells, global uint* words,
                         global uint* column_starts, global uint* column_cells) {
  FOR_EACH(i, rows) {
    const uint width = 1 + starts[i + 1] - starts[i];
    global const uint* connectors = cells + starts[i];
    uint at = first_cells[i];
    for (uint entry = first_entries[i], p = 0; entry < first_entries[i + 1]; ++entry, ++p) {
      column_starts[entry] = at;
      for (uint k = 0; k < width; ++k) {
        const uint cell = k == 0 ? high_of(sections[i]) << 1 : connectors[k - 1];
        if (k == p) words[entry] = cell >> 1;
        column_cells[at++] = k == p ? BLANK | (cell & 1) : cell;
      }
    }
    if (i + 1 == row_count(rows)) column_starts[first_entries[i + 1]] = at;
  }
}

kernel void key_entries(Rows rows, global const double* counts, global const uint* first_entries,
                        global const uint* words, global const uint* columns, uint by_column,
                        global Key* keys, global double* amounts) {
  FOR_EACH(i, rows) {
    for (uint entry = first_entries[i]; entry < first_entries[i + 1]; ++entry) {
      keys[entry] = by_column ? make_key(columns[entry], words[entry])
                              : make_key(words[entry], columns[entry]);
      amounts[entry] = counts[i];
    }
  }
}
