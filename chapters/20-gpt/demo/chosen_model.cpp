#include <fmt/format.h>
#include <unistd.h>

#include <demo/chosen_model.hpp>
#include <demo/resuming.hpp>
#include <iostream>

namespace gradus::demo {
namespace {

void ask_permission(const std::string& offer) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0) {
    throw FileError("the model is not here yet. Add --download to fetch {}", offer);
  }
  fmt::print(stderr, "Download {}? [y/N] ", offer);
  std::string answer;
  std::getline(std::cin, answer);
  if (!answer.starts_with('y') && !answer.starts_with('Y')) throw Error("nothing was downloaded");
}

}  // namespace

Parameter model_parameter(const std::string& fallback) {
  return {"--model NAME", "a model's file or folder, or a published name (" + fallback + ")"};
}

Parameter download_parameter() { return {"--download", "fetch a published model without asking"}; }

PairedModel open_for_user(const std::string& name, bool agreed, OpenOptions options) {
  options.download.allow = [agreed](const std::string& offer) {
    if (!agreed) ask_permission(offer);
    return true;
  };
  options.download.meanwhile = [] {
    watch_for_interruptions();
    if (interrupted != 0) throw FileError("it was interrupted");
  };
  PairedModel model = open_model(name, options);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  if (interrupted != 0) throw Error("it was interrupted");
  return model;
}

PairedModel chosen_model(const Arguments& given, const std::string& fallback) {
  return open_for_user(given.text("--model", fallback), given.has("--download"));
}

}  // namespace gradus::demo
