#include <fmt/format.h>

#include <private/gguf_models.hpp>

namespace gradus {

PackedMatrix detail::take_tensor(Gguf& file, const std::string& name, const Shape& shape) {
  const auto found = file.tensors.extract(name);
  if (found.empty()) throw FileError("it has no {}", name);
  const PackedMatrix& tensor = found.mapped();
  if (tensor.columns != shape.back() || tensor.rows * tensor.columns != numel(shape)) {
    throw FileError("its {} has shape [{}, {}], but its settings call for {}", name, tensor.rows,
                    tensor.columns, shape);
  }
  return tensor;
}

PackedMatrix detail::pack_part(const std::string& name, const Array& numbers, Packing wanted) {
  try {
    if (numbers.ndim() == 1) return pack(numbers.unsqueeze(0), Packing::f32);
    return pack(numbers, packing_for(name, numbers.size(1), wanted));
  } catch (const ValueError& error) {
    throw ValueError("in {}: {}", name, error.what());
  }
}

Gguf to_gguf(const PairedModel& model, Packing wanted) {
  const Scope scope = no_grad();
  Gguf file;
  if (const auto* llama = dynamic_cast<const nn::Llama*>(model.network.get())) {
    detail::put_llama(file, *llama, wanted);
  } else if (const auto* gpt = dynamic_cast<const nn::GPT*>(model.network.get())) {
    detail::put_gpt(file, *gpt, wanted);
  } else {
    throw ValueError("only a Llama or a GPT can be written as GGUF");
  }
  detail::put_tokenizer(file, model);
  const std::map<Packing, int64_t> file_types = {{Packing::f32, 0},     {Packing::f16, 1},
                                                 {Packing::q4_0, 2},    {Packing::q8_0, 7},
                                                 {Packing::iq4_nl, 25}, {Packing::bf16, 32}};
  file.settings["general.file_type"] = file_types.at(wanted);
  file.settings["general.quantization_version"] = int64_t{2};
  return file;
}

PairedModel from_gguf(Gguf file, const OpenOptions& options) {
  const auto kind = detail::gguf_setting<std::string>(file, "general.architecture");
  if (kind != "llama" && kind != "gpt2") {
    throw FileError("its general.architecture is {}, and Gradus needs llama or gpt2",
                    detail::excerpt(kind));
  }
  if (detail::gguf_setting<int64_t>(file, "split.count", 1) > 1) {
    throw FileError("it is one of several parts. Join them with llama-gguf-split --merge");
  }
  const auto network = (kind == "llama" ? detail::take_llama : detail::take_gpt)(file, options);
  if (!file.tensors.empty()) {
    throw FileError("it has {}, for which Gradus has no place",
                    detail::excerpt(file.tensors.begin()->first));
  }
  return detail::with_its_tokenizer(file, network);
}

}  // namespace gradus
