// `chat`.
#include <fmt/format.h>
#include <unistd.h>

#include <demo/llama_commands.hpp>
#include <demo/resuming.hpp>
#include <demo/writing.hpp>
#include <gradus/chat.hpp>
#include <iostream>

namespace gradus::demo {
namespace {

// A small model wanders off unless it keeps close to its likeliest words.
const GenerateOptions usual_answers{.max_tokens = 512,
                                    .sampling = {.temperature = 0.3, .top_k = 40}};

// Ctrl-C stops the answer, and what it had said stays in the conversation.
void answer(Chat& chat, const std::string& text, const GenerateOptions& options) {
  const int64_t forgotten = chat.forgotten();
  chat.reply(text, options, [](std::string_view piece) {
    watch_for_interruptions();
    print_at_once(piece);
    return interrupted == 0;
  });
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  print_at_once("\n");
  if (chat.was_cut_short() && interrupted == 0) {
    fmt::print(stderr, "note: the answer was cut short, by --tokens or by the context\n");
  }
  if (chat.forgotten() > forgotten) {
    fmt::print(stderr, "note: the context filled, so it forgot its oldest exchanges ({} so far)\n",
               chat.forgotten());
  }
}

void converse(Chat& chat, GenerateOptions options) {
  const bool typing = isatty(STDIN_FILENO) != 0;
  if (typing) fmt::print(stderr, "Ctrl-C stops an answer, and Ctrl-D leaves.\n");
  for (std::string line; interrupted == 0;) {
    if (typing) fmt::print(stderr, "\n> ");
    if (!std::getline(std::cin, line)) break;
    if (line.ends_with('\r')) line.pop_back();
    if (line.find_first_not_of(" \t") == std::string::npos) continue;
    try {
      answer(chat, line, options);
    } catch (const ValueError& error) {
      if (!typing) throw;
      fmt::print(stderr, "error: {}\n", error.what());  // the conversation is not lost
    }
    options.seed = options.seed + 1;
    if (typing && interrupted == SIGINT) interrupted = 0;
  }
  if (typing) fmt::print(stderr, "\n");
}

}  // namespace

Usage chat_usage() {
  return writing_usage("Talks with a model. Each line of the input is a message.",
                       {model_parameter(default_chat_model),
                        {"--prompt TEXT", "say only this, print the answer, and stop"},
                        {"--system TEXT", "what it is told first (the model's own line)"},
                        {"--context N", "the most tokens to remember (all that the model takes)"}},
                       usual_answers);
}

void chat_command(const Arguments& given) {
  const GenerateOptions options = chosen_writing(given, usual_answers);
  ChatOptions setting{.context = given.integer("--context", 0, 1)};
  if (given.has("--system")) setting.system = given.text("--system");
  Chat chat(chosen_model(given, default_chat_model), setting);
  if (given.has("--prompt")) return answer(chat, given.text("--prompt"), options);
  converse(chat, options);
}

}  // namespace gradus::demo
