// What the parsers share. A piece is a sentence, or a part of one that is too long. One work-group
// takes one piece: a warp of lanes or more on a GPU, and a single lane, with no barriers, on a CPU.

#ifndef LANES
#define LANES (WIDE ? kParseLanes : 1)
#endif
#include "lanes.cl"

Piece own_piece(global const Piece* pieces, WaveStart wave) {
  Piece piece = pieces[low_of(wave) + get_group_id(0)];
  piece.work -= high_of(wave);
  return piece;
}

// A link within a piece. Of two with equal scores, the lower is tried first.
typedef uint Arc;

#define NO_ARC UINT_MAX

Arc make_arc(uint left, uint right) { return (right - left) << 16 | left; }
uint span_of(Arc arc) { return arc >> 16; }
uint left_of(Arc arc) { return arc & 0xFFFF; }
uint right_of(Arc arc) { return left_of(arc) + span_of(arc); }

uint arc_count(uint length) { return length * (length - 1) / 2; }

// Scores lie in the order of their arcs, so that neighbouring lanes read neighbouring scores.
uint score_index(uint length, Arc arc) {
  return (span_of(arc) - 1) * (2 * length - span_of(arc)) / 2 + left_of(arc);
}

// The arc `steps` places on in that order.
Arc skip_arcs(uint length, Arc arc, uint steps) {
  uint span = span_of(arc), left = left_of(arc) + steps;
  for (; span < length && left >= length - span; ++span) left -= length - span;
  return span << 16 | left;
}

// Shares all arcs out among the lanes, each with the index of its score.
#define FOR_ARCS(i, arc, length)                                                            \
  for (uint i = LANE, arc = skip_arcs(length, make_arc(0, 1), LANE); i < arc_count(length); \
       i += LANES, arc = skip_arcs(length, arc, LANES))
