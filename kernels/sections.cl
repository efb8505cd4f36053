// From links to sections. A work-item takes whole sentences, whose positions no other touches.
// Their links are ordered by left position, then right, so each position meets its partners in
// sentence order.

#define LEFT_SIDE 0
#define RIGHT_SIDE 1

bool repeats(global const Link* links, uint first, uint k) {
  return k > first && links[k].left == links[k - 1].left && links[k].right == links[k - 1].right;
}

// Counts one place late. A scan then leaves each position's start in that place, and writing the
// connectors moves it on to be the start of the next.
kernel void count_connectors(Rows rows, global const uint* sentence_starts,
                             global const uint* link_starts, global const Link* links,
                             global uint* starts) {
  FOR_EACH(s, rows) {
    global uint* counts = starts + sentence_starts[s] + 1;
    for (uint first = link_starts[s], end = link_starts[s + 1], k = first; k < end; ++k) {
      if (repeats(links, first, k)) continue;
      const Link link = links[k];
      ++counts[link.left];
      ++counts[link.right];
    }
  }
}

kernel void write_connectors(Rows rows, global const uint* sentence_starts,
                             global const uint* link_starts, global const Link* links,
                             global const uint* tokens, global uint* starts, global uint* cells) {
  FOR_EACH(s, rows) {
    global const uint* words = tokens + sentence_starts[s];
    global uint* next = starts + sentence_starts[s] + 1;
    for (uint first = link_starts[s], end = link_starts[s + 1], k = first; k < end; ++k) {
      if (repeats(links, first, k)) continue;
      const Link link = links[k];
      cells[next[link.left]++] = words[link.right] << 1 | RIGHT_SIDE;
      cells[next[link.right]++] = words[link.left] << 1 | LEFT_SIDE;
    }
  }
}

kernel void map_tokens(Rows rows, global const uint* map, uint map_size, global uint* tokens) {
  FOR_EACH(i, rows) tokens[i] = map_word(map, map_size, tokens[i]);
}

// The last row stands for the end, here and in flag_runs.
kernel void flag_linked(Rows rows, global const uint* starts, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = i + 1 == row_count(rows) || starts[i] < starts[i + 1];
}

kernel void make_keys(Rows rows, global const uint* positions, global const uint* tokens,
                      global const uint* disjuncts, global Key* keys) {
  FOR_EACH(i, rows) keys[i] = make_key(tokens[positions[i]], disjuncts[i]);
}

kernel void flag_runs(Rows rows, global const Key* keys, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = i == 0 || i + 1 == row_count(rows) || keys[i - 1] != keys[i];
}

kernel void measure_runs(Rows rows, global const uint* run_starts, global const Key* keys,
                         global Key* run_keys, global double* lengths) {
  FOR_EACH(i, rows) {
    run_keys[i] = keys[run_starts[i]];
    lengths[i] = run_starts[i + 1] - run_starts[i];
  }
}
