#include <practice/small_products.hpp>

namespace gradus::practice {

void add_tile(Watched& out, const Watched& a, const Watched& b) {
  // EXERCISE: Build the tile up from zeros in local vectors, one outer product at a time, and only
  // | then add it to `out`. A float times a Floats multiplies every lane.
  Floats sums[tile_height][vectors_across] = {};
  for (int64_t k = 0; k < a.columns(); ++k) {
    Floats row[vectors_across];
    for (int v = 0; v < vectors_across; ++v) row[v] = b.get_vector(k, v * lanes);
    for (int i = 0; i < tile_height; ++i) {
      const float amount = a.get(i, k);
      for (int v = 0; v < vectors_across; ++v) sums[i][v] += amount * row[v];
    }
  }
  for (int i = 0; i < tile_height; ++i) {
    for (int v = 0; v < vectors_across; ++v) out.add_vector(i, v * lanes, sums[i][v]);
  }
  // END EXERCISE
}

}  // namespace gradus::practice
