// Keeping the best link that a rule allows, again and again. A link that is ruled out stays so, so
// nothing is sorted: each position offers its best allowed link to the right. When that one is
// lost it still bounds the next, which is looked for only if it could be the best of all.

#include "parse_piece.cl"

// A score as an integer of the same order and sign, which every device compares quickly.
typedef long Score;

#define NO_SCORE LONG_MIN

Score score_of(long bits) { return bits < 0 ? -(bits & LONG_MAX) : bits; }

typedef struct {
  Score score;
  Arc arc;
} Offer;

// Marks the arc of an offer that no longer stands. NO_ARC has it too.
#define LOST 0x80000000u

Offer no_offer(void) { return (Offer){NO_SCORE, NO_ARC}; }

bool precedes(Offer a, Offer b) {
  return (a.score > b.score) | ((a.score == b.score) & (a.arc < b.arc));
}

// What a rule asks of a link.
#define JOINS 1u      // It joins two components.
#define UNCROSSED 2u  // It crosses no kept link.
#define POSITIVE 4u   // It scores above 0.

typedef struct {
  uint length;
  uint kept_count;
  global Score* scores;  // NO_SCORE for a link that has been kept.
  global Arc* kept;
  // By position:
  global Score* offered_score;
  global Arc* offered_arc;
  global ushort* component;
  global ushort* leftmost;  // The furthest position that it has a link to, or itself.
  global ushort* rightmost;
} Parse;

// Takes 4 doubles of state for each position, after the scores.
Parse start_parse(Piece piece, global double* work) {
  const uint n = piece.length;
  Parse parse = {.length = n, .scores = (global Score*)(work + piece.work)};
  parse.offered_score = parse.scores + arc_count(n);
  parse.offered_arc = (global Arc*)(parse.offered_score + n);
  parse.kept = parse.offered_arc + n;
  parse.component = (global ushort*)(parse.kept + 3 * n);
  parse.leftmost = parse.component + n;
  parse.rightmost = parse.leftmost + n;
  FOR_LANES(i, arc_count(n)) parse.scores[i] = score_of(parse.scores[i]);
  FOR_LANES(i, n) parse.component[i] = parse.leftmost[i] = parse.rightmost[i] = i;
  SYNC();
  return parse;
}

INLINE void renew_offer(const Parse* parse, uint rule, uint left) {
  const uint component = parse->component[left];
  Offer best = {rule & POSITIVE ? 0 : NO_SCORE, NO_ARC};
  for (uint right = left + 1; right < parse->length;) {
    const Arc arc = make_arc(left, right);
    const Score stored = parse->scores[score_index(parse->length, arc)];
    const Score score = rule & JOINS && parse->component[right] == component ? NO_SCORE : stored;
    best.arc = score > best.score ? arc : best.arc;
    best.score = max(score, best.score);

    // Nothing can be reached past a link that covers `left`, or under one that starts at `right`.
    if (rule & UNCROSSED && parse->leftmost[right] < left) break;
    right = max(right + 1, rule & UNCROSSED ? parse->rightmost[right] : 0u);
  }
  parse->offered_score[left] = best.arc == NO_ARC ? NO_SCORE : best.score;
  parse->offered_arc[left] = best.arc;
}

bool arcs_cross(Arc a, Arc b) {
  const uint al = left_of(a), ar = right_of(a), bl = left_of(b), br = right_of(b);
  return ((al < bl) & (bl < ar) & (ar < br)) | ((bl < al) & (al < br) & (br < ar));
}

// Whether an offer has been ruled out by the link that was kept last.
INLINE bool is_lost(const Parse* parse, uint rule, Arc offered, Arc kept) {
  const bool joined = parse->component[left_of(offered)] == parse->component[right_of(offered)];
  return (rule & JOINS ? joined : offered == kept) |
         (rule & UNCROSSED && arcs_cross(offered, kept));
}

// The best offer of a lane's positions, once `last` has been kept.
INLINE Offer best_in_lane(const Parse* parse, uint rule, Arc last) {
  Offer best = no_offer();
  FOR_LANES(left, parse->length - 1) {
    const Offer offer = {parse->offered_score[left], parse->offered_arc[left]};
    if (offer.arc & LOST) continue;
    if (is_lost(parse, rule, offer.arc, last)) {
      parse->offered_arc[left] = offer.arc | LOST;
    } else if (precedes(offer, best)) {
      best = offer;
    }
  }
  FOR_LANES(left, parse->length - 1) {
    // Only a lost offer can still precede the best.
    const Offer bound = {parse->offered_score[left], parse->offered_arc[left] & ~LOST};
    if (bound.score == NO_SCORE || !precedes(bound, best)) continue;
    renew_offer(parse, rule, left);
    const Offer offer = {parse->offered_score[left], parse->offered_arc[left]};
    if (precedes(offer, best)) best = offer;
  }
  return best;
}

// The best of one offer from each lane. `offers` has a place for each.
Arc best_of_lanes(Offer own, local Offer* offers) {
#if WIDE
  offers[LANE] = own;
  SYNC();
  if (LANE < 4) {
    for (uint i = LANE + 4; i < LANES; i += 4) {
      if (precedes(offers[i], own)) own = offers[i];
    }
    offers[LANE] = own;
  }
  SYNC();
  for (uint i = 0; i < 4; ++i) {
    if (precedes(offers[i], own)) own = offers[i];
  }
#endif
  return own.arc;
}

// Does nothing with NO_ARC.
INLINE void keep_link(Parse* parse, Arc arc) {
  const uint left = arc == NO_ARC ? 0 : left_of(arc), right = arc == NO_ARC ? 0 : right_of(arc);
  global ushort* component = parse->component;
  const ushort joined = component[left], absorbed = component[right];
  SYNC();
  FOR_LANES(i, parse->length) component[i] = component[i] == absorbed ? joined : component[i];
  if (LANE == 0 && arc != NO_ARC) {
    parse->kept[parse->kept_count] = arc;
    parse->scores[score_index(parse->length, arc)] = NO_SCORE;
    parse->leftmost[right] = min((uint)parse->leftmost[right], left);
    parse->rightmost[left] = max((uint)parse->rightmost[left], right);
  }
  parse->kept_count += arc != NO_ARC;
  SYNC();
}

// Keeps links until the rule allows no more, which it will not once there are `most` in all.
INLINE void keep_best_links(Parse* parse, uint rule, uint most, local Offer* offers) {
  FOR_LANES(left, parse->length - 1) {
    parse->offered_score[left] = LONG_MAX;
    parse->offered_arc[left] = LOST;
  }
  Arc last = NO_ARC;
  do {
    last = best_of_lanes(best_in_lane(parse, rule, last), offers);
    keep_link(parse, last);
  } while ((last != NO_ARC) & (parse->kept_count < most));
}

// Writes the kept links by left and then right position, and fills up to `room` with (0, 0).
void write_links(const Parse* parse, Piece piece, uint room, global Link* links) {
  global uint* kept = parse->kept;
  links += piece.first_link;
  FOR_LANES(i, parse->kept_count) kept[i] = left_of(kept[i]) << 16 | right_of(kept[i]);
  SYNC();
  FOR_LANES(i, parse->kept_count) {
    uint rank = 0;
    for (uint j = 0; j < parse->kept_count; ++j) rank += kept[j] < kept[i];
    links[rank] = (Link){piece.position + (kept[i] >> 16), piece.position + (kept[i] & 0xFFFF)};
  }
  FOR_LANES(i, room - parse->kept_count) links[parse->kept_count + i] = (Link){0, 0};
}
