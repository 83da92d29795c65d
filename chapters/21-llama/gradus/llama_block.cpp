#include <gradus/llama.hpp>

namespace gradus::nn {

Tensor LlamaBlock::attend(const Tensor& x, const Turns& turns, KVCache* cache) {
  // EXERCISE: From [B, T, C] to [B, T, C]. `cache` may be null. Chapter 19 has split_heads and
  // | merge_heads, and gradus/kv_cache.hpp says how to use a cache.
  const Tensor q = rotary(split_heads(query(x), heads), turns);  // [B, H, T, D]
  Tensor k = rotary(split_heads(key(x), key_heads), turns);      // [B, G, T, D]
  Tensor v = split_heads(value(x), key_heads);
  if (cache != nullptr) {
    cache->append(k, v);
    k = cache->keys();
    v = cache->values();
  }
  return out(merge_heads(grouped_attention(q, k, v, causal)));
  // END EXERCISE
}

Tensor LlamaBlock::think(const Tensor& x) {
  // EXERCISE: One layer decides how much of the other gets through.
  return down(silu(gate(x)) * up(x));
  // END EXERCISE
}

Tensor LlamaBlock::forward(const Tensor& x, const Turns& turns, KVCache* cache) {
  const Tensor informed = x + attend(norm1(x), turns, cache);
  return informed + think(norm2(informed));
}

}  // namespace gradus::nn
