// Climbs from three plain loops to the library's matrix product, against this machine's limit.
#include <demo/main.hpp>
#include <demo/product_rates.hpp>
#include <simd/product_rungs.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

void climb(const Arguments& arguments) {
  const int64_t n = arguments.integer("--size", 1024, 16, 4096);
  if (n % 16 != 0) {
    throw ValueError("--size must be a multiple of 16, for rungs that use whole vectors, not {}",
                     n);
  }
  const InstructionSet widest = instruction_sets().back();
  const auto& rungs = detail::table_for<simd::ProductRungs>(widest);
  fmt::print(stderr, "The rungs use {}, and matmul uses {}.\n", name_of(widest), kernels());
  const double limit = arithmetic_limit();
  const auto show = [&](std::string_view name, double rate) {
    print_rung(name, rate, limit, "GFLOP/s");
  };
  const Array a = numbers(n, n, n), b = numbers(n, n, n);
  const Array few_rows = a[slice(0, 12)];  // a slow rung does every row at the same rate

  heading(fmt::format("The ladder, for {0} by {0} floats", n));
  show("dot products", rate_of_rung(rungs.dot_products, few_rows, b));
  show("loop order", rate_of_rung(rungs.mixed_rows, few_rows, b));
  show("vectors", rate_of_rung(rungs.mixed_vectors, few_rows, b));
  show("a tile in registers", rate_of_rung(rungs.bare_tiles, a, b));
  show("blocks and packing: matmul", rate_of_matmul(a, b));
  show("the arithmetic limit", limit);

  heading("A b of 4096 by 4096, which outgrows the caches");
  const Array wide = numbers(384, 4096, 4096), large = numbers(4096, 4096, 4096);
  show("a tile in registers", rate_of_rung(rungs.bare_tiles, wide[slice(0, 24)], large));
  show("blocks and packing: matmul", rate_of_matmul(wide, large));

  heading("The first b, with a gap of 16 floats after each row");
  const Array spaced = numbers(n, n, n + 16);
  assign_(spaced, b);
  show("dot products", rate_of_rung(rungs.dot_products, few_rows, spaced));
  show("blocks and packing: matmul", rate_of_matmul(a, spaced));

  heading("Other products, by matmul");
  show("a transposed", rate_of_matmul(a.T(), b));
  show("b transposed", rate_of_matmul(a, b.T()));
  show("doubles", rate_of_matmul(a.to(float64), b.to(float64)));
  show("100 products of 64 by 64", rate_of_matmul(randn({100, 64, 64}), randn({100, 64, 64})));
  show("a matrix times a column", rate_of_matmul(a, numbers(n, 1, 1)));
  fmt::print(stderr, "\nTo time your own exercises: ./gradus run {}\n",
             "chapters/14-fast-matmul/my_ladder.cpp");
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"Times ever faster matrix products against the limit of one core.",
                    {{"--size N", "the side of the matrices, a multiple of 16 up to 4096 (1024)"}}};
  return run(argc, argv, usage, climb);
}
