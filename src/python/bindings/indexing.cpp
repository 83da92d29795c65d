// Chapter 08.
#include <nanobind/stl/pair.h>

#include <glue/copies.hpp>
#include <glue/package.hpp>
#include <glue/subscripts.hpp>
#include <gradus/indexing.hpp>

namespace gradus::python {
namespace {

Tensor get_item(const Tensor& x, nb::handle index) {
  return mark_if_copy(subscript(x, to_subscripts(index)), x);
}

std::pair<Tensor, Tensor> top(const Tensor& x, int64_t k, int64_t axis, bool largest) {
  const TopK found = topk(x, k, axis, largest ? Take::largest : Take::smallest);
  return {found.values, found.indices};
}

void bind_along(Package& package, const char* axis) {
  package.op("index_select", index_select, "A copy of the slices at these positions along an axis.",
             nb::arg(axis), "index"_a);
  package.op("index_add", index_add, "A copy with each slice of source added at its index.",
             nb::arg(axis), "index"_a, "source"_a);
  package.op("gather", gather, "For a matrix and axis 1, y[i, j] is x[i, index[i, j]].",
             nb::arg(axis), "index"_a);
  package.op("scatter_add", scatter_add, "A copy with src added where gather would have found it.",
             nb::arg(axis), "index"_a, "src"_a);
  package.op("topk", top, "The k largest elements along an axis, in order, and their indices.",
             "k"_a, nb::arg(axis) = -1, "largest"_a = true);
}

}  // namespace

void bind_indexing(Package& package) {
  package.tensor_class().def("__getitem__", get_item, "index"_a.none());
  for (const char* axis : axis_names) bind_along(package, axis);
  package.op("masked_fill", masked_fill, "A copy with a number wherever the mask is true.",
             "mask"_a, "value"_a);
  package.op("tril", tril, "Each matrix with zeros above a diagonal.", "diagonal"_a = 0);
  package.op("triu", triu, "Each matrix with zeros below a diagonal.", "diagonal"_a = 0);
  package.op("nonzero", nonzero, "The index of each element that is not 0, as [count, rank].");
  package.functional.def("embedding", embedding, "input"_a, "weight"_a,
                         "The rows of weight [V, E] at the indices [...], as [..., E].");
}

}  // namespace gradus::python
