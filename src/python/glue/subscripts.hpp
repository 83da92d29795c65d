// What stands between square brackets.
#pragma once

#include <glue/convert.hpp>
#include <gradus/subscript.hpp>

namespace gradus::python {

std::vector<Subscript> to_subscripts(nb::handle index);

}  // namespace gradus::python
