#include <atomic>
#include <gradus/array_slots.hpp>
#include <gradus/create.hpp>
#include <numbers>

namespace gradus {
namespace {

constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio

std::atomic<std::uint64_t> shared_state = 0;

void require_floating(DType dtype, const char* op) {
  if (!is_floating(dtype)) throw DTypeError("{}: makes floats, not {}; see randint", op, dtype);
}

void require_choice(int64_t low, int64_t high) {
  if (low >= high) throw ValueError("randint: no integer is from {} and below {}", low, high);
}

Array draw_uniform(const Shape& shape, DType dtype, Device device, Generator generator) {
  return generate(shape, dtype, device, [&](int64_t) {
    // Keep only the 24 bits that a float32 holds, or rounding could reach 1.
    const double x = generator.uniform();
    return dtype == float32 ? std::floor(x * 0x1p24) * 0x1p-24 : x;
  });
}

}  // namespace

constinit Slot<Array(const Shape&, DType, Device, Generator)> slots::uniform = draw_uniform;

std::uint64_t Generator::next() {
  // A counter, scrambled.
  std::uint64_t bits = state_ += golden_step;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

std::uint64_t Generator::state_after(int64_t draws) const { return state_ + draws * golden_step; }

double Generator::uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

double Generator::normal() {
  // Box and Muller: a random radius and a random angle.
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

int64_t Generator::integer(int64_t low, int64_t high) {
  require_choice(low, high);
  const auto span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  const std::uint64_t surplus = -span % span;  // 2^64 mod span: these would favour small results
  std::uint64_t bits = next();
  while (bits < surplus) bits = next();
  return static_cast<int64_t>(static_cast<std::uint64_t>(low) + bits % span);
}

void manual_seed(std::uint64_t seed) { shared_state = seed; }

std::uint64_t random_state() { return shared_state; }

Generator next_generator() {
  return Generator(Generator(shared_state.fetch_add(golden_step)).next());
}

Array rand(const Shape& shape, DType dtype, Device device) {
  require_floating(dtype, "rand");
  if (is_half(dtype)) refuse_dtype(dtype);  // rounding would reach 1
  return slots::uniform(shape, dtype, device, next_generator());
}

Array randn(const Shape& shape, DType dtype, Device device) {
  require_floating(dtype, "randn");
  Generator generator = next_generator();
  return generate(shape, dtype, device, [&](int64_t) { return generator.normal(); });
}

Array randint(int64_t low, int64_t high, const Shape& shape, DType dtype, Device device) {
  require_choice(low, high);
  for (const int64_t end : {low, high - 1}) {
    if (full({}, end, dtype).item<int64_t>() != end) {
      throw ValueError("randint: {} does not fit in {}", end, dtype);
    }
  }
  Generator generator = next_generator();
  return generate(shape, dtype, device, [&](int64_t) { return generator.integer(low, high); });
}

}  // namespace gradus
