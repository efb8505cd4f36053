// Scan, selection, gather and sort. Each takes two passes, one to count and one to write, so that
// no work-item waits for another.

kernel void sum_chunks(Rows rows, global const uint* values, global uint* sums) {
  if (!has_rows(rows)) return;
  uint sum = 0;
  FOR_EACH(i, rows) sum += values[i];
  sums[get_global_id(0)] = sum;
}

kernel void scan_chunks(Rows rows, global uint* values, global const uint* bases) {
  if (!has_rows(rows)) return;
  uint sum = bases ? bases[get_global_id(0)] : 0;
  FOR_EACH(i, rows) {
    const uint value = values[i];
    values[i] = sum;
    sum += value;
  }
}

kernel void count_flagged(Rows rows, global const uchar* flags, uint mask, global uint* counts) {
  if (!has_rows(rows)) return;
  uint count = 0;
  FOR_EACH(i, rows) count += (flags[i] & mask) == mask;
  counts[get_global_id(0)] = count;
}

kernel void list_flagged(Rows rows, global const uchar* flags, uint mask, global const uint* bases,
                         global uint* indices) {
  if (!has_rows(rows)) return;
  uint at = bases[get_global_id(0)];
  if (at == bases[get_global_id(0) + 1]) return;
  FOR_EACH(i, rows) {
    if ((flags[i] & mask) == mask) indices[at++] = i;
  }
}

kernel void gather_1(Rows rows, global const uint* indices, global const uchar* from,
                     global uchar* out) {
  FOR_EACH(i, rows) out[i] = from[indices[i]];
}

kernel void gather_4(Rows rows, global const uint* indices, global const uint* from,
                     global uint* out) {
  FOR_EACH(i, rows) out[i] = from[indices[i]];
}

kernel void gather_8(Rows rows, global const uint* indices, global const ulong* from,
                     global ulong* out) {
  FOR_EACH(i, rows) out[i] = from[indices[i]];
}

kernel void lower_bounds(Rows rows, global const Key* wanted, global const Key* keys, uint size,
                         global uint* bounds) {
  FOR_EACH(i, rows) bounds[i] = lower_bound(keys, 0, size, wanted[i]);
}

kernel void iota(Rows rows, global ulong* values) {
  FOR_EACH(i, rows) values[i] = i;
}

#define MOST_DIGITS (WIDE ? 64 : 512)

// The halves of a key are pushed together first, so that the unused bits between them cost no pass.
uint digit_of(Key key, uint low_bits, uint shift, uint digits) {
  return ((ulong)high_of(key) << low_bits | low_of(key)) >> shift & (digits - 1);
}

// Digit by digit, so that a scan turns the counts into places.
kernel void count_digits(Rows rows, global const Key* keys, uint low_bits, uint shift, uint digits,
                         global uint* counts) {
  if (!has_rows(rows)) return;
  uint seen[MOST_DIGITS];
  for (uint d = 0; d < digits; ++d) seen[d] = 0;
  FOR_EACH(i, rows) {
    ++seen[digit_of(keys[i], low_bits, shift, digits)];
  }
  const uint chunks = chunk_count(rows);
  for (uint d = 0; d < digits; ++d) counts[d * chunks + get_global_id(0)] = seen[d];
}

kernel void place_by_digit(Rows rows, global const Key* keys, global const ulong* values,
                           uint low_bits, uint shift, uint digits, global const uint* places,
                           global Key* keys_out, global ulong* values_out) {
  if (!has_rows(rows)) return;
  uint next[MOST_DIGITS];
  const uint chunks = chunk_count(rows);
  for (uint d = 0; d < digits; ++d) next[d] = places[d * chunks + get_global_id(0)];
  FOR_EACH(i, rows) {
    const Key key = keys[i];
    const uint at = next[digit_of(key, low_bits, shift, digits)]++;
    keys_out[at] = key;
    if (values) values_out[at] = values[i];
  }
}
