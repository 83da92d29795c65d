#include <cstdlib>
#include <gradus/clip.hpp>
#include <gradus/functional.hpp>
#include <gradus/losses.hpp>
#include <gradus/reductions.hpp>
#include <simd/fast.hpp>

namespace gradus {

const simd::Table* fast::table = nullptr;

namespace {

template <class T>
void fill_folds() {
  constexpr DType dtype = dtype_of<T>();
  slots::sum.loop(dtype).fill([](Block block) { fast::fold(fast::loops_for<T>().sum, block); });
  slots::max.loop(dtype).fill([](Block block) { fast::fold(fast::loops_for<T>().max, block); });
  slots::min.loop(dtype).fill([](Block block) { fast::fold(fast::loops_for<T>().min, block); });
}

// A buffer that is used again hides an overrun from AddressSanitizer, so reuse can be turned off.
bool may_reuse_buffers() {
  const char* setting = std::getenv("GRADUS_REUSE_BUFFERS");
  return setting == nullptr || std::string_view(setting) != "0";
}

void fill_vector_slots(InstructionSet set) {
  fast::table = &detail::table_for<simd::Table>(set);
  for (const simd::Replacement& loops : fast::table->elementwise) {
    loops.kernel->loop(float32).fill(loops.for_floats);
    if (loops.for_doubles != nullptr) loops.kernel->loop(float64).fill(loops.for_doubles);
  }
  fill_folds<float>();
  fill_folds<double>();
  slots::assign.fill(fast::assign);
  slots::copy.fill(fast::copy);
  if (may_reuse_buffers()) slots::allocate.fill(fast::allocate);

  slots::tensor_relu.fill(fast::relu);
  slots::tensor_gelu.fill(fast::gelu);
  slots::softmax.fill(fast::softmax);
  slots::log_softmax.fill(fast::log_softmax);
  slots::cross_entropy.fill(fast::cross_entropy);
  slots::layer_norm.fill(fast::layer_norm);
  slots::batch_norm.fill(fast::batch_norm);
  slots::sum_of_squares.fill(fast::sum_of_squares);
  slots::adamw.fill(fast::adamw);
}

}  // namespace

// The widest set is offered last, which makes it the default.
void offer_vector_kernels() {
  for (const InstructionSet set : instruction_sets()) {
    offer_kernels(name_of(set), [set] { fill_vector_slots(set); });
  }
}

}  // namespace gradus
