#include <algorithm>
#include <gradus/pending.hpp>

namespace gradus::detail {
namespace {

using WorkList = std::vector<const Deferred*>;

bool is_among(const WorkList& list, const Deferred* work) {
  return std::find(list.begin(), list.end(), work) != list.end();
}

// Adds `work` to `order`, after whatever can be fused into it. `room` limits the recursion too.
void gather_steps(const Deferred& work, const std::set<const Deferred*>& done, WorkList& order,
                  int& room) {
  --room;
  for (const Array& input : work.inputs) {
    if (work.loop == nullptr || room == 0 || !can_fuse(input, work.shape)) continue;
    const Deferred* earlier = deferred_in(input);
    if (is_among(order, earlier) || done.contains(earlier) || earlier->runs >= max_runs) continue;
    gather_steps(*earlier, done, order, room);
  }
  order.push_back(&work);
}

}  // namespace

Pass plan_pass(const Deferred& work, const std::set<const Deferred*>& done) {
  WorkList order;
  int room = max_steps;
  gather_steps(work, done, order, room);

  const auto is_step = [&](const Array& x) {
    return can_fuse(x, work.shape) && is_among(order, deferred_in(x));
  };
  Pass pass;
  for (const Deferred* step : order) {
    std::remove_copy_if(step->inputs.begin(), step->inputs.end(), std::back_inserter(pass.inputs),
                        is_step);
  }
  int next_input = 0;
  for (const Deferred* step : order) {
    pass.steps.push_back({step, {}});
    for (const Array& x : step->inputs) {
      const auto position = std::find(order.begin(), order.end(), deferred_in(x)) - order.begin();
      pass.steps.back().operands.push_back(
          is_step(x) ? static_cast<int>(std::ssize(pass.inputs) + position) : next_input++);
    }
  }
  return pass;
}

}  // namespace gradus::detail
