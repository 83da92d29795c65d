// For the length of a full collection, each graph is mirrored by Python lists, which take the rules
// over from the nodes. A rule then survives if any living tensor's mirror leads to it.
#include <glue/rules.hpp>
#include <glue/threads.hpp>
#include <gradus/record.hpp>
#include <unordered_map>

namespace gradus::python {
namespace {

struct Rule;

// The GIL guards both. They are never destroyed, since a graph may die very late.
auto& rules = *new std::unordered_map<const Node*, Rule*>;
auto& mirror_of_tensor = *new std::unordered_map<const PyObject*, nb::object>;

struct Rule {
  // Not every callable can be weakly referred to, but a partial can.
  explicit Rule(const nb::callable& function)
      : strong(nb::module_::import_("functools").attr("partial")(function)), weak(strong) {}
  ~Rule() { rules.erase(node); }

  Tensors apply(const Tensor& grad) const {
    const nb::object function = weak();
    if (function.is_none()) throw GradError("backward: {}'s result was garbage", node->op);
    const nb::object answer = call(function, nb::make_tuple(Tensor(grad)));
    if (answer.is_none()) return {};
    if (nb::isinstance<Tensor>(answer)) return {to_tensor(answer)};
    Tensors parts;
    for (const nb::handle part : list_of(answer)) {
      parts.push_back(part.is_none() ? Tensor() : to_tensors(nb::make_tuple(part))[0]);
    }
    return parts;
  }

  nb::object strong;  // null while a mirror has it
  nb::weakref weak;
  const Node* node = nullptr;
};

void lend_rules_to_mirrors() {
  std::unordered_map<const Node*, nb::list> mirrors;
  std::vector<const Node*> unfilled;
  const auto mirror = [&](const Node* node) {
    if (!mirrors.contains(node)) unfilled.push_back(node);
    return mirrors[node];
  };
  for (const nb::handle object : nb::module_::import_("gc").attr("get_objects")()) {
    if (!nb::isinstance<Tensor>(object) || !nb::inst_ready(object)) continue;
    const Tensor& x = *nb::inst_ptr<Tensor>(object);
    if (!x.is_leaf()) mirror_of_tensor[object.ptr()] = mirror(x.node().get());
  }
  while (!unfilled.empty()) {
    const Node* node = unfilled.back();
    unfilled.pop_back();
    nb::list links = mirrors[node];
    for (const auto& input : node->inputs) links.append(mirror(input.get()));
    if (rules.contains(node)) links.append(std::exchange(rules[node]->strong, {}));
  }
}

void take_rules_back() {
  for (const auto& [node, rule] : rules) rule->strong = rule->weak();
  std::exchange(mirror_of_tensor, {});
}

void around_collection(const std::string& phase, const nb::dict& details) {
  if (nb::cast<int>(details["generation"]) < 2) return;
  if (phase == "stop") return take_rules_back();
  // In a backward pass, C++ holds graphs that no tensor of Python's leads to.
  if (!rules.empty() && !Walk::any()) lend_rules_to_mirrors();
}

// Python counts objects and not bytes, so by itself it would let too many dead graphs pile up.
void collect_when_rules_have_doubled() {
  static size_t limit = 0;
  if (rules.size() < limit) return;
  if (limit == 0) {
    nb::module_::import_("gc")
        .attr("callbacks")
        .attr("append")(nb::cpp_function(around_collection));
  } else {
    PyGC_Collect();
  }
  limit = 2 * rules.size() + 64;
}

int visit_mirror(PyObject* tensor, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(tensor));
  const auto found = mirror_of_tensor.find(tensor);
  if (found != mirror_of_tensor.end()) Py_VISIT(found->second.ptr());
  return 0;
}

}  // namespace

const PyType_Slot tensor_slots[] = {{Py_tp_traverse, reinterpret_cast<void*>(visit_mirror)}, {}};

Tensor record_in_python(const std::string& op, const Tensor& result, const Tensors& inputs,
                        const nb::callable& function) {
  collect_when_rules_have_doubled();
  const auto rule = std::make_shared<Rule>(function);
  const Tensor recorded =
      record(op, result.data(), inputs, [rule](const Tensor& grad) { return rule->apply(grad); });
  if (recorded.requires_grad()) {
    recorded.node()->may_withhold = true;
    rule->node = recorded.node().get();
    rules[rule->node] = rule.get();
  }
  return recorded;
}

}  // namespace gradus::python
