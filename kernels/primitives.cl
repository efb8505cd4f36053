// Scan, selection and gather. A scan or a selection takes two passes, one to count and one to
// write, so that no group waits for another.

#include "group_scan.cl"

kernel void sum_groups(Rows rows, global const uint* values, global uint* sums) {
  local uint cells[GROUP_SIZE];
  uint sum = 0;
  FOR_EACH_IN_TURN(i, rows) sum += values[i];
  scan_group(sum, cells);
  if (get_local_id(0) == 0) sums[get_group_id(0)] = cells[GROUP_SIZE - 1];
}

kernel void scan_groups(Rows rows, global uint* values, global const uint* bases) {
  local uint cells[GROUP_SIZE];
  uint sum = 0;
  if (WIDE)
    FOR_EACH(i, rows) sum += values[i];
  sum = scan_group(sum, cells) + (bases ? bases[get_group_id(0)] : 0);
  FOR_EACH(i, rows) {
    const uint value = values[i];
    values[i] = sum;
    sum += value;
  }
}

kernel void count_flagged(Rows rows, global const uchar* flags, uint mask, global uint* counts) {
  local uint cells[GROUP_SIZE];
  uint count = 0;
  FOR_EACH_IN_TURN(i, rows) count += (flags[i] & mask) == mask;
  scan_group(count, cells);
  if (get_local_id(0) == 0) counts[get_group_id(0)] = cells[GROUP_SIZE - 1];
}

kernel void list_flagged(Rows rows, global const uchar* flags, uint mask, global const uint* bases,
                         global uint* indices) {
  local uint cells[GROUP_SIZE];
  const uint base = bases[get_group_id(0)];
  const bool any = base != bases[get_group_id(0) + 1];
  uint at = 0;
  if (WIDE && any)
    FOR_EACH(i, rows) at += (flags[i] & mask) == mask;
  at = scan_group(at, cells) + base;
  if (!any) return;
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
