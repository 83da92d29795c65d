// Chapter 06.
#include <glue/halves.hpp>
#include <glue/package.hpp>
#include <gradus/cumsum.hpp>
#include <gradus/reductions.hpp>

namespace gradus::python {
namespace {

template <class... More>
struct Reduction {
  const char* name;
  Tensor (*function)(const Tensor&, const Axes&, KeepDims, More...);
  const char* doc;
};

const Reduction<> reductions[] = {
    {"sum", sum, "The sum along some axes, by default all. Integers add up as int64."},
    {"mean", mean, "The average, which is NaN for no elements."},
    {"prod", prod, "The product, which is 1 for no elements."},
    {"amax", amax, "The largest element. NaN wins; ties share the gradient."},
    {"amin", amin, "The smallest element. NaN wins; ties share the gradient."},
    {"argmax", argmax, "Where the first largest element is, counting row after row."},
    {"argmin", argmin, "Where the first smallest element is, counting row after row."},
    {"any", any, "Whether any element is not 0."},
    {"all", all, "Whether no element is 0."},
    {"logsumexp", logsumexp, "log(sum(exp(x))), without overflow."},
};

const Reduction<Correction> spreads[] = {
    {"var", var, "The sum of squared distances from the mean, over n - correction."},
    {"std", gradus::std, "The square root of var."},
};

struct Extreme {
  const char* name;
  Tensor (*values)(const Tensor&, const Axes&, KeepDims);
  Tensor (*indices)(const Tensor&, const Axes&, KeepDims);
  Tensor (*of_two)(const Tensor&, const Tensor&);
};

const Extreme extremes[] = {{"max", max, argmax, maximum}, {"min", min, argmin, minimum}};

const Axes& unambiguous(const char* op, const Tensor& x, const Axes& axes) {
  if (!axes.list || !axes.list->empty() || x.ndim() == 0) return axes;
  throw ValueError(
      "{}: an empty list of axes means none of them to NumPy, and mostly all to PyTorch. Write "
      "dim=None for all, and leave the call out for none.",
      op);
}

void bind_extreme(Package& package, const Extreme& op, const char* axis, const char* keep) {
  const bool as_in_numpy = std::string_view(axis) == "axis";
  const auto reduce = [&op, as_in_numpy](const Tensor& x, nb::handle along,
                                         bool kept) -> nb::typed<nb::object, Extremes> {
    const Axes axes = to_axes(along);
    Tensor values = op.values(x, unambiguous(op.name, x, axes), KeepDims{kept});
    const bool is_one_axis = axes.list && !PyTuple_Check(along.ptr()) && !PyList_Check(along.ptr());
    if (as_in_numpy || !is_one_axis || axes.list->size() != 1) return nb::cast(std::move(values));
    return nb::cast(Extremes{
        {values, "Write .values or .indices for PyTorch's halves, and .values[1] for an element."},
        op.indices(x, axes, KeepDims{kept})});
  };
  package.op(op.name, reduce, "As amax or amin. Along one dim it has .values and .indices too.",
             nb::arg(axis) = nb::none(), nb::arg(keep) = false);
}

void bind_spelled(Package& package, const char* axis, const char* keep) {
  for (const auto& op : reductions) {
    const auto reduce = [&op](const Tensor& x, const Axes& axes, bool kept) {
      return op.function(x, unambiguous(op.name, x, axes), KeepDims{kept});
    };
    package.op(op.name, reduce, op.doc, nb::arg(axis) = nb::none(), nb::arg(keep) = false);
  }
  for (const Extreme& op : extremes) bind_extreme(package, op, axis, keep);
  for (const auto& op : spreads) {
    const auto reduce = [&op](const Tensor& x, const Axes& axes, bool kept, double correction) {
      return op.function(x, unambiguous(op.name, x, axes), KeepDims{kept}, {correction});
    };
    // PyTorch reads a bool in this place as `unbiased`, so both are keywords.
    package.op(op.name, reduce, op.doc, nb::arg(axis) = nb::none(), nb::kw_only(),
               nb::arg(keep) = false, "correction"_a = 1.0);
    const auto biased_or_not = [reduce](const Tensor& x, const Axes& axes, bool kept, bool less) {
      return reduce(x, axes, kept, less ? 1 : 0);
    };
    package.op(op.name, biased_or_not, "The same with a correction of 1 or 0.",
               nb::arg(axis) = nb::none(), nb::kw_only(), nb::arg(keep) = false, "unbiased"_a);
  }
}

}  // namespace

void bind_reductions(Package& package) {
  // These come first, since a tensor of one integer would also pass for an axis.
  for (const Extreme& op : extremes) {
    package.op(op.name, op.of_two, "With another tensor, as maximum or minimum.", "other"_a);
  }
  for (const char* axis : axis_names) {
    for (const char* keep : keep_names) bind_spelled(package, axis, keep);
    package.op("softmax", softmax, "exp(x), scaled to add up to 1 along an axis.",
               nb::arg(axis) = -1);
    package.op("log_softmax", log_softmax, "log(softmax(x)), which stays finite.",
               nb::arg(axis) = -1);
    package.op("cumsum", cumsum, "Each element plus all before it along an axis.", nb::arg(axis));
  }
  package.op("categorical", categorical,
             "Draws a position from each row, with chances in proportion to its weights.");
}

}  // namespace gradus::python
