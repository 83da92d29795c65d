// Chapter 11. gradus/optim wraps the optimisers.
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include <glue/package.hpp>
#include <glue/resuming.hpp>
#include <glue/threads.hpp>
#include <gradus/training.hpp>

namespace gradus::python {
namespace {

using namespace optim;

// What reads and updates an object's own state runs as one step under the GIL.
struct Whole {
  Scope kept = keep_gil();
};
using AsOneStep = nb::call_guard<Whole>;

std::optional<double>& setting(ParamGroup& group, const std::string& name) {
  if (name == "lr") return group.lr;
  if (name == "weight_decay") return group.weight_decay;
  throw ValueError("a group's own settings are 'lr' and 'weight_decay', not '{}'", name);
}

// From a dict for each, with "params" among its keys.
ParamGroups to_groups(const nb::list& dicts) {
  ParamGroups groups;
  for (const nb::handle given : dicts) {
    ParamGroup& group = groups.emplace_back();
    for (const auto [key, value] : nb::cast<nb::dict>(given)) {
      const std::string name = nb::str(key).c_str();
      if (name == "params") {
        group.params = to_tensors(value);
      } else {
        setting(group, name) = to_scalar(value).as<double>();
      }
    }
  }
  return groups;
}

// An optimiser whose step on one weight is a function of Python's: given the weight, what it
// remembered and its settings by name, that returns what to remember.
class Scripted : public Optimizer {
 public:
  Scripted(const nb::list& groups, double lr, double decay, std::vector<std::string> names,
           std::map<std::string, double> settings, nb::callable rule)
      : Optimizer(to_groups(groups), lr, decay, std::move(names)),
        settings_(std::move(settings)),
        rule_(std::move(rule)) {}

 private:
  void update(const Tensor& weight, StateDict& memory, double lr, double decay) override {
    const auto arguments = nb::make_tuple(Tensor(weight), StateDict(memory), lr, decay);
    memory = nb::cast<StateDict>(call(rule_, arguments, nb::cast(settings_)));
  }
  Settings own_settings() const override { return settings_; }
  void set_own_settings(const Settings& settings) override {
    for (auto& [name, value] : settings_) value = settings.at(name);
  }

  Settings settings_;
  nb::callable rule_;
};

template <class Kind>
void bind_adam(nb::module_& module, const char* name) {
  nb::class_<Kind, Optimizer>(module, name)
      .def("__init__", [](Kind* self, const nb::list& groups, double lr,
                          std::pair<double, double> betas, double eps, double decay) {
        new (self) Kind(to_groups(groups), {lr, {betas.first, betas.second}, eps, decay});
      });
}

void bind_optimizers(nb::module_& module) {
  using Name = const std::string&;
  nb::class_<Optimizer>(module, "Optimizer")
      .def("step", &Optimizer::step, AsOneStep())
      .def("zero_grad", &Optimizer::zero_grad)
      .def("get", [](Optimizer& self, size_t group,
                     Name name) { return setting(self.param_groups().at(group), name); })
      .def("set", [](Optimizer& self, size_t group, Name name,
                     double value) { setting(self.param_groups().at(group), name) = value; })
      .def("set_lr_factor", &Optimizer::set_lr_factor)
      .def("state_dict", &Optimizer::state_dict, AsOneStep())
      .def("load_state_dict", &Optimizer::load_state_dict, AsOneStep());
  nb::class_<SGD, Optimizer>(module, "SGD")
      .def("__init__", [](SGD* self, const nb::list& groups, double lr, double momentum,
                          double decay, bool nesterov) {
        new (self) SGD(to_groups(groups), {lr, momentum, decay, nesterov});
      });
  nb::class_<Scripted, Optimizer>(module, "Scripted")
      .def(nb::init<const nb::list&, double, double, std::vector<std::string>,
                    std::map<std::string, double>, nb::callable>());
  bind_adam<Adam>(module, "Adam");
  bind_adam<AdamW>(module, "AdamW");
  module.def(
      "clip_grad_norm_",
      [](const SomeTensors& params, double most) {
        return clip_grad_norm_(to_tensors(params), most);
      },
      AsOneStep());
}

void bind_schedules(nb::module_& module) {
  nb::class_<Schedule>(module, "Schedule",
                       "A factor for the rate: it rises over the first warmup steps, and then "
                       "falls along half a cosine to floor at step total.")
      .def(nb::init<int64_t, int64_t, double>(), "warmup"_a = 0, "total"_a = 0, "floor"_a = 0.0)
      .def("__call__", &Schedule::operator(), "step"_a)
      .def("__getstate__", [](const Schedule& s) { return std::tuple(s.warmup, s.total, s.floor); })
      .def("__setstate__", [](Schedule* self, const std::tuple<int64_t, int64_t, double>& state) {
        new (self) Schedule{std::get<0>(state), std::get<1>(state), std::get<2>(state)};
      });

  nb::class_<LossCurves>(module, "LossCurves", "A record of up to six named curves.")
      .def(nb::init<>())
      .def("add", &LossCurves::add, "name"_a, "step"_a, "loss"_a, "Adds a value to a curve.")
      .def("text", &LossCurves::text, "A plot for the terminal.")
      .def("svg", &LossCurves::svg, "A plot as an SVG document.");
}

void bind_examples(nb::module_& module) {
  nb::class_<Dataset>(module, "Dataset", "Inputs and targets, whose first axis counts examples.")
      .def(nb::init<Tensor, Tensor>(), "inputs"_a, "targets"_a)
      .def_ro("inputs", &Dataset::inputs, "What the model is shown.")
      .def_ro("targets", &Dataset::targets, "What it should answer.")
      .def("__len__", &Dataset::size)
      .def("__getstate__", [](const Dataset& data) { return std::pair(data.inputs, data.targets); })
      .def("__setstate__",
           [](Dataset* self, const std::pair<Tensor, Tensor>& state) {
             new (self) Dataset{state.first, state.second};
           })
      .def("select", &Dataset::select, "positions"_a, "A copy of the examples at these positions.")
      .def("in_order", &Dataset::in_order, "batch_size"_a, "Views of a batch at a time.");
  module.def(
      "random_split",
      [](const Dataset& data, double fraction) {
        const Split parts = random_split(data, fraction);
        return std::pair(parts.training, parts.held_out);
      },
      "data"_a, "fraction"_a, "The examples to learn from, and a random fraction held out.");
}

// Batches, and what they were made from.
struct Dealer {
  using Source = std::tuple<Dataset, int64_t, std::uint64_t>;

  explicit Dealer(const Source& made_from)
      : source(made_from), batches(std::make_from_tuple<Batches>(made_from)) {}

  Source source;
  Batches batches;
  bool drawn_after_restore = false;  // then its seed is not that of the run that was saved
};

void make_dealer(Dealer* self, const Dataset& data, int64_t batch_size,
                 nb::typed<nb::handle, std::optional<int64_t>> seed) {
  if (nb::isinstance<nb::bool_>(seed)) {
    throw DTypeError(
        "Batches: the third argument is a seed, not whether to shuffle. For batches in order, "
        "write data.in_order(batch_size)");
  }
  std::uint64_t number = 0;
  if (!seed.is_none() && !nb::try_cast(seed, number)) {
    throw DTypeError("Batches: a seed is an integer from 0 up, not {}", nb::repr(seed).c_str());
  }
  const bool after_restore = seed.is_none() && restored_random_state == random_state();
  new (self) Dealer({data, batch_size, seed.is_none() ? next_generator().next() : number});
  self->drawn_after_restore = after_restore;
}

Dataset deal(Dealer& dealer, int64_t step) {
  if (dealer.drawn_after_restore && step > 0) {
    throw ValueError(
        "Batches: these drew their order after restore(), so step {} is not the saved run's. Make "
        "them before restore(), or give them a seed",
        step);
  }
  dealer.drawn_after_restore = false;  // they start afresh, as they would have in an unbroken run
  return dealer.batches[step];
}

void bind_batches(nb::module_& module) {
  nb::class_<Dealer>(module, "Batches",
                     "Shuffled batches without end, by their step's number. Without a seed, they "
                     "draw one from the global stream.")
      .def("__init__", make_dealer, "data"_a, "batch_size"_a, "seed"_a = nb::none())
      .def_prop_ro(
          "per_epoch", [](const Dealer& self) { return self.batches.per_epoch(); },
          "How many batches make one epoch.")
      .def("__getitem__", deal, "step"_a, AsOneStep())
      .def("__getstate__", [](const Dealer& self) { return self.source; })
      .def("__setstate__",
           [](Dealer* self, const Dealer::Source& source) { new (self) Dealer(source); });
}

}  // namespace

void bind_training(Package& package) {
  bind_optimizers(package.optim);
  bind_schedules(package.optim);
  bind_examples(package.data);
  bind_batches(package.data);
}

}  // namespace gradus::python
