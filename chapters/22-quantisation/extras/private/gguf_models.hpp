// The steps between a model and a GGUF file.
#pragma once

#include <gradus/file_errors.hpp>
#include <gradus/gguf.hpp>
#include <gradus/modes.hpp>
#include <gradus/packed_part.hpp>
#include <private/part_names.hpp>

namespace gradus::detail {

// A setting that must be there, and be of this type.
template <class T>
const T& gguf_setting(const Gguf& file, const std::string& name) {
  const auto found = file.settings.find(name);
  if (found == file.settings.end()) throw FileError("it has no {}", name);
  if (!std::holds_alternative<T>(found->second)) throw FileError("its {} has the wrong type", name);
  return std::get<T>(found->second);
}

// One that may be left out.
template <class T>
T gguf_setting(const Gguf& file, const std::string& name, T fallback) {
  return file.settings.contains(name) ? gguf_setting<T>(file, name) : fallback;
}

// One that, if it is there, must have the only value that we can obey.
template <class T>
void require_gguf_setting(const Gguf& file, const std::string& name, const T& wanted) {
  const T found = gguf_setting(file, name, wanted);
  if (found == wanted) return;
  throw FileError("its {} is {}, and Gradus needs {}", name, excerpt(text_of(found)), wanted);
}

// Moves a tensor out of the file.
PackedMatrix take_tensor(Gguf& file, const std::string& name, const Shape& shape);
// Packs the weights of a part: a vector as `f32`, and a matrix as `packing_for` says.
PackedMatrix pack_part(const std::string& name, const Array& numbers, Packing wanted);

void put_llama(Gguf& file, const nn::Llama& model, Packing wanted);
std::shared_ptr<nn::LanguageModel> take_llama(Gguf& file, const OpenOptions& options);

void put_gpt(Gguf& file, const nn::GPT& model, Packing wanted);
std::shared_ptr<nn::LanguageModel> take_gpt(Gguf& file, const OpenOptions& options);

void put_tokenizer(Gguf& file, const PairedModel& model);
PairedModel with_its_tokenizer(const Gguf& file, std::shared_ptr<nn::LanguageModel> network);

}  // namespace gradus::detail
