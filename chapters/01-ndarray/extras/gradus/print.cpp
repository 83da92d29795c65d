#include <gradus/print.hpp>

namespace gradus {
namespace {

constexpr int64_t most_shown = 1000;  // a larger array shows only the edges of each axis
constexpr int64_t edge = 3;
constexpr int64_t gap = -1;  // stands for "..." among the positions shown
constexpr size_t line_width = 80;

std::vector<int64_t> shown_positions(int64_t extent, bool shorten) {
  std::vector<int64_t> positions;
  for (int64_t i = 0; i < extent; ++i) {
    if (shorten && i == edge && extent > 2 * edge) {
      positions.push_back(gap);
      i = extent - edge;
    }
    positions.push_back(i);
  }
  return positions;
}

Ints followed_by(Ints index, int64_t i) {
  index.push_back(i);
  return index;
}

// One notation and one width for all the numbers, so that the columns line up.
class Layout {
 public:
  explicit Layout(const Array& array, std::string_view format = "")
      : array_(array), format_(format), shorten_(array.numel() > most_shown) {
    std::vector<Ints> cells;
    collect_shown({}, cells);
    for (const Ints& cell : cells) {
      const double size = std::abs(array.at(cell));
      if (!std::isfinite(size) || size == 0) continue;
      if (size >= 1e8 || size < 1e-4) scientific_ = true;
      if (size != std::floor(size)) whole_ = false;
    }
    for (const Ints& cell : cells) width_ = std::max(width_, number(cell).size());
  }

  // The elements whose indices begin with `prefix`, in nested brackets from column `indent`.
  std::string text(const Ints& prefix, size_t indent) const {
    const int64_t axes_left = array_.ndim() - std::ssize(prefix);
    if (axes_left == 0) return fmt::format("{:>{}}", number(prefix), width_);
    const size_t margins = std::min<size_t>(indent + array_.ndim(), line_width / 2);
    const size_t per_line = std::max<size_t>((line_width - margins) / (width_ + 2), 1);
    const std::string line_break =
        std::string(std::max<int64_t>(axes_left - 1, 1), '\n') + std::string(indent + 1, ' ');
    std::string items;
    size_t count = 0;
    for (const int64_t i : shown_positions(array_.size(-axes_left), shorten_)) {
      if (count > 0) items += axes_left > 1 || count % per_line == 0 ? "," + line_break : ", ";
      items += i == gap ? "..." : text(followed_by(prefix, i), indent + 1);
      ++count;
    }
    return "[" + items + "]";
  }

 private:
  void collect_shown(const Ints& prefix, std::vector<Ints>& cells) const {
    if (std::ssize(prefix) == array_.ndim()) return cells.push_back(prefix);
    for (const int64_t i : shown_positions(array_.size(std::ssize(prefix)), shorten_)) {
      if (i != gap) collect_shown(followed_by(prefix, i), cells);
    }
  }

  std::string number(const Ints& cell) const {
    if (array_.dtype() == boolean) return fmt::to_string(array_.at<bool>(cell));
    if (!is_floating(array_.dtype())) return fmt::to_string(array_.at<int64_t>(cell));
    const double x = array_.at(cell);
    if (!format_.empty()) return detail::format_numbers(x, format_);
    if (std::isnan(x)) return "nan";
    if (std::isinf(x)) return fmt::to_string(x);
    if (scientific_) return fmt::format("{:.4e}", x);
    return whole_ ? fmt::format("{:.0f}.", x) : fmt::format("{:.4f}", x);
  }

  const Array& array_;
  std::string_view format_;
  bool shorten_;
  bool scientific_ = false;
  bool whole_ = true;
  size_t width_ = 0;
};

}  // namespace

std::string describe(const Array& array, std::string_view name, std::string_view note) {
  if (!array.defined()) return fmt::format("{}(undefined)", name);
  std::string text = array.numel() == 0 ? "[]" : Layout(array).text({}, name.size() + 1);
  // Say what the numbers alone do not.
  if (array.numel() == 0 || array.numel() > most_shown) {
    text += ", shape=" + to_string(array.shape());
  }
  if (array.numel() == 0 || array.dtype() != literal_dtype(kind_of(array.dtype()))) {
    text += ", dtype=" + to_string(array.dtype());
  }
  return fmt::format("{}({}{}{})", name, text, note.empty() ? "" : ", ", note);
}

std::string detail::format_numbers(const Array& array, std::string_view format) {
  return array.numel() == 0 ? "[]" : Layout(array, format).text({}, 0);
}

std::string detail::format_numbers(double number, std::string_view format) {
  return fmt::format(fmt::runtime("{:" + std::string(format) + "}"), number);
}

}  // namespace gradus
