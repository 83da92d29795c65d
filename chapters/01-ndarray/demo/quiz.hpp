// What every chapter's quiz.cpp is made of. `./gradus quiz` runs it with a seed, and reads three
// lines for each question. The library computes the answers.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <gradus/ndarray.hpp>
#include <gradus/print.hpp>

namespace gradus::quiz {

struct Question {
  std::string ask;     // code stands in `backquotes`
  std::string answer;  // numbers or one word, and nothing else
  std::string why;
};

// From `least` to `most`, both included.
inline int64_t pick(int64_t least, int64_t most) {
  return next_generator().integer(least, most + 1);
}

// The numbers from `first` on, `count` of them, in a random order.
inline Ints shuffled(int64_t first, int64_t count) {
  Ints numbers;
  for (int64_t i = 0; i < count; ++i) numbers.insert(numbers.begin() + pick(0, i), first + i);
  return numbers;
}

// Its extents all differ, so that a wrong axis gives a wrong answer.
inline Shape pick_shape(int64_t ndim) {
  const Ints extents = shuffled(2, 6);
  return {extents.begin(), extents.begin() + ndim};
}

// Small whole numbers, as floats.
inline Array pick_numbers(const Shape& shape, int64_t least = 1, int64_t most = 5) {
  return randint(least, most + 1, shape).to(float64);
}

// On one line: [[1, 2], [3, 4]].
inline std::string text(const Array& array) {
  if (array.ndim() == 0) return fmt::format("{:.4g}", array.item() + 0.0);
  std::string items;
  for (int64_t i = 0; i < array.size(0); ++i) items += (i > 0 ? ", " : "") + text(array[i]);
  return "[" + items + "]";
}

// As it is written in code, where it cannot be taken for a shape: array({{1, 2}, {3, 4}}).
inline std::string code(const Array& array) {
  std::string literal = text(array);
  std::replace(literal.begin(), literal.end(), '[', '{');
  std::replace(literal.begin(), literal.end(), ']', '}');
  return "array(" + literal + ")";
}

// As it is written in a call: {2, 0, 1}.
inline std::string braced(const Ints& list) {
  const std::string inner = to_string(list);
  return "{" + inner.substr(1, inner.size() - 2) + "}";
}

// The shape that `compute` gives, or "error".
template <class Function>
std::string shape_or_error(Function compute) {
  try {
    return to_string(compute().shape());
  } catch (const ShapeError&) {
    return "error";
  }
}

inline int run(int argc, char** argv, std::initializer_list<Question (*)()> makers) {
  manual_seed(argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 0);
  for (const auto make : makers) {
    const Question question = make();
    fmt::print("{}\n{}\n{}\n", question.ask, question.answer, question.why);
  }
  return 0;
}

}  // namespace gradus::quiz
