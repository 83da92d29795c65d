// Indexing and reshaping give a view or a copy, and the two look alike. A write to such a copy that
// has no name, as in `x[x < 0].assign_(0)`, would be lost without a word.
#pragma once

#include <glue/convert.hpp>

namespace gradus::python {

// `part`, with a mark on its storage if that is not the storage of `whole`.
Tensor mark_if_copy(const Tensor& part, const Tensor& whole);

// Refuses the `self` of a method if its storage has that mark and nothing else leads to it.
void refuse_nameless_copy(std::string_view op, nb::pointer_and_handle<Tensor> self);

}  // namespace gradus::python
