#include <fmt/format.h>

#include <gradus/packed_part.hpp>
#include <gradus/select.hpp>

namespace gradus {

Tensor nn::PackedProjection::rows(const Tensor& indices) {
  const Array checked = detail::checked_indices("embedding", indices.data(), 0, matrix.rows, 0);
  Shape shape = indices.shape();
  shape.push_back(matrix.columns);
  const Array picked = empty(shape, float32);
  float* out = picked.write<float>();
  for (const int64_t row : checked.to_vector<int64_t>()) {
    slots::unpack_rows(matrix.all().strip(row, 1), out);
    out += matrix.columns;
  }
  return picked;
}

std::string nn::PackedProjection::describe() const {
  return fmt::format("PackedProjection({}, {}, {})", matrix.columns, matrix.rows,
                     to_string(matrix.packing));
}

Packing packing_for(const std::string& name, int64_t columns, Packing wanted) {
  if (!has_blocks(wanted)) return wanted;
  if (columns % block_size != 0) return Packing::f16;
  const bool is_tender = !name.starts_with("blocks.") || name.ends_with(".value");
  return is_tender ? Packing::q8_0 : wanted;
}

nn::Llama quantised(const nn::Llama& model, Packing wanted) {
  const auto make = [&](const std::string& name, const Shape& shape) -> std::shared_ptr<nn::Part> {
    const Array numbers = model.parts().at(name)->numbers().data();
    if (shape.size() == 1) return nn::plain_part(numbers.to(float32).copy(), model.config().eps);
    return std::make_shared<nn::PackedProjection>(
        pack(numbers, packing_for(name, shape[1], wanted)));
  };
  return {model.config(), make};
}

}  // namespace gradus
