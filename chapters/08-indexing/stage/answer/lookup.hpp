// Rows of a table, picked by their numbers.
#pragma once

#include "join.hpp"

namespace mine {

// From a table [V, E], gives [rows.size(), E].
inline Tensor lookup(const Tensor& table, const Ints& rows) {
  require(table.shape().size() == 2, "lookup: the table must be a matrix");
  const Array picked = full({std::ssize(rows), table.shape()[1]}, 0);
  for (int64_t i = 0; i < std::ssize(rows); ++i) {
    update(picked.narrow(0, i, 1), table.data().narrow(0, rows[i], 1), std::plus());
  }
  // A row that was picked twice gets both gradients.
  const auto rule = [=](const Array& grad) {
    const Array whole = full(table.shape(), 0);
    for (int64_t i = 0; i < std::ssize(rows); ++i) {
      update(whole.narrow(0, rows[i], 1), grad.narrow(0, i, 1), std::plus());
    }
    return whole;
  };
  return {picked, {{table, rule}}};
}

}  // namespace mine
