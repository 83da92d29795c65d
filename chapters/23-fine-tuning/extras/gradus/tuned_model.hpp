// The checkpoint of a tuning run, which holds the adapters and says which model they belong to.
#pragma once

#include <gradus/lora.hpp>
#include <gradus/paired_model.hpp>

namespace gradus {

/// The model, with `with_adapters` of its network. It refuses any but a Llama.
PairedModel with_adapters(PairedModel model, const LoraOptions& options = {});

/// The notes with which `open_model` can open a checkpoint of those adapters. `name` is the one by
/// which it opened `base`.
Metadata adapter_notes(const std::string& name, const PairedModel& base,
                       const LoraOptions& options);

/// The model that such a checkpoint at `path` was tuned from, with the checkpoint's adapters. It
/// refuses one whose weights have changed since.
PairedModel tuned_model_in(const Checkpoint& saved, const std::filesystem::path& path,
                           const DownloadOptions& download = {});

}  // namespace gradus
