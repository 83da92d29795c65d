// What `launch` tells a shader, which first defines how many AXES, VIEWS and EXTRAS it has.
struct View {
  int first;
  int strides[AXES];
};

layout(push_constant) uniform Constants {
  int shape[AXES];
  View views[VIEWS];
  int extras[EXTRAS];
};

// Takes this thread's number as an index along the first `axes` axes, and finds its element in
// each view. It is false for a spare thread.
bool find_elements(int axes, out int at[VIEWS]) {
  for (int v = 0; v < VIEWS; ++v) at[v] = views[v].first;
  int rest = int(gl_GlobalInvocationID.x);
  for (int axis = axes - 1; axis >= 0; --axis) {
    if (shape[axis] == 1) continue;
    for (int v = 0; v < VIEWS; ++v) at[v] += rest % shape[axis] * views[v].strides[axis];
    rest /= shape[axis];
  }
  return rest == 0;
}
