// The planar maximally filtered graph.
//
// A link that joins two components is always kept, and has no bearing on whether another keeps the
// graph planar. So the whole spanning tree comes first, and the rest is tried in order on a graph
// that is always connected.

#include "parse_greedy.cl"
#include "parse_planarity.cl"

void order_two(global Score* scores, global Arc* arcs, uint first, uint second) {
  const Offer a = {scores[first], arcs[first]}, b = {scores[second], arcs[second]};
  const uint swap = precedes(b, a) ? first ^ second : 0;
  scores[first ^ swap] = a.score;
  arcs[first ^ swap] = a.arc;
  scores[second ^ swap] = b.score;
  arcs[second ^ swap] = b.arc;
}

// Lists the arcs in the order of trial, with NO_ARC at the end for each kept one. A bitonic sort
// whose comparisons all point one way, so that it needs no padding.
void sort_arcs(const Parse* parse, global Arc* arcs) {
  const uint count = arc_count(parse->length);
  FOR_ARCS(i, arc, parse->length) arcs[i] = parse->scores[i] == NO_SCORE ? NO_ARC : arc;
  SYNC();
  uint run = 1, step = 1;
  do {
    for (uint pair = LANE; pair + (pair & -step) < count; pair += LANES) {
      const uint first = pair + (pair & -step);
      const uint second = first ^ (step == run ? 2 * run - 1 : step);
      if (second < count) order_two(parse->scores, arcs, first, second);
    }
    step = step > 1 ? step / 2 : (run *= 2);
    SYNC();
  } while (run < count);
}

void draw_kept_tree(const Parse* parse, Plane* plane) {
  plane->ends = 2 * parse->kept_count;
  if (LANE == 0) {
    for (uint i = 0; i < parse->kept_count; ++i) {
      plane->vertex[2 * i] = left_of(parse->kept[i]);
      plane->vertex[2 * i + 1] = right_of(parse->kept[i]);
    }
    draw_tree(plane);
  }
  SYNC();
}

// Each lane tests one of the next arcs. A refusal is final, but of those that pass only the first
// is kept, and the others are tested again.
void keep_planar_links(Parse* parse, Plane* plane, FaceSets sets, global Arc* arcs, uint most) {
  const uint count = arc_count(parse->length);
  uint next = 0;
  do {
    const uint end = min(next + LANES, count);
    const Arc own = next + LANE < end ? arcs[next + LANE] : NO_ARC;
    if (own != NO_ARC && !stays_planar(plane, sets, left_of(own), right_of(own))) {
      arcs[next + LANE] = NO_ARC;
    }
    SYNC();
    while (next < end && arcs[next] == NO_ARC) ++next;
    if (next < end) {
      if (LANE == 0) {
        parse->kept[parse->kept_count] = arcs[next];
        draw_edge(plane, sets, left_of(arcs[next]), right_of(arcs[next]));
      }
      ++next;
      ++parse->kept_count;
      plane->ends += 2;
    }
    SYNC();
  } while ((next < count) & (parse->kept_count < most));
}

kernel void pmfg(global const Piece* pieces, WaveStart wave, global double* work,
                 global Link* links) {
  local Offer offers[LANES];
  const Piece piece = own_piece(pieces, wave);
  const uint n = piece.length, most = n == 2 ? 1 : 3 * n - 6;
  Parse parse = start_parse(piece, work);

  global ulong* state = (global ulong*)(parse.scores + arc_count(n) + 4 * n);
  const FaceSets sets = {state + LANE, (n + 31) / 32};
  state += kFaceSets * sets.words * LANES;
  Plane plane = lay_out_plane(n, (global ushort*)state);
  global Arc* arcs = (global Arc*)(state + 8 * n);

  keep_best_links(&parse, JOINS, n - 1, offers);
  sort_arcs(&parse, arcs);
  draw_kept_tree(&parse, &plane);
  keep_planar_links(&parse, &plane, sets, arcs, most);
  write_links(&parse, piece, most, links);
}
