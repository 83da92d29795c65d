// Pencil questions on the broadcasting rule.
#include <demo/quiz.hpp>
#include <gradus/broadcast.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question meeting(const Shape& a, const Shape& b, const std::string& why) {
  return {format("What shape do the shapes {} and {} broadcast to? (Or is it an error?)", a, b),
          shape_or_error([&] { return empty(broadcast_shapes(a, b)); }), why};
}

Question both_stretch() {
  const Shape s = pick_shape(3);
  const Shape b = {s[1], 1};
  return meeting({s[0], 1, s[2]}, b,
                 format("Lined up from the right, {} counts as [1, {}, 1], and each 1 stretches to "
                        "the extent opposite.",
                        b, s[1]));
}

Question short_shape() {
  const Shape s = pick_shape(pick(2, 3));
  const int64_t extent = pick(0, 1) == 0 ? s.front() : s.back();
  return meeting(s, {extent},
                 format("Shapes line up from the right, so {} meets {}. {}", extent, s.back(),
                        extent == s.back() ? "They agree." : "They differ, and neither is 1."));
}

Question stretched_strides() {
  const Shape s = pick_shape(3);
  const Array a = zeros(pick(0, 1) == 0 ? Shape{s[1], 1} : Shape{s[0], 1, s[2]});
  return {
      format("What are the strides, in elements, of `broadcast_to(zeros({}), {})`?",
             braced(a.shape()), braced(s)),
      to_string(broadcast_to(a, s).strides()),
      format(
          "They were {}. An axis that is added or stretched gets stride 0; the others keep theirs.",
          a.strides())};
}

Question stretched_values() {
  const Array a = array({pick(1, 4), pick(5, 9)});
  const Array part = pick(0, 1) == 0 ? a : a.unsqueeze(1);
  return {format("`{}` is broadcast to the shape [2, 2]. What are the elements of the result, row "
                 "after row?",
                 code(part)),
          text(broadcast_to(part, {2, 2})),
          format("Its shape is {}, so it is a {} that repeats.", part.shape(),
                 part.ndim() == 1 ? "row" : "column")};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv,
             {both_stretch, short_shape, short_shape, stretched_strides, stretched_values});
}
