// A matrix with the methods of Watched, but no toy cache, no counting and no checks.
#pragma once

#include <practice/small_products.hpp>

namespace gradus::practice {

class Unwatched {
 public:
  // Code that holds a const Unwatched cannot add to it, so it may stand for a factor too.
  Unwatched(const Matrix<const float>& m)
      : matrix_{const_cast<float*>(m.first), m.rows, m.columns, m.row_step, m.column_step} {}

  int64_t rows() const { return matrix_.rows; }
  int64_t columns() const { return matrix_.columns; }
  int64_t column_step() const { return 1; }  // my_ladder.cpp transposes nothing

  float get(int64_t i, int64_t j) const { return *at(i, j); }
  void add(int64_t i, int64_t j, float amount) { *at(i, j) += amount; }

  Floats get_vector(int64_t i, int64_t j) const { return simd::load(at(i, j)); }
  void add_vector(int64_t i, int64_t j, Floats amounts) {
    simd::store(at(i, j), get_vector(i, j) + amounts);
  }

 private:
  float* at(int64_t i, int64_t j) const { return matrix_.first + i * matrix_.row_step + j; }

  Matrix<float> matrix_;
};

}  // namespace gradus::practice
