// Attention with no matrix of weights. My row is a query, and theirs are a key and its value.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gradus/attention_rows.glsl"

// Of the keys so far: the highest score, the total of exp(score - peak), and the sum of their
// values with those weights. The answer is mixture / total.
float peak, total, mixture[D];

// Takes in one more key, whose value is the D numbers from tile[value] on.
void meet(float score, int value) {
  // EXERCISE: Keep peak, total and mixture true. No exp may overflow, whatever the scores are.
  const float new_peak = max(peak, score);
  const float fade = exp(peak - new_peak);  // what all the earlier weights shrink by
  const float weight = exp(score - new_peak);
  for (int d = 0; d < D; ++d) mixture[d] = mixture[d] * fade + weight * tile[value + d];
  total = total * fade + weight;
  peak = new_peak;
  // END EXERCISE
}

void main() {
  const int kept = my_row(0);  // where the three wait from one dispatch to the next
  float query[D];
  for (int d = 0; d < D; ++d) {
    query[d] = mine[my_row(1) + d] / sqrt(float(D));
    mixture[d] = result[kept + d];
  }
  peak = result[kept + 2 * D];
  total = result[kept + 2 * D + 1];

  for (int start = 0; start < shape[2]; start += 16) {
    const int count = fetch_tile(start);
    for (int j = 0; j < count && can_see(me, start + j); ++j) {
      float score = 0;
      for (int d = 0; d < D; ++d) score += query[d] * tile[j * row_length + d];
      meet(score, j * row_length + D);
    }
  }
  if (!has_row) return;  // a spare thread was needed only to fetch

  for (int d = 0; d < D; ++d) result[kept + d] = mixture[d];
  result[kept + 2 * D] = peak;
  result[kept + 2 * D + 1] = total;
}
