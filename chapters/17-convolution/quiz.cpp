// Pencil questions on convolution, pooling and batch norm.
#include <demo/quiz.hpp>
#include <gradus/conv_layers.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

// A list of numbers as one picture of one channel and one row.
Array as_row(const Array& numbers) { return numbers.reshape({1, 1, 1, -1}); }

Question sliding() {
  const Array x = pick_numbers({4}), filter = pick_numbers({2}, 1, 3) * array({-1, 1}, float64);
  return {format("A filter with the elements {} slides along a row with the elements {}, with a "
                 "stride of 1 and no padding. What are the elements of the result?",
                 text(filter), text(x)),
          text(conv2d(as_row(x), as_row(filter)).data().flatten()),
          format("It has three places. At the first, the dot product is {} × {} + {} × {}.",
                 text(filter[0]), text(x[0]), text(filter[1]), text(x[1]))};
}

Question places() {
  const int64_t extent = pick(10, 30), size = pick(2, 4), stride = pick(2, 3);
  const int64_t padding = pick(1, 2), dilation = pick(1, 2);
  const int64_t span = size + (size - 1) * (dilation - 1);
  return {format("A row has {} pixels. How many places are there for a window of {}, with stride "
                 "{}, padding {} at each end and dilation {}?",
                 extent, size, stride, padding, dilation),
          fmt::to_string(window_count(extent, size, stride, padding, dilation)),
          format("It spans {} of the {} padded pixels. Count the first place, and one more for "
                 "each whole {} in the {} that are left.",
                 span, extent + 2 * padding, stride, extent + 2 * padding - span)};
}

Question weights() {
  const int64_t in = pick(2, 5), out = 10 * pick(1, 3), size = 1 + 2 * pick(1, 2);
  return {format("How many numbers are trained in `Conv2d({}, {}, {})`, counting its biases?", in,
                 out, size),
          fmt::to_string(nn::Conv2d(in, out, size).parameter_count()),
          format("Each of the {0} filters has {1} × {2} × {2} weights and one bias, however large "
                 "the picture is.",
                 out, in, size)};
}

Question winners() {
  const Ints numbers = shuffled(1, 5);
  const Array row = generate({5}, float64, cpu, [&](int64_t i) { return numbers[i]; });
  const Tensor x = tensor(as_row(row), requires_grad);
  const Tensor y = max_pool2d(x, {1, 3}, {.stride = 1});
  y.sum().backward();
  return {
      format("A row with the elements {} is max-pooled with a window of 3 and a stride of 1. The "
             "loss is the sum of the result. What are the five elements of the row's gradient?",
             text(row)),
      text(x.grad().data().flatten()),
      format("The winners are {}. A pixel gets 1 for each window that it wins.",
             text(y.data().flatten()))};
}

Question running_mean() {
  const int64_t first = 10 * pick(1, 9), second = 10 * pick(1, 9);
  nn::BatchNorm2d norm(1);
  for (const int64_t mean : {first, second}) norm(as_row(array({-1.0, 1.0}) + mean));
  return {format("A new `BatchNorm2d(1)`, with a momentum of 0.1, is trained on a batch whose mean "
                 "is {}, and then on one whose mean is {}. What is its running mean?",
                 first, second),
          text(norm.running_mean.data()[0]),
          format("It goes from 0 to {}. Then it keeps 0.9 of that, and takes 0.1 of {}.",
                 first / 10, second)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {sliding, places, weights, winners, running_mean});
}
