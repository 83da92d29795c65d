#include <gradus/module.hpp>

namespace gradus::nn {
namespace {

thread_local bool leaving_blank = false;
thread_local bool all_evaluating = false;

}  // namespace

Scope blank_weights() { return {leaving_blank, true}; }
bool are_weights_blank() { return leaving_blank; }

Scope eval_mode() { return {all_evaluating, true}; }

Tensor Module::forward(const Tensor& /*x*/) {
  throw Error("{} has no forward that takes one tensor", describe());
}

void Module::check_name(const std::string& name) const {
  if (name.empty() || name.find('.') != std::string::npos) {
    throw ValueError("'{}' cannot name a part of a module: it is empty or holds a dot", name);
  }
  const auto is_taken = [&](const auto& other) { return other.name == name; };
  if (std::any_of(entries_.begin(), entries_.end(), is_taken) ||
      std::any_of(children_.begin(), children_.end(), is_taken)) {
    throw ValueError("this module already has a part called '{}'", name);
  }
}

Tensor& Module::register_parameter(const std::string& name, const Array& start) {
  Tensor& weight = register_buffer(name, start);
  entries_.back().is_parameter = true;
  if (weight.defined()) weight.set_requires_grad(requires_grad);  // even under no_grad
  return weight;
}

Tensor& Module::register_buffer(const std::string& name, const Array& start) {
  check_name(name);
  entries_.push_back({name, Tensor(), false});
  if (start.defined()) entries_.back().tensor = leaving_blank ? Tensor(start) : tensor(start);
  return entries_.back().tensor;
}

void Module::set_training(bool training) {
  training_ = training;
  for (const Child& child : children_) training ? child.module->train() : child.module->eval();
}

bool Module::is_training() const { return training_ && !all_evaluating; }

Tensors Module::parameters() const {
  Tensors weights;
  for (const auto& [name, weight] : named_parameters()) weights.push_back(weight);
  return weights;
}

int64_t Module::parameter_count() const {
  int64_t count = 0;
  for (const Tensor& weight : parameters()) count += weight.numel();
  return count;
}

void Module::zero_grad() const {
  for (const Tensor& weight : parameters()) weight.zero_grad();
}

}  // namespace gradus::nn
