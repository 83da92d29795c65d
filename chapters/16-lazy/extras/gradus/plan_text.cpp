#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <gradus/lazy.hpp>
#include <gradus/pending.hpp>
#include <gradus/print.hpp>
#include <map>

namespace gradus {
namespace {

// Rehearses the computing of an array, and writes down each pass in place of running it. Arrays in
// memory are called x0, x1, ..., and the results that exist only in blocks t0, t1, ...
class PlanWriter {
 public:
  // Writes the pass that computes `x`, after those that it waits for.
  void rehearse(const Array& x) {
    if (!is_missing(x)) return;
    const detail::Deferred& work = *detail::deferred_in(x);
    if (++begun_ <= most_passes) write(prepare(work), x);
    done_.insert(&work);
  }

  std::string text() const {
    if (begun_ == 0) return "nothing to compute\n";
    return begun_ > most_passes ? "(some passes are left out)\n" + text_ : text_;
  }

 private:
  static constexpr int most_passes = 20;  // which limits the recursion too

  bool is_missing(const Array& x) const {
    return detail::deferred_in(x) != nullptr && !done_.contains(detail::deferred_in(x));
  }

  // Computing an input may compute one of the steps as well, so plan again afterwards.
  detail::Pass prepare(const detail::Deferred& work) {
    while (true) {
      detail::Pass pass = detail::plan_pass(work, done_);
      const auto missing = [&](const Array& input) { return is_missing(input); };
      if (std::none_of(pass.inputs.begin(), pass.inputs.end(), missing)) return pass;
      for (const Array& input : pass.inputs) rehearse(input);
    }
  }

  void write(const detail::Pass& pass, const Array& result) {
    const detail::Deferred* last = pass.steps.back().work;
    text_ += fmt::format("pass {}: {} {}\n", ++written_, last->dtype, last->shape);
    std::vector<std::string> values;
    for (const Array& input : pass.inputs) values.push_back(name_of(input));
    for (const detail::Pass::Step& step : pass.steps) {
      std::vector<std::string> operands;
      for (const int operand : step.operands) operands.push_back(values[operand]);
      const size_t number = values.size() - pass.inputs.size();
      values.push_back(step.work == last ? name_of(result) : fmt::format("t{}", number));
      text_ +=
          fmt::format("  {} = {}({})\n", values.back(), step.work->op, fmt::join(operands, ", "));
    }
  }

  // A number that is already known stands for itself. Views go by the name of their storage.
  std::string name_of(const Array& x) {
    if (x.ndim() == 0 && !is_pending(x)) return fmt::format("{:g}", x.item());
    return fmt::format("x{}", names_.try_emplace(x.storage().get(), names_.size()).first->second);
  }

  std::set<const detail::Deferred*> done_;
  std::map<const Storage*, size_t> names_;
  std::string text_;
  int begun_ = 0;
  int written_ = 0;
};

}  // namespace

std::string plan_text(const Tensor& x) {
  PlanWriter writer;
  writer.rehearse(x.data());
  return writer.text();
}

}  // namespace gradus
