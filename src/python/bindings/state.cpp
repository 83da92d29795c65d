// What C++ does for a module that is written in Python: its state, summary and checkpoints.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>

#include <glue/package.hpp>
#include <glue/resuming.hpp>
#include <glue/threads.hpp>
#include <gradus/checkpoint.hpp>

namespace gradus::python {
namespace {

// A gradus.nn.Module as it is at this moment. It holds the same tensors, and not copies.
class Mirror : public nn::Module {
 public:
  explicit Mirror(nb::handle module) : line_(nb::str(call(module.attr("describe"))).c_str()) {
    for (const auto& [name, weight] : parts(module, "_own_parameters")) {
      register_parameter(name, {}) = nb::cast<Tensor>(weight);
    }
    for (const auto& [name, buffer] : parts(module, "_own_buffers")) {
      register_buffer(name, {}) = nb::cast<Tensor>(buffer);
    }
    for (const auto& [name, child] : parts(module, "_own_modules")) {
      register_module(name, Mirror(child));
    }
  }

  std::string describe() const override { return line_; }

 private:
  using Parts = std::vector<std::pair<std::string, nb::object>>;

  static Parts parts(nb::handle module, const char* kind) {
    Parts found;
    for (const auto [name, part] : nb::cast<nb::dict>(call(module.attr(kind)))) {
      found.emplace_back(nb::str(name).c_str(), nb::borrow(part));
    }
    return found;
  }

  std::string line_;
};

Mirror mirror(nb::handle model) {
  if (!nb::hasattr(model, "_own_modules")) {
    throw DTypeError("the model must be a gradus.nn.Module, not {}", type_of(model));
  }
  call(model.attr("named_modules"));  // which refuses a module that holds itself
  return Mirror(model);
}

// The C++ object inside a gradus.optim.Optimizer.
optim::Optimizer& optimizer_inside(nb::handle optimizer) {
  if (!nb::hasattr(optimizer, "_compiled")) {
    throw DTypeError("the optimiser must be one of gradus.optim, not {}", type_of(optimizer));
  }
  return nb::cast<optim::Optimizer&>(optimizer.attr("_compiled"));
}

// Makes `self`, which is fresh from `__new__`, a constant that shares the numbers of `data`.
void start_parameter(nb::handle self, const Tensor& data) {
  if (!nb::isinstance<Tensor>(self) || nb::inst_ready(self)) {
    throw DTypeError("a Parameter is given its data once");
  }
  new (nb::inst_ptr<Tensor>(self)) Tensor(data.data());
  nb::inst_mark_ready(self);
}

// Gives a Parameter other numbers, and no history. Other handles keep the old ones.
void replace_parameter(Tensor& self, const Tensor& data) {
  require_no_running_kernel("to");
  self = Tensor(data.data());
}

void bind_checkpoints(nb::module_& top) {
  nb::class_<Checkpoint>(top, "Checkpoint", "All that a run needs in order to go on.")
      .def_ro("model", &Checkpoint::model, "The weights and buffers.")
      .def_ro("optimizer", &Checkpoint::optimizer, "The optimiser's memories and settings.")
      .def_ro("random_state", &Checkpoint::random_state, "Where the random stream had got to.")
      .def_ro("step", &Checkpoint::step, "How many steps were done.")
      .def_ro("notes", &Checkpoint::notes, "Whatever text the program wanted to keep.");
  top.def(
      "save_checkpoint",
      [](const std::filesystem::path& path, nb::handle model, nb::handle optimizer, int64_t step,
         const Metadata& notes) {
        const Scope kept = keep_gil();
        save_checkpoint(path, mirror(model), optimizer_inside(optimizer), step, notes);
      },
      "path"_a, "model"_a, "optimizer"_a, "step"_a, "notes"_a = Metadata(),
      "Saves a run that has done `step` steps. A failure leaves the older file as it was.");
  top.def("load_checkpoint", load_checkpoint, "path"_a, "Reads what save_checkpoint wrote.");
  top.def(
      "restore",
      [](const Checkpoint& checkpoint, nb::handle model, nb::handle optimizer) {
        const Scope kept = keep_gil();
        restore(checkpoint, mirror(model), optimizer_inside(optimizer));
        restored_random_state = checkpoint.random_state;
      },
      "checkpoint"_a, "model"_a, "optimizer"_a,
      "Puts back the model, its optimiser and the random stream: all three, or none.");
}

}  // namespace

void bind_state(Package& package) {
  nb::module_& top = package.top;
  top.def(
      "_summary", [](nb::handle model) { return mirror(model).summary(); }, "model"_a);
  top.def("_share", start_parameter, "parameter"_a, "data"_a);
  top.def("_replace", replace_parameter, "parameter"_a, "data"_a);
  top.def(
      "_load_state_dict",
      [](nb::handle model, const StateDict& state) {
        const Scope kept = keep_gil();
        mirror(model).load_state_dict(state);
      },
      "model"_a, "state"_a);
  bind_checkpoints(top);
}

}  // namespace gradus::python
