// Teaches `open_model` to read GGUF, and to leave a Llama's weights where they lie in its folder.
#include <gradus/gguf.hpp>
#include <gradus/input.hpp>
#include <gradus/llama_folder.hpp>
#include <gradus/mapped_file.hpp>
#include <gradus/packed_part.hpp>
#include <private/offers.hpp>

namespace gradus {
namespace {

decltype(slots::open_path)::Function* open_before_packed = nullptr;

std::shared_ptr<nn::Part> part_in_place(const Tensor& numbers, double eps) {
  if (numbers.ndim() == 1) return nn::plain_part(numbers.to(float32), eps);
  const Array stored = is_half(numbers.dtype()) ? numbers.data() : numbers.data().to(float32);
  Packing packing = Packing::f32;
  if (is_half(stored.dtype())) packing = stored.dtype() == float16 ? Packing::f16 : Packing::bf16;
  return std::make_shared<nn::PackedProjection>(
      PackedMatrix{packing, stored.size(0), stored.size(1), stored});
}

bool is_gguf(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) return false;
  const auto has_letters = [](const detail::FileInput& file) { return file.starts_with("GGUF"); };
  return path.extension() == ".gguf" || detail::parse_file(path, has_letters);
}

PairedModel open_packed(const std::filesystem::path& path, const OpenOptions& options) {
  if (is_gguf(path)) {
    Gguf file = load_gguf(path);
    return detail::in_context("cannot use " + path.string(),
                              [&] { return from_gguf(std::move(file), options); });
  }
  if (options.to_train || !detail::is_llama_folder(path)) return open_before_packed(path, options);
  return detail::paired_in(path, detail::load_llama(path, map_safetensors, part_in_place));
}

}  // namespace

void detail::fill_opening_slots() { open_before_packed = slots::open_path.fill(open_packed); }

}  // namespace gradus
