#include <gradus/broadcast.hpp>
#include <gradus/tensor_node.hpp>

namespace gradus {
namespace {

Tensor make_leaf(Array data, RequiresGrad wanted) {
  Tensor leaf(std::move(data));
  leaf.set_requires_grad(wanted);
  return leaf;
}

}  // namespace

Tensor::Tensor(Array data, std::shared_ptr<TensorNode> node) {
  if (!data.defined()) return;
  body_ = std::make_shared<Body>();
  body_->data = std::move(data);
  body_->node = std::move(node);
}

Tensor tensor(const Array& numbers, RequiresGrad wanted) {
  return make_leaf(numbers.copy(), wanted);
}

Tensor tensor(const Nested& literal, RequiresGrad wanted) {
  return make_leaf(array(literal), wanted);
}

Tensor tensor(const Nested& literal, DType dtype, RequiresGrad wanted, Device device) {
  return make_leaf(array(literal, dtype, device), wanted);
}

Tensor Tensor::clone() const {
  const Tensor twin = copy();
  if (twin.requires_grad()) twin.retain_grad();
  return twin;
}

bool Tensor::is_leaf() const { return !requires_grad() || node()->op.empty(); }

void Tensor::set_requires_grad(RequiresGrad wanted) const {
  if (wanted == RequiresGrad{requires_grad()}) return;
  if (!is_leaf()) throw GradError("set_requires_grad: not a leaf; use detach() for a constant");
  if (!is_floating(dtype())) {
    throw DTypeError("only floats can require a gradient, not {}; write 1.0 for 1", dtype());
  }
  body_->node = requires_grad() ? nullptr : detail::make_tensor_node<TensorNode>("", data());
}

Tensor Tensor::grad() const { return requires_grad() ? node()->grad : Tensor(); }

void Tensor::zero_grad() const {
  if (requires_grad()) node()->grad = Tensor();
}

void Tensor::retain_grad() const {
  if (!requires_grad()) throw GradError("retain_grad: this tensor does not require a gradient");
  node()->keeps_grad = true;
}

void Tensor::assign_(const Tensor& source) const& {
  if (!is_leaf()) {
    throw GradError(
        "assign_: the target was recorded as the result of {}, and its history would no longer "
        "explain its numbers. To write to part of a leaf, take the view under no_grad().",
        node()->op);
  }
  gradus::assign_(data(), source.data());
}

Tensor Tensor::realize() const {
  data().realize();
  return *this;
}

bool shares_storage(const Tensor& a, const Tensor& b) { return shares_storage(a.data(), b.data()); }

std::string to_string(const Tensor& x) {
  if (!x.defined()) return describe(Array(), "tensor");
  if (!x.requires_grad()) return describe(x.data(), "tensor");
  return describe(x.data(), "tensor",
                  "requires_grad" + (x.is_leaf() ? "" : ", op=" + x.node()->op));
}

}  // namespace gradus
