// The examples of notes/cpp.md.
#include <gradus/ndarray.hpp>
#include <gradus/print.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;

EXAMPLE(cpp_numbers) {
  const int64_t whole = -7;
  const auto half = 0.5;  // a double
  fmt::print("{} {} {}\n", whole / 2, whole % 2, whole * half);
}

EXAMPLE(cpp_copies) {
  std::vector<int> a = {1, 2};
  std::vector<int> copy = a;
  std::vector<int>& same = a;
  copy[0] = 10;
  same[1] = 20;
  fmt::print("{} {}\n", a[0], a[1]);
}

EXAMPLE(cpp_sharing) {
  auto first = std::make_shared<std::vector<int>>();
  const auto second = first;
  first->push_back(5);
  first = nullptr;
  fmt::print("{}\n", second->back());
}

EXAMPLE(cpp_classes) {
  class Scaler {
   public:
    explicit Scaler(double factor) : factor_(factor) {}
    double apply(double x) const { return factor_ * x; }  // const: it changes no member

   private:
    double factor_;
  };

  const Scaler triple(3);
  const auto twice_over = [triple](double x) { return triple.apply(triple.apply(x)); };
  fmt::print("{}\n", twice_over(2));
}
