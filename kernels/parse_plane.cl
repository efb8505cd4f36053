// A connected graph drawn in the plane, and the steps that extend or redraw it.

#define NONE 0xFFFFu

// Edge e has the ends 2e and 2e + 1. An end also names the corner between itself and the next.
typedef struct {
  uint vertices;
  uint ends;
  // By end:
  global ushort* vertex;
  global ushort* next;  // Around its vertex.
  global ushort* face;
  global ushort* time;  // When a walk around the spanning tree reached it; 0 outside the tree.
  // By face:
  global ushort* corner;  // Any one.
  // By vertex:
  global ushort* up;  // Its end of the tree's edge towards vertex 0, which has any of its own.
  global ushort* stack;
  global ushort* seen;
} Plane;

// Takes under 8 doubles of memory for each vertex.
Plane lay_out_plane(uint vertices, global ushort* memory) {
  Plane plane = {.vertices = vertices, .vertex = memory};
  plane.next = plane.vertex + 6 * vertices;
  plane.face = plane.next + 6 * vertices;
  plane.time = plane.face + 6 * vertices;
  plane.corner = plane.time + 6 * vertices;
  plane.up = plane.corner + 2 * vertices;
  plane.stack = plane.up + vertices;
  plane.seen = plane.stack + vertices;
  return plane;
}

uint face_count(const Plane* plane) { return plane->ends / 2 + 2 - plane->vertices; }

// Goes once around a cycle of a permutation of the ends, and so is bounded. `first` comes last.
#define FOR_CYCLE(end, first, step)                                      \
  for (uint end##_first = (first), end = end##_first, end##_more = true; \
       end##_more && (end = (step), end##_more = end != end##_first, true);)
#define AROUND_VERTEX(end, plane, first) FOR_CYCLE(end, first, (plane)->next[end])
#define AROUND_FACE(end, plane, first) FOR_CYCLE(end, first, (plane)->next[end] ^ 1)

void name_face(const Plane* plane, uint corner, uint face) {
  plane->corner[face] = corner;
  AROUND_FACE(end, plane, corner) plane->face[end] = face;
}

void name_faces(const Plane* plane) {
  for (uint end = 0; end < plane->ends; ++end) plane->face[end] = NONE;
  for (uint end = 0, faces = 0; end < plane->ends; ++end) {
    if (plane->face[end] == NONE) name_face(plane, end, faces++);
  }
}

void put_end(const Plane* plane, uint end, uint corner) {
  plane->vertex[end] = plane->vertex[corner];
  plane->time[end] = 0;
  plane->next[end] = plane->next[corner];
  plane->next[corner] = end;
}

// Draws the tree whose ends have their vertices set.
void draw_tree(const Plane* plane) {
  for (uint v = 0; v < plane->vertices; ++v) plane->up[v] = NONE;
  for (uint end = 0; end < plane->ends; ++end) {
    const uint v = plane->vertex[end];
    if (plane->up[v] == NONE)
      plane->next[end] = plane->up[v] = end;
    else
      put_end(plane, end, plane->up[v]);
  }
  name_faces(plane);

  for (uint v = 1; v < plane->vertices; ++v) plane->up[v] = NONE;
  uint time = 0;
  AROUND_FACE(end, plane, plane->up[0]) {
    plane->time[end] = ++time;
    if (plane->up[plane->vertex[end]] == NONE) plane->up[plane->vertex[end]] = end;
  }
}

uint corner_in_face(const Plane* plane, uint v, uint face) {
  AROUND_VERTEX(end, plane, plane->up[v]) {
    if (plane->face[end] == face) return end;
  }
  return NONE;
}

// Draws the next edge through a face that has both vertices. The caller then counts its ends.
void split_face(const Plane* plane, uint face, uint u, uint v) {
  const uint at_u = corner_in_face(plane, u, face), at_v = corner_in_face(plane, v, face);
  put_end(plane, plane->ends, at_u);
  put_end(plane, plane->ends + 1, at_v);
  plane->face[plane->ends + 1] = face;
  plane->corner[face] = at_u;
  name_face(plane, plane->ends, face_count(plane));
}

// Reverses the ends between `before` and `after`, and stacks the unseen vertices that they lead to.
void reverse_ends(const Plane* plane, uint before, uint after, uint* stacked) {
  uint reversed = after;
  uint end = plane->next[before];
  for (uint steps = 0; steps < plane->vertices && end != after; ++steps) {
    const uint neighbour = plane->vertex[end ^ 1];
    if (!plane->seen[neighbour]) plane->stack[(*stacked)++] = end ^ 1;
    plane->seen[neighbour] = true;
    const uint following = plane->next[end];
    plane->next[end] = reversed;
    reversed = end;
    end = following;
  }
  plane->next[before] = reversed;
}

// Turns over one side of the curve that goes through one face from the corner `fa` to `fb`, and
// back through another from `gb` to `ga`. The two vertices differ.
void turn_over(const Plane* plane, uint fa, uint ga, uint fb, uint gb) {
  for (uint v = 0; v < plane->vertices; ++v) {
    plane->seen[v] = v == plane->vertex[fa] || v == plane->vertex[fb];
  }
  uint stacked = 0;
  reverse_ends(plane, fa, plane->next[ga], &stacked);
  reverse_ends(plane, gb, plane->next[fb], &stacked);
  for (uint i = 0; i < stacked; ++i)
    reverse_ends(plane, plane->stack[i], plane->stack[i], &stacked);
  name_faces(plane);
}

// `a` and `b` are corners of one face at one vertex, so they cut the graph in two. Moves one part
// into the corner `target` of the other.
void move_part(const Plane* plane, uint a, uint b, uint target) {
  uint second = a, third = a;  // In their order around the vertex.
  AROUND_VERTEX(end, plane, a) {
    if (end != b && end != target) continue;
    second = third;
    third = end;
  }
  const uint after_a = plane->next[a];
  plane->next[a] = plane->next[second];
  plane->next[second] = plane->next[third];
  plane->next[third] = after_a;
  name_faces(plane);
}
