// What a demo needs in order to be stopped and taken up again.
#pragma once

#include <csignal>
#include <demo/main.hpp>
#include <gradus/checkpoint.hpp>
#include <gradus/dataset.hpp>
#include <set>

namespace gradus::demo {

// A signal can arrive between any two instructions, with half the weights updated. So the handler
// only raises a flag, and the training loop looks at it between steps.
inline void watch_for_interruptions() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int number) { interrupted = number; });
  }
}

// For a file that does not exist, the earliest time that there is.
inline std::filesystem::file_time_type time_of_saving(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::last_write_time(path, ignored);
}

// The options that were given and that decide how the run goes, as notes for its checkpoint.
inline Metadata settings_in(const Arguments& arguments, const Usage& usage) {
  Metadata settings;
  for (const Parameter& parameter : usage.parameters) {
    const std::string option = parameter.form.substr(0, parameter.form.find(' '));
    if (option == "--resume" || option == "--checkpoint" || !arguments.has(option)) continue;
    settings[option] = arguments.text(option);
  }
  return settings;
}

// The options of the saved run. Only those that say where the data is and how to read it may
// differ, since a fingerprint tells whether it is the same.
inline Arguments resumed_arguments(const Arguments& given, const Usage& usage, Metadata saved) {
  const std::set<std::string> may_differ = {"--data",   "--encoding", "--separator", "--decimal",
                                            "--header", "--skip",     "--totals",    "--labels"};
  for (const auto& [option, value] : settings_in(given, usage)) {
    if (may_differ.contains(option)) saved[option] = value;
    if (saved[option] == value) continue;
    throw ValueError("the saved run was not given {} {}; --resume needs no such options", option,
                     value);
  }
  std::vector<std::string> words;
  for (const auto& [name, value] : saved) {
    if (name.starts_with("--")) words.push_back(std::string(name).append("=").append(value));
  }
  return {usage, words};
}

// A number that all but surely changes if any example does (the hash FNV-1a).
inline std::string fingerprint(const Split& data) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const Tensor& x :
       {data.training.inputs, data.training.targets, data.held_out.inputs, data.held_out.targets}) {
    const Array numbers = x.data().contiguous();
    const std::byte* bytes = numbers.read<std::byte>();
    const int64_t size = numbers.numel() * item_size(numbers.dtype());
    for (int64_t i = 0; i < size; ++i) {
      hash = (hash ^ std::to_integer<std::uint64_t>(bytes[i])) * 0x100000001b3;
    }
  }
  return std::to_string(hash);
}

}  // namespace gradus::demo
