#include <fmt/format.h>

#include <gradus/functional.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/parts.hpp>
#include <gradus/select.hpp>

namespace gradus::nn {

Tensor Part::rows(const Tensor& indices) { return embedding(indices, numbers()); }

Projection::Projection(const Tensor& matrix) : weight(register_parameter("weight", {})) {
  weight = matrix;
}

Tensor Projection::forward(const Tensor& x) { return linear(x, weight); }

std::string Projection::describe() const {
  return fmt::format("Projection({}, {})", weight.size(1), weight.size(0));
}

RMSNorm::RMSNorm(int64_t width, double epsilon)
    : RMSNorm(tensor(ones({width}), requires_grad), epsilon) {}

RMSNorm::RMSNorm(const Tensor& gain, double epsilon)
    : weight(register_parameter("weight", {})), eps(epsilon) {
  weight = gain;
}

Tensor RMSNorm::forward(const Tensor& x) { return rms_norm(x, weight, eps); }

std::string RMSNorm::describe() const { return fmt::format("RMSNorm({})", weight.size(0)); }

std::shared_ptr<Part> plain_part(const Tensor& numbers, double eps) {
  if (numbers.ndim() == 1) return std::make_shared<RMSNorm>(numbers, eps);
  return std::make_shared<Projection>(numbers);
}

}  // namespace gradus::nn
