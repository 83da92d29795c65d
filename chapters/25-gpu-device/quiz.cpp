// Pencil questions on keeping arrays on a GPU. None of them needs one.
#include <demo/quiz.hpp>
#include <gradus/attention.hpp>
#include <gradus/ops.hpp>
#include <gradus/pieces.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question pooled_size() {
  const int64_t floats = 100 * pick(3, 9);
  return {format("How many bytes has the buffer that the pool gives for {} floats?", floats),
          fmt::to_string(gpu::size_class(4 * floats)),
          "Find the power of 2 below the bytes, and round up to a multiple of a quarter of it."};
}

Question span() {
  const Shape shape = pick_shape(2);
  return {format("`x` is a contiguous {}. What is the span of its first column?", to_string(shape)),
          fmt::to_string(gpu::span_of(zeros(shape).narrow(1, 0, 1))),
          "It runs from the first element of the first row to the first of the last."};
}

Question pieces() {
  const int64_t k = 100 * pick(6, 50);
  int count = 0;
  gpu::cut_to_fit({{zeros({k})}, {0}}, {{512}, k}, [&](const gpu::Piece&) { ++count; });
  return {format("A product has k = {}, and a piece may have 512 at most. Into how many pieces is "
                 "it halved?",
                 k),
          fmt::to_string(count), "Halve until it fits. Each halving doubles the pieces."};
}

Question links() {
  const std::vector<int64_t> indices = randint(0, 3, {6}).to_vector<int64_t>();
  return {format("The indices are {}. For each, at which place does the same index next come? "
                 "Write -1 for nowhere.",
                 text(array(indices))),
          text(array(gpu::link_equal_indices(indices)).reshape({-1, 3}).T()[1]),
          "Places count from 0, and a link leads only forward."};
}

Question new_peak() {
  const auto first = static_cast<double>(4 * pick(1, 3)), second = 4.0 * pick(4, 6);
  const Tensor answer = plain_attention(ones({1, 1}, float64), log(array({{1.0}, {3.0}}, float64)),
                                        array({{first}, {second}}, float64));
  return {format("A query meets a key with the score 0 and the value {}, and then one with the "
                 "score log 3 and the value {}. What is mixture / total?",
                 first, second),
          text(answer.data().squeeze()),
          "The new peak shrinks the first weight to 1/3, and the second is 1."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {pooled_size, span, pieces, links, new_peak});
}
