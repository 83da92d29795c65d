// An index is done in two steps: first all that makes a view, then one pick for all the tensors.
#include <gradus/join.hpp>
#include <gradus/masks.hpp>
#include <gradus/select.hpp>
#include <gradus/slice_slots.hpp>
#include <gradus/subscript.hpp>

namespace gradus {
namespace {

bool is_tensor(const Subscript& s) { return std::holds_alternative<Tensor>(s.item); }

bool is_mask(const Subscript& s) {
  return is_tensor(s) && std::get<Tensor>(s.item).dtype() == boolean;
}

// How many axes an ellipsis stands for.
int64_t axes_left_over(const Shape& shape, const std::vector<Subscript>& subscripts) {
  int64_t named = 0;
  int ellipses = 0;
  for (const Subscript& subscript : subscripts) {
    if (std::holds_alternative<Ellipsis>(subscript.item)) {
      ++ellipses;
    } else if (!std::holds_alternative<NewAxis>(subscript.item)) {
      named += is_mask(subscript) ? std::get<Tensor>(subscript.item).ndim() : 1;
    }
  }
  if (ellipses > 1) throw IndexError("an index can hold only one ellipsis");
  if (named > std::ssize(shape)) {
    throw IndexError("{} indices are too many for shape {}", named, shape);
  }
  return std::ssize(shape) - named;
}

// Takes the subscripts from left to right. Those that make views are applied at once; an axis with
// a list of positions is left whole, and its list is put aside.
class Indexer {
 public:
  Indexer(const Tensor& x, const std::vector<Subscript>& subscripts)
      : x_(x),
        view_(x.data()),
        left_over_(axes_left_over(x.shape(), subscripts)),
        any_tensor_(std::any_of(subscripts.begin(), subscripts.end(), is_tensor)) {
    for (const Subscript& s : subscripts) {
      const size_t before = lists_.size();
      std::visit([&](const auto& item) { take(item); }, s.item);
      const bool listed = lists_.size() > before;
      if (listed && before > 0 && !last_listed_) scattered_ = true;
      last_listed_ = listed;
    }
  }

  Tensor result() const {
    const Tensor view = recorded_view();
    if (lists_.empty()) return view;
    // Bring the listed axes together, so that they can be flattened into one.
    const Tensor together = scattered_ ? view.permute(listed_axes_first()) : view;
    const int64_t first = scattered_ ? 0 : listed_axes_.front();
    const int64_t last = first + std::ssize(lists_) - 1;
    return detail::pick(together.flatten(first, last), first, flat_list());
  }

  void assign_(const Array& source) const {
    const Tensor view = recorded_view();
    if (lists_.empty()) return view.assign_(source);
    const Array places = offsets();
    const Array values = empty(places.shape(), view_.dtype());
    gradus::assign_(values, source);
    dispatch(values.dtype(), [&]<class T>() {
      const T* next = values.read<T>();
      T* start = view_.write<T>();
      for (const int64_t offset : places.to_vector<int64_t>()) start[offset] = *next++;
    });
  }

 private:
  void take(Ellipsis /*dots*/) {
    axis_ += left_over_;
    source_axis_ += left_over_;
  }

  void take(NewAxis /*axis*/) { add_axis(axis_++); }

  void take(const Slice& range) {
    narrow_to(range);
    ++axis_;
  }

  void take(int64_t position) {
    // Beside a tensor, NumPy counts a number as a list of rank 0.
    if (any_tensor_) return put_aside(array(position));
    narrow_to(wrap_index(position, view_.size(axis_), source_axis_));
  }

  void take(const Tensor& indices) {
    if (indices.dtype() != boolean) return put_aside(indices.data());
    if (indices.ndim() == 0) {  // it masks an axis that is added for the purpose
      add_axis(axis_);
      --source_axis_;
      return take(indices.unsqueeze(0));
    }
    const Shape masked(view_.shape().begin() + axis_,
                       view_.shape().begin() + axis_ + indices.ndim());
    if (indices.shape() != masked) {
      throw IndexError("a mask of shape {} does not match {}, from axis {} on", indices.shape(),
                       masked, source_axis_);
    }
    for (const Tensor& list : unbind(nonzero(indices), 1)) put_aside(list.data());
  }

  void narrow_to(const Index& part) {
    std::vector<Index> parts(axis_, slice());
    parts.push_back(part);
    step([parts](const Array& x) { return x.index(parts); });
    ++source_axis_;
  }

  void add_axis(int64_t axis) {
    step([axis](const Array& x) { return x.unsqueeze(axis); });
  }

  void step(Pick pick) { view_ = steps_.emplace_back(std::move(pick))(view_); }

  // All the steps are one op, so that the `:` of x[:, t] needs no gradient as large as x.
  Tensor recorded_view() const {
    if (steps_.empty()) return x_;
    return slots::take_part(x_, [steps = steps_](Array part) {
      for (const Pick& pick : steps) part = pick(part);
      return part;
    });
  }

  void put_aside(const Array& list) {
    const int64_t extent = view_.size(axis_);
    lists_.push_back(detail::checked_indices("indexing", list, -extent, extent, source_axis_++));
    listed_axes_.push_back(axis_++);
  }

  Ints listed_axes_first() const {
    Ints order = listed_axes_;
    for (int64_t axis = 0; axis < view_.ndim(); ++axis) {
      if (std::count(listed_axes_.begin(), listed_axes_.end(), axis) == 0) order.push_back(axis);
    }
    return order;
  }

  // The lists, broadcast together, as positions along the flattened axis.
  Array flat_list() const {
    const Scope scope = lenient_broadcasting();
    Array flat = lists_[0];
    for (size_t i = 1; i < lists_.size(); ++i) {
      broadcast_shapes(flat.shape(), lists_[i].shape(), "indexing");  // or + would get the blame
      flat = flat * view_.size(listed_axes_[i]) + lists_[i];
    }
    return flat;
  }

  // For each element of result(), how far it lies in memory from the first element of the view.
  Array offsets() const {
    const Scope scope = lenient_broadcasting();
    Array listed = array(0);
    for (size_t i = 0; i < lists_.size(); ++i) {
      broadcast_shapes(listed.shape(), lists_[i].shape(), "indexing");
      listed = listed + lists_[i] * view_.strides()[listed_axes_[i]];
    }
    Array all = array(0);
    const auto append_axes = [&](const Array& steps) {
      for (int64_t i = 0; i < steps.ndim(); ++i) all = all.unsqueeze(-1);
      all = all + steps;
    };
    for (int64_t axis = 0; axis < view_.ndim(); ++axis) {
      if (axis == (scattered_ ? 0 : listed_axes_.front())) append_axes(listed);
      if (std::count(listed_axes_.begin(), listed_axes_.end(), axis) > 0) continue;
      append_axes(arange(view_.size(axis)) * view_.strides()[axis]);
    }
    return all;
  }

  Tensor x_;
  std::vector<Pick> steps_;  // that lead from there to the view
  Array view_;
  int64_t left_over_;
  bool any_tensor_;
  int64_t axis_ = 0;         // where the next subscript applies, in the view
  int64_t source_axis_ = 0;  // and in the tensor as it was given, for errors
  std::vector<Array> lists_;
  Ints listed_axes_;
  bool last_listed_ = false;
  bool scattered_ = false;  // whether another subscript stands between two lists
};

}  // namespace

Tensor subscript(const Tensor& x, const std::vector<Subscript>& subscripts) {
  return Indexer(x, subscripts).result();
}

void assign_at_(const Tensor& x, const std::vector<Subscript>& subscripts, const Tensor& source) {
  if (!x.is_leaf()) throw GradError("assign_at_: the target has a history; use where or index_add");
  for (int64_t axis = 0; axis < x.ndim(); ++axis) {
    if (x.strides()[axis] != 0 || x.size(axis) < 2 || x.numel() == 0) continue;
    throw ValueError("assign_at_: the target is a broadcast view; assign to a copy() of it");
  }
  Indexer(x.detach(), subscripts).assign_(source.data());
}

}  // namespace gradus
