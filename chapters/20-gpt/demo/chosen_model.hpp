// The model that the command line names.
#pragma once

#include <demo/arguments.hpp>
#include <gradus/paired_model.hpp>

namespace gradus::demo {

inline constexpr const char* default_checkpoint = "gpt.safetensors";

Parameter model_parameter(const std::string& fallback = default_checkpoint);
Parameter download_parameter();

// `open_model`, which downloads if the user has `agreed`, or agrees when asked.
PairedModel open_for_user(const std::string& name, bool agreed, OpenOptions options = {});

// The same for --model and --download.
PairedModel chosen_model(const Arguments& given, const std::string& fallback = default_checkpoint);

}  // namespace gradus::demo
