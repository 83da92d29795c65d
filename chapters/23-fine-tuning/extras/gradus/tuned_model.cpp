#include <fmt/format.h>

#include <gradus/file_errors.hpp>
#include <gradus/modes.hpp>
#include <gradus/tuned_model.hpp>
#include <private/model_settings.hpp>

namespace gradus {
namespace {

namespace fs = std::filesystem;

constexpr const char* tuning_program = "23-fine-tuning";

decltype(slots::open_path)::Function* open_before_adapters = nullptr;

const nn::Llama& llama_in(const PairedModel& model) {
  const auto* llama = dynamic_cast<const nn::Llama*>(model.network.get());
  if (llama == nullptr)
    throw ValueError("only a Llama can have adapters. A GPT is tuned with train --model");
  return *llama;
}

// A number that all but surely changes if the model does: FNV-1a of some rows of each part.
std::string fingerprint_of_parts(const nn::Llama& model) {
  const Scope scope = no_grad();
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const auto& [name, part] : model.parts()) {
    if (dynamic_cast<const nn::LowRank*>(part.get()) != nullptr) {
      throw ValueError("this model has adapters already. Export it, and tune what that writes");
    }
    const bool is_norm = dynamic_cast<const nn::RMSNorm*>(part.get()) != nullptr;
    for (const float x : (is_norm ? part->numbers() : part->rows(array({0}))).to_vector<float>()) {
      hash = (hash ^ std::bit_cast<std::uint32_t>(x + 0.0f)) * 0x100000001b3;
    }
  }
  return std::to_string(hash);
}

bool is_tuned(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  try {
    return load_safetensors_metadata(path)["notes.program"] == tuning_program;
  } catch (const FileError&) {
    return false;  // whichever reader takes it will say what is wrong
  }
}

// If the two files were moved together, the base is now beside the checkpoint.
std::string whereabouts(const std::string& base, const fs::path& checkpoint) {
  if (!fs::path(base).is_absolute() || fs::exists(base)) return base;
  const fs::path beside = checkpoint.parent_path() / fs::path(base).filename();
  if (fs::exists(beside)) return beside;
  throw FileError("it holds only adapters, for {}, which is neither there nor beside it", base);
}

PairedModel open_tuned(const fs::path& path, const OpenOptions& options) {
  if (!is_tuned(path)) return open_before_adapters(path, options);
  if (options.dropout != 0) throw ValueError("a Llama has no dropout");
  PairedModel model = tuned_model_in(load_checkpoint(path), path, options.download);
  if (options.to_train) model.network = std::make_shared<nn::Llama>(merged(llama_in(model)));
  return model;
}

}  // namespace

PairedModel with_adapters(PairedModel model, const LoraOptions& options) {
  model.network = std::make_shared<nn::Llama>(with_adapters(llama_in(model), options));
  return model;
}

Metadata adapter_notes(const std::string& name, const PairedModel& base,
                       const LoraOptions& options) {
  return {{"program", tuning_program},
          {"base", fs::exists(name) ? fs::canonical(name).string() : name},
          {"base_weights", fingerprint_of_parts(llama_in(base))},
          {"adapters", fmt::format("rank={} alpha={}", options.rank, options.alpha)}};
}

PairedModel tuned_model_in(const Checkpoint& saved, const fs::path& path,
                           const DownloadOptions& download) {
  return detail::in_context("cannot use " + path.string(), [&] {
    Metadata notes = saved.notes;
    if (notes["program"] != tuning_program)
      throw FileError("it is not a checkpoint of a tuning run");
    detail::WrittenSettings settings("LoRA", notes["adapters"]);
    const LoraOptions options{settings.take<int64_t>("rank"), settings.take<double>("alpha")};
    detail::check_count("LoRA", "rank", options.rank, 1024);
    const std::string name = whereabouts(notes["base"], path);
    if (is_tuned(name)) throw FileError("it was tuned from {}, which now holds adapters too", name);
    const PairedModel base = open_model(name, {.download = download});
    if (fingerprint_of_parts(llama_in(base)) != notes["base_weights"]) {
      throw FileError("it was tuned from {}, whose weights have changed since", name);
    }
    const std::uint64_t state = random_state();  // opening a model should draw no numbers
    PairedModel model = with_adapters(base, options);
    manual_seed(state);
    model.network->load_state_dict(saved.model);
    return model;
  });
}

void offer_adapters() {
  wrap_kernels([] { open_before_adapters = slots::open_path.fill(open_tuned); });
}

}  // namespace gradus
