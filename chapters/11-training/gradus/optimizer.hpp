// Turning gradients into better weights.
#pragma once

#include <gradus/module.hpp>

namespace gradus::optim {

/// Weights that share their settings. What is left out is taken from the optimiser's options.
struct ParamGroup {
  Tensors params;                        ///< the weights
  std::optional<double> lr{};            ///< their learning rate
  std::optional<double> weight_decay{};  ///< how hard they are pulled towards 0
};

/// A list of groups.
using ParamGroups = std::vector<ParamGroup>;

/// The base of every optimiser. A weight that is listed twice in a group is updated once; one that
/// is in two groups, or is no leaf, is an error.
class Optimizer {
 public:
  virtual ~Optimizer() = default;

  /// Updates each weight that has a gradient.
  void step();
  /// Makes each weight's `grad()` undefined.
  void zero_grad() const;

  /// The groups, with every setting filled in. They may be changed between steps.
  ParamGroups& param_groups() { return groups_; }
  /// The weights of all the groups, in order.
  Tensors parameters() const;

  /// From now on, each group's rate is its `lr` times `factor`. This is how a schedule is applied.
  void set_lr_factor(double factor);

  /// A copy of what it remembers, under names such as "3.exp_avg" for weight number 3, and of its
  /// settings, under names such as "group.0.lr" and "eps".
  StateDict state_dict() const;
  /// Takes up a copy of such a state. A setting that is left out stays as it is. If the state does
  /// not fit, it says why and changes nothing.
  void load_state_dict(const StateDict& state);

 protected:
  /// `names` are those under which `update` remembers things: "step" is a count, and the others
  /// have the shape of their weight.
  Optimizer(ParamGroups groups, double lr, double weight_decay, std::vector<std::string> names);

  /// Overwrites one weight. `memory` is this weight's own, and starts empty.
  virtual void update(const Tensor& weight, StateDict& memory, double lr, double weight_decay) = 0;

  /// Numbers by name.
  using Settings = std::map<std::string, double>;
  /// The settings that only this kind of optimiser has, for its state.
  virtual Settings own_settings() const { return {}; }
  /// Takes up new values for all of those, or refuses them and changes nothing.
  virtual void set_own_settings(const Settings& /*settings*/) {}

 private:
  Settings settings() const;
  void set_settings(const Settings& settings);
  // Moves what `state` has about each weight out of it.
  std::map<size_t, StateDict> take_memories(StateDict& state) const;

  ParamGroups groups_;
  std::vector<std::string> names_;
  std::map<size_t, StateDict> memories_;
  double lr_factor_ = 1;
};

/// The settings of `SGD`.
struct SGDOptions {
  double lr = 1e-3;         ///< the learning rate
  double momentum = 0;      ///< `velocity = momentum * velocity + gradient`, starting from 0
  double weight_decay = 0;  ///< this times the weight is first added to its gradient
  bool nesterov = false;    ///< follow `gradient + momentum * velocity`, and not the velocity
};

/// Gradient descent. With momentum, it follows a running sum of the gradients.
class SGD : public Optimizer {
 public:
  explicit SGD(const Tensors& params, const SGDOptions& options = {})
      : SGD(ParamGroups{{params}}, options) {}
  explicit SGD(ParamGroups groups, const SGDOptions& options = {});

 private:
  void update(const Tensor& weight, StateDict& memory, double lr, double weight_decay) override;
  Settings own_settings() const override;
  void set_own_settings(const Settings& settings) override;

  SGDOptions options_;
};

/// The settings of `Adam` and `AdamW`.
struct AdamOptions {
  double lr = 1e-3;                            ///< the learning rate
  std::array<double, 2> betas = {0.9, 0.999};  ///< how much of each running mean is kept
  double eps = 1e-8;                           ///< added to the root, after its correction
  std::optional<double> weight_decay{};        ///< by default 0 for `Adam`, and 0.01 for `AdamW`
};

/// Moves each number by the running mean of its gradient, over the root of the running mean of its
/// square. Weight decay is added to the gradient.
class Adam : public Optimizer {
 public:
  explicit Adam(const Tensors& params, const AdamOptions& options = {})
      : Adam(ParamGroups{{params}}, options) {}
  explicit Adam(ParamGroups groups, const AdamOptions& options = {})
      : Adam(std::move(groups), options, Decay::in_gradient) {}

 protected:
  enum class Decay : bool { in_gradient, apart };
  Adam(ParamGroups groups, const AdamOptions& options, Decay decay);

 private:
  void update(const Tensor& weight, StateDict& memory, double lr, double weight_decay) override;
  Settings own_settings() const override;
  void set_own_settings(const Settings& settings) override;

  AdamOptions options_;
  Decay decay_;
};

/// `Adam`, but weight decay shrinks the weight directly, by `lr * weight_decay` of itself.
class AdamW : public Adam {
 public:
  explicit AdamW(const Tensors& params, const AdamOptions& options = {})
      : AdamW(ParamGroups{{params}}, options) {}
  explicit AdamW(ParamGroups groups, const AdamOptions& options = {})
      : Adam(std::move(groups), options, Decay::apart) {}
};

/// One step of `AdamW` on one weight. The four arrays have one shape and dtype.
struct AdamStep {
  Array weight;                                ///< to be overwritten, as are `m` and `v`
  Array grad;                                  ///< to be left as it is
  Array m;                                     ///< the running mean of the gradient
  Array v;                                     ///< and of its square
  int64_t t;                                   ///< which step this is, counting from 1
  double lr, beta1, beta2, eps, weight_decay;  ///< as in `AdamOptions`
};

}  // namespace gradus::optim

namespace gradus::slots {

/// Does that step. The default puts it together from whole-array ops.
extern Slot<void(const optim::AdamStep& step)> adamw;

}  // namespace gradus::slots
