// Switches of one thread, and the process's choice of kernels and threads.
#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/broadcast.hpp>
#include <gradus/lazy.hpp>
#include <gradus/modes.hpp>
#include <gradus/threads.hpp>

namespace gradus::python {
namespace {

struct Block {
  Block(Switch wanted, int64_t name) : mode(wanted), token(name), scope(wanted.begin()) {}
  Switch mode;
  int64_t token;
  Scope scope;
};

// The blocks that this thread is in, the innermost last.
thread_local std::vector<std::unique_ptr<Block>> blocks;

void enter(Switch mode, int64_t token) { blocks.push_back(std::make_unique<Block>(mode, token)); }

// Scopes must end in order, but a generator can leave its block while a later one is still open.
// So the later ones end first, and then begin again.
void leave(int64_t token) {
  const auto is_wanted = [&](const auto& block) { return block->token == token; };
  if (std::none_of(blocks.begin(), blocks.end(), is_wanted)) {
    throw Error("__exit__: this thread has not entered that mode");
  }
  std::vector<std::pair<Switch, int64_t>> later;
  for (; !is_wanted(blocks.back()); blocks.pop_back()) {
    later.emplace_back(blocks.back()->mode, blocks.back()->token);
  }
  blocks.pop_back();
  for (; !later.empty(); later.pop_back()) enter(later.back().first, later.back().second);
}

void choose_kernels(const std::string& name) {
  require_no_running_kernel("set_kernels");
  set_kernels(name);
}

}  // namespace

void bind_modes(Package& package) {
  nb::module_& top = package.top;
  top.def("_enter", enter, "switch"_a, "token"_a, "Begins a block in this thread.");
  top.def("_leave", leave, "token"_a, "Ends this thread's innermost block with that token.");
  top.attr("_no_grad") = Switch{no_grad};
  top.attr("_enable_grad") = Switch{enable_grad};
  top.attr("_detect_nan") = Switch{detect_nan};
  top.attr("_allow_nan") = Switch{allow_nan};
  top.attr("_strict_broadcasting") = Switch{strict_broadcasting};
  top.attr("_lenient_broadcasting") = Switch{lenient_broadcasting};
  top.attr("_lazy") = Switch{lazy};
  top.attr("_eager") = Switch{eager};
  top.def("is_grad_enabled", is_grad_enabled, "Whether this thread is recording.");
  top.def("is_lazy", is_lazy, "Whether this thread is putting work off.");
  package.op("is_pending", is_pending, "Whether the numbers are yet to be computed.");
  package.op("plan_text", plan_text, "The passes that reading it would make. Nothing is computed.");

  top.def("num_threads", num_threads, "How many threads an op may use. No result depends on it.");
  top.def("set_num_threads", set_num_threads, "count"_a,
          "Sets that number, from 1 to 1024, for the whole process.");
  top.def("available_cores", available_cores, "How many processors this process may run on.");

  release_gil_in_long_kernels();
  top.def("kernels", kernels, "The name of the set of kernels in use.");
  top.def("available_kernels", available_kernels, "All the sets, from 'reference' to the best.");
  top.def("set_kernels", choose_kernels, "name"_a,
          "Switches the process to another set. It refuses while another thread is computing.");
}

}  // namespace gradus::python
