// Chapter 08.
#include <glue/copies.hpp>
#include <glue/package.hpp>
#include <glue/subscripts.hpp>
#include <gradus/indexing.hpp>

namespace gradus::python {
namespace {

Tensor get_item(const Tensor& x, nb::handle index) {
  return mark_if_copy(subscript(x, to_subscripts(index)), x);
}

// A gradus._pairs.Chosen, under which name the stubs show it.
struct Chosen : nb::object {
  NB_OBJECT_DEFAULT(Chosen, object, "gradus._pairs.Chosen", PyTuple_Check)
};

Chosen as_named_pair(const TopK& found) {
  const nb::object kind = nb::module_::import_("gradus._pairs").attr("Chosen");
  return nb::borrow<Chosen>(kind(found.values, found.indices));
}

Chosen top(const Tensor& x, int64_t k, int64_t axis, bool largest, bool /*sorted*/) {
  return as_named_pair(topk(x, k, axis, largest ? Take::largest : Take::smallest));
}

Chosen sorted(const Tensor& x, int64_t axis, bool descending, bool /*stable*/) {
  return as_named_pair(sort(x, axis, descending ? Take::largest : Take::smallest));
}

Tensor order(const Tensor& x, int64_t axis, bool descending, bool /*stable*/) {
  return sort(x.detach(), axis, descending ? Take::largest : Take::smallest).indices;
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
             "k"_a, nb::arg(axis) = -1, "largest"_a = true, "sorted"_a = true);
  package.op("sort", sorted, "The elements in order, and their indices. It is always stable.",
             nb::arg(axis) = -1, "descending"_a = false, nb::kw_only(), "stable"_a = false);
  package.op("argsort", order, "Those indices alone.", nb::arg(axis) = -1, "descending"_a = false,
             nb::kw_only(), "stable"_a = false);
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
  package.functional.def("_embedding", embedding);
}

}  // namespace gradus::python
