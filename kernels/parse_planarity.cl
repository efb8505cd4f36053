// An exact test of whether a drawn graph stays planar with one more edge, and the redrawing that
// makes room for it.
//
// The drawings of a graph differ only in parts that hang on one or two vertices, which can be moved
// or turned over. Call two faces a gate between u and v if a closed curve through both separates u
// from v, and meets the graph in at most two vertices. Turning one side over then takes u from one
// face to the other. So the edge (u, v) fits exactly if a chain of gates leads from a face at v to
// a face at u.
//
// A curve separates u from v if it crosses a path between them an odd number of times, and the
// spanning tree always has such a path.

#include "parse_plane.cl"

typedef struct {
  uint u, v;
  uint top;              // The vertex that is nearest to the tree's root.
  uint after, duration;  // The walk around the tree passes between u and v in this time.
} Path;

// The walk takes an edge twice: once on each side of u and v, if the edge is on the path.
bool has_edge(const Plane* plane, const Path* path, uint end) {
  return (plane->time[end] - path->after < path->duration) !=
         (plane->time[end ^ 1] - path->after < path->duration);
}

bool has_vertex(const Plane* plane, const Path* path, uint v) {
  return (v == path->top) | has_edge(plane, path, plane->up[v]);
}

Path path_between(const Plane* plane, uint u, uint v) {
  const uint at_u = plane->time[plane->up[u]], at_v = plane->time[plane->up[v]];
  Path path = {u, v, u, min(at_u, at_v) + 1, abs_diff(at_u, at_v)};
  while (path.top != 0 && has_edge(plane, &path, plane->up[path.top])) {
    path.top = plane->vertex[plane->up[path.top] ^ 1];
  }
  return path;
}

// One lane's sets of faces, as bits. The words of all lanes are interleaved.
typedef struct {
  global ulong* bits;
  uint words;
} FaceSets;

enum { GOAL, REACHED, FRONTIER, NEXT_FRONTIER, SAME_SIDE, OTHER_SIDE = kFaceSets - 1 };

global ulong* word_of(FaceSets sets, uint set, uint word) {
  return sets.bits + (word * kFaceSets + set) * LANES;
}

void add_face(FaceSets sets, uint set, uint face) { *word_of(sets, set, face / 64) |= 1ul << face; }

uint last_face(uint word, ulong bits) { return word * 64 + 63 - clz(bits); }

// Sorts the faces that meet `face` at a vertex by whether the path runs between them there. One
// that is in both sets makes a gate with it. Returns false, with neither set, if none can.
bool sort_neighbours(const Plane* plane, const Path* path, FaceSets sets, uint face) {
  bool touches_path = false;
  AROUND_FACE(corner, plane, plane->corner[face]) {
    const uint at = plane->vertex[corner];
    touches_path |= (at != path->u) & (at != path->v) & has_vertex(plane, path, at);
  }
  if (!touches_path) return false;

  for (uint word = 0; word < sets.words; ++word) {
    *word_of(sets, SAME_SIDE, word) = *word_of(sets, OTHER_SIDE, word) = 0;
  }
  AROUND_FACE(corner, plane, plane->corner[face]) {
    if (plane->vertex[corner] == path->u || plane->vertex[corner] == path->v) continue;
    uint crossed = 0;
    AROUND_VERTEX(end, plane, corner) {
      crossed ^= has_edge(plane, path, end);
      add_face(sets, SAME_SIDE + crossed, plane->face[end]);
    }
  }
  return true;
}

typedef struct {
  uint from, to;
} Gate;

// Adds the faces behind the gates of `face` to the next frontier. Returns one at u, or else NONE.
uint pass_gates(const Plane* plane, const Path* path, FaceSets sets, uint face) {
  if (!sort_neighbours(plane, path, sets, face)) return NONE;
  for (uint word = 0; word < sets.words; ++word) {
    const ulong behind = *word_of(sets, SAME_SIDE, word) & *word_of(sets, OTHER_SIDE, word) &
                         ~*word_of(sets, REACHED, word);
    const ulong arrived = behind & *word_of(sets, GOAL, word);
    if (arrived != 0) return last_face(word, arrived);
    *word_of(sets, REACHED, word) |= behind;
    *word_of(sets, NEXT_FRONTIER, word) |= behind;
  }
  return NONE;
}

// The last gate of a shortest chain from v to u. Both faces are the same if it has u and v, and
// NONE if there is no chain.
Gate find_last_gate(const Plane* plane, FaceSets sets, uint u, uint v) {
  for (uint word = 0; word < sets.words; ++word) {
    *word_of(sets, GOAL, word) = *word_of(sets, NEXT_FRONTIER, word) = 0;
  }
  AROUND_VERTEX(end, plane, plane->up[u]) add_face(sets, GOAL, plane->face[end]);
  AROUND_VERTEX(end, plane, plane->up[v]) add_face(sets, NEXT_FRONTIER, plane->face[end]);
  for (uint word = 0; word < sets.words; ++word) {
    *word_of(sets, REACHED, word) = *word_of(sets, NEXT_FRONTIER, word);
    const ulong shared = *word_of(sets, REACHED, word) & *word_of(sets, GOAL, word);
    if (shared != 0) return (Gate){last_face(word, shared), last_face(word, shared)};
  }

  // Breadth first. A face joins a frontier only once.
  const Path path = path_between(plane, u, v);
  for (bool more = true; more;) {
    more = false;
    for (uint word = 0; word < sets.words; ++word) {
      *word_of(sets, FRONTIER, word) = *word_of(sets, NEXT_FRONTIER, word);
      *word_of(sets, NEXT_FRONTIER, word) = 0;
    }
    for (uint word = 0; word < sets.words; ++word) {
      for (ulong left = *word_of(sets, FRONTIER, word); left != 0; left &= left - 1) {
        const uint from = last_face(word, left & -left);
        const uint to = pass_gates(plane, &path, sets, from);
        if (to != NONE) return (Gate){from, to};
        more = true;
      }
    }
  }
  return (Gate){NONE, NONE};
}

bool stays_planar(const Plane* plane, FaceSets sets, uint u, uint v) {
  return find_last_gate(plane, sets, u, v).to != NONE;
}

// Redraws the graph so that u comes to lie in the gate's first face.
void open_gate(const Plane* plane, const Path* path, Gate gate) {
  // The corners of its two faces where its curve does not cross the path, and where it does.
  uint2 beside = NONE, across = NONE;
  AROUND_FACE(corner, plane, plane->corner[gate.from]) {
    if (plane->vertex[corner] == path->u || plane->vertex[corner] == path->v) continue;
    bool crossed = false;
    AROUND_VERTEX(end, plane, corner) {
      crossed ^= has_edge(plane, path, end);
      if (plane->face[end] != gate.to) continue;
      if (crossed)
        across = (uint2)(corner, end);
      else
        beside = (uint2)(corner, end);
    }
  }
  if (plane->vertex[beside.x] != plane->vertex[across.x]) {
    turn_over(plane, beside.x, beside.y, across.x, across.y);
    return;
  }
  // One vertex separates u from v, and one of the faces has a corner on each side of the path.
  bool cuts_from = false;
  AROUND_VERTEX(end, plane, beside.x) {
    cuts_from ^= has_edge(plane, path, end);
    if (end == across.x) break;
  }
  if (cuts_from)
    move_part(plane, beside.x, across.x, beside.y);
  else
    move_part(plane, beside.y, across.y, beside.x);
}

// Draws an edge that stays_planar allows. Each gate that it opens shortens the chain.
void draw_edge(const Plane* plane, FaceSets sets, uint u, uint v) {
  for (uint gates = 0; gates < face_count(plane); ++gates) {
    const Gate gate = find_last_gate(plane, sets, u, v);
    if (gate.from == gate.to) {
      split_face(plane, gate.to, u, v);
      return;
    }
    const Path path = path_between(plane, u, v);
    open_gate(plane, &path, gate);
  }
}
