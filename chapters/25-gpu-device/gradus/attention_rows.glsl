// What attention's two shaders have in common. The axes are [heads, mine, theirs, a row]: each
// thread owns one row of view 1, and meets every row of view 2, a tile of 16 at a time.
#define AXES 4
#define VIEWS 3
#define EXTRAS 2
#include "gradus/piece.glsl"
layout(local_size_x = 64) in;
layout(constant_id = 0) const int D = 32;  // the width of a head
const int row_length = 2 * D + 3;          // two vectors, and three numbers about the softmax

layout(binding = 0) buffer Result { float result[]; };
layout(binding = 1) readonly buffer Mine { float mine[]; };
layout(binding = 2) readonly buffer Theirs { float theirs[]; };

shared float tile[16 * row_length];

int me = int(gl_GlobalInvocationID.x);
bool has_row = me < shape[1];

// Where this thread's row begins in a view.
int my_row(int view) {
  return views[view].first + int(gl_WorkGroupID.y) * views[view].strides[0] +
         min(me, shape[1] - 1) * views[view].strides[1];
}

// The group fetches their rows from `start` on, and returns how many there are. All must call it.
int fetch_tile(int start) {
  const int count = min(16, shape[2] - start);
  const int first = my_row(2) + start * row_length;
  barrier();
  for (int i = int(gl_LocalInvocationID.x); i < count * row_length; i += 64) {
    tile[i] = theirs[first + i];
  }
  barrier();
  return count;
}

bool can_see(int query, int key) { return key - query <= extras[0]; }
