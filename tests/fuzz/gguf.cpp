#include <gradus/gguf.hpp>

#include "harness.hpp"

// A file that is read must also make a model that can run, or be refused.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace gradus;
  Gguf file;
  try {
    file = load_gguf(fuzz::file_of(bytes, size));
  } catch (const FileError&) {
    return 0;
  }
  for (const auto& [name, tensor] : file.tensors) fuzz::touch(unpack(tensor));
  try {
    fuzz::touch(from_gguf(file).network->forward(zeros({1, 1}, int64)));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
