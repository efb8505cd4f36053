// As lower_bound, for rising ids.
uint lower_bound_of_id(global const uint* ids, uint first, uint last, uint id) {
  while (first < last) {
    const uint middle = first + (last - first) / 2;
    if (ids[middle] < id) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return first;
}
