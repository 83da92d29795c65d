// Attention's gradients. A query's row is q, the gradient of its answer, and then its peak, its
// total and the dot product of that gradient and the answer. A key's row is k and v. The shader
// runs once with a thread for each query and once with one for each key, so no two threads add to
// the same number.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gradus/attention_rows.glsl"

void main() {
  const bool is_key = extras[1] != 0;
  const float scale = 1 / sqrt(float(D));
  float row[row_length], gradients[2 * D];
  for (int d = 0; d < row_length; ++d) row[d] = mine[my_row(1) + d];
  for (int d = 0; d < 2 * D; ++d) gradients[d] = 0;

  for (int start = 0; start < shape[2]; start += 16) {
    const int count = fetch_tile(start);
    for (int j = 0; j < count; ++j) {
      if (!(is_key ? can_see(start + j, me) : can_see(me, start + j))) continue;
      const int other = j * row_length;
      float score = 0, weight_grad = 0;
      for (int d = 0; d < D; ++d) {
        score += (is_key ? tile[other + d] : row[d]) * scale * (is_key ? row[d] : tile[other + d]);
        weight_grad += row[D + d] * tile[other + D + d];
      }
      const int facts = other + 2 * D;
      const vec3 query = is_key ? vec3(tile[facts], tile[facts + 1], tile[facts + 2])
                                : vec3(row[2 * D], row[2 * D + 1], row[2 * D + 2]);
      const float weight = exp(score - query[0]) / query[1];
      const float score_grad = weight * (weight_grad - query[2]) * scale;
      for (int d = 0; d < D; ++d) {
        gradients[d] += score_grad * tile[other + d];
        gradients[D + d] += weight * tile[other + D + d];  // a value's; a query has no use for it
      }
    }
  }
  for (int d = 0; has_row && d < 2 * D; ++d) result[my_row(0) + d] += gradients[d];
}
