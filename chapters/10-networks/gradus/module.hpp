// A function with weights of its own.
#pragma once

#include <gradus/scope.hpp>
#include <gradus/tensor.hpp>
#include <list>
#include <map>

namespace gradus {

/// Tensors by name, as they are saved and loaded.
using StateDict = std::map<std::string, Tensor>;

/// Tensors with their names, in a fixed order.
using NamedTensors = std::vector<std::pair<std::string, Tensor>>;

/// Whether two handles refer to one tensor, and not just to equal numbers.
inline bool is_same(const Tensor& a, const Tensor& b) { return &a.data() == &b.data(); }

namespace nn {

/// While the result lives, new `Linear` and `Embedding` layers in this thread draw no numbers.
/// Their weights are zeros that take no memory, for a loader to replace: `layer.weight = loaded`.
Scope blank_weights();
/// Whether this thread is inside a `blank_weights`.
bool are_weights_blank();

/// While the result lives, no module is training as far as this thread can see. The modules are not
/// changed, so other threads may go on using them.
Scope eval_mode();

/// The base of every layer and model. It owns its weights and the modules inside it, and hands out
/// references to them, which a derived class keeps as its members:
///
///     struct Model : Module {
///       Linear& hidden = register_module("hidden", Linear(30, 200));
///       Tensor& gain = register_parameter("gain", ones({200}));
///       Tensor forward(const Tensor& x) override { return gain * tanh(hidden(x)); }
///     };
///
/// Assigning one weight to another, as in `head.weight = table.weight`, ties the two.
class Module {
 public:
  Module() = default;
  Module(Module&&) = default;  // the references stay good, since nothing that they refer to moves
  virtual ~Module() = default;

  /// What the module computes. A module with other arguments adds an overload of its own.
  virtual Tensor forward(const Tensor& x);
  /// Calls `forward`.
  Tensor operator()(const Tensor& x) { return forward(x); }

  /// Every weight, with a path such as "hidden.bias": a module's own first, then those of the
  /// modules inside it, each in the order of registration. A tied weight comes once.
  NamedTensors named_parameters() const;
  /// The same without the names.
  Tensors parameters() const;
  /// How many numbers those weights hold.
  int64_t parameter_count() const;
  /// Makes every weight's `grad()` undefined.
  void zero_grad() const;

  /// The weights and the buffers, with their paths. A tied one comes under each of its names.
  NamedTensors named_tensors() const;
  /// The same as constants that share their numbers.
  StateDict state_dict() const;
  /// Copies those numbers back in. If a name is missing or unknown, a shape differs, or a tied
  /// weight is given two values, it says which and changes nothing.
  void load_state_dict(const StateDict& state) const;

  /// Puts a copy on `device` in the place of every weight and buffer. Make the optimiser
  /// afterwards.
  void to(Device device);

  /// Tells this module and all inside it that they are training, as they are at first.
  virtual void train() { set_training(true); }
  /// Tells them that they are not. Only layers such as `Dropout` care: it is no `no_grad`.
  virtual void eval() { set_training(false); }
  /// Which of the two it was last told, unless this thread is inside an `eval_mode`.
  bool is_training() const;

  /// One line for the summary, such as "Linear(30, 200)". By default, the name of the class.
  virtual std::string describe() const;
  /// A table of the modules inside this one, and of how many weights each has.
  std::string summary() const;

 protected:
  /// Adds a weight that starts as a copy of `start`. An undefined array gives an undefined tensor,
  /// which is left out of every list.
  Tensor& register_parameter(const std::string& name, const Array& start);
  /// Adds a tensor that is saved with the weights, but not trained.
  Tensor& register_buffer(const std::string& name, const Array& start);

  /// Adds a module.
  template <std::derived_from<Module> M>
  M& register_module(const std::string& name, M module) {
    return register_module(name, std::make_shared<M>(std::move(module)));
  }
  /// Adds one that may have other owners too.
  template <std::derived_from<Module> M>
  M& register_module(const std::string& name, const std::shared_ptr<M>& module) {
    check_name(name);
    children_.push_back({name, module});
    return *module;
  }

  /// A module inside this one, and its name.
  struct Child {
    std::string name;
    std::shared_ptr<Module> module;
  };

  /// The modules directly inside this one.
  const std::vector<Child>& children() const { return children_; }

 private:
  struct Entry {
    std::string name;
    Tensor tensor;
    bool is_parameter;
  };

  void check_name(const std::string& name) const;
  void set_training(bool training);
  void move_to(Device device, std::vector<std::pair<Tensor, Tensor>>& moved);
  // The defined tensors here and in all the modules inside, each named by `prefix` and its path.
  std::vector<Entry> entries(const std::string& prefix = "") const;
  void summarise(const std::string& name, int depth,
                 std::vector<std::array<std::string, 3>>& rows) const;

  std::list<Entry> entries_;  // a vector would move them as it grows
  std::vector<Child> children_;
  bool training_ = true;
};

/// The module's `summary`.
inline std::string to_string(const Module& module) { return module.summary(); }
using gradus::operator<<;

}  // namespace nn

template <std::derived_from<nn::Module> M>
inline constexpr bool is_printable<M> = true;

}  // namespace gradus
