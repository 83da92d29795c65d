// Chapter 19's functions, and its cache. Its modules are in gradus/nn/attention.py.
#include <nanobind/stl/tuple.h>

#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/attention.hpp>
#include <gradus/kv_cache.hpp>

namespace gradus::python {
namespace {

// With as many queries as keys the two masks are one. Otherwise `is_causal` would mean the first
// positions, as in PyTorch, which is seldom what is wanted.
Causal to_causal(const Tensor& q, const Tensor& k, bool is_causal, bool causal_lower_right) {
  if (is_causal && q.ndim() >= 2 && k.ndim() >= 2 && q.size(-2) != k.size(-2)) {
    throw ShapeError(
        "attention: is_causal needs as many queries as keys, not {} and {}. If the queries are the "
        "last positions, as with a cache, write causal_lower_right=True. If they are the first, as "
        "in PyTorch, pass only the first {} queries, keys and values",
        q.size(-2), k.size(-2), std::min(q.size(-2), k.size(-2)));
  }
  return Causal{is_causal || causal_lower_right};
}

void bind_attending(nb::module_& functional) {
  const auto define = [&](const char* name, decltype(&plain_attention) attend, const char* doc) {
    functional.def(
        name,
        [attend](const Tensor& q, const Tensor& k, const Tensor& v, bool square, bool last) {
          return attend(q, k, v, to_causal(q, k, square, last));
        },
        "query"_a, "key"_a, "value"_a, nb::kw_only(), "is_causal"_a = false,
        "causal_lower_right"_a = false, doc);
  };
  define("plain_attention", plain_attention, "attention_weights(query, key) @ value.");
  define("_attention", scaled_dot_product_attention, "plain_attention as one op.");
  functional.def(
      "attention_weights",
      [](const Tensor& q, const Tensor& k, bool square, bool last) {
        return attention_weights(q, k, to_causal(q, k, square, last));
      },
      "query"_a, "key"_a, nb::kw_only(), "is_causal"_a = false, "causal_lower_right"_a = false,
      "The softmax of query [..., T, D] @ key [..., S, D].T / sqrt(D). is_causal hides the future "
      "where T is S. causal_lower_right does so for queries that are the last T positions.");
}

void refill_cache(KVCache* self, const std::tuple<Tensors>& state) {
  const Tensors& held = std::get<0>(state);
  KVCache cache;
  if (!held.empty()) cache.append(held.at(0), held.at(1));
  new (self) KVCache(std::move(cache));
}

}  // namespace

void bind_attention(Package& package) {
  bind_attending(package.functional);
  package.nn.def("split_heads", split_heads, "x"_a, "heads"_a, "[B, T, C] as [B, H, T, C / H].");
  package.nn.def("merge_heads", merge_heads, "x"_a, "Undoes split_heads.");

  nb::class_<KVCache>(package.nn, "KVCache", "What one attention layer remembers.")
      .def(nb::init<>())
      .def("__len__", &KVCache::length)
      .def("__getstate__",
           [](const KVCache& cache) {
             const bool is_empty = cache.length() == 0;
             return std::tuple(is_empty ? Tensors() : Tensors{cache.keys(), cache.values()});
           })
      .def("__setstate__", refill_cache)
      .def("keys", &KVCache::keys, "A view of all the keys, [B, H, length, D].")
      .def("values", &KVCache::values, "A view of all the values.")
      .def(
          "append",
          [](KVCache& cache, const Tensor& keys, const Tensor& values) {
            const Scope kept = keep_gil();
            cache.append(keys, values);
          },
          "keys"_a, "values"_a, "Adds keys and values [B, H, T, D] after those that it has.");
}

}  // namespace gradus::python
