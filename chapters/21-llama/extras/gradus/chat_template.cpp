// A model's chat template is a program in the language Jinja. We run none: we know two by sight.
#include <gradus/chat_format.hpp>
#include <gradus/text.hpp>
#include <private/json_files.hpp>

namespace gradus {
namespace {

constexpr std::string_view each_message = "{% for message in messages %}";
constexpr std::string_view before_system =
    "{% if loop.first and messages[0]['role'] != 'system' %}{{ '<|im_start|>system\n";
constexpr std::string_view after_system = "<|im_end|>\n' }}{% endif %}";
constexpr std::string_view the_turns =
    "{{'<|im_start|>' + message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n'}}"
    "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}";

bool skip(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

// The template's own first line, which may be empty. Nothing if it is not ChatML as we know it.
std::optional<std::string> system_line_in(std::string whole) {
  for (size_t at = 0; (at = whole.find("\\n", at)) != std::string::npos;)
    whole.replace(at, 2, "\n");
  std::string_view text = whole;
  if (text.ends_with('\n')) text.remove_suffix(1);  // which Jinja drops too
  if (!skip(text, each_message)) return std::nullopt;
  std::string line;
  if (skip(text, before_system)) {
    line = text.substr(0, text.find_first_of("'\\<"));
    if (!skip(text, line) || !skip(text, after_system)) return std::nullopt;
  }
  return text == the_turns ? std::optional(line) : std::nullopt;
}

std::string name_of_template(const std::string& text) {
  for (const auto& [marker, name] : {std::pair{"<|start_header_id|>", "Llama 3's"},
                                     {"[INST]", "that of Llama 2 and Mistral"},
                                     {"<start_of_turn>", "Gemma's"},
                                     {"<|user|>", "Zephyr's"},
                                     {"<|im_start|>", "ChatML with rules of its own"}}) {
    if (text.find(marker) != std::string::npos) return name;
  }
  return detail::excerpt(text);
}

}  // namespace

ChatFormat chat_format_of(const PairedModel& model) {
  if (model.chat_template.empty()) {
    throw ValueError(
        "this model has no chat_template: it goes on with a text, and does not "
        "converse. Use sample, or a model such as smollm2");
  }
  const std::optional<std::string> system = system_line_in(model.chat_template);
  if (!system) {
    throw ValueError("this model's chat_template is {}, and Gradus needs plain ChatML",
                     name_of_template(model.chat_template));
  }
  const auto* bpe = dynamic_cast<const BpeTokenizer*>(model.tokenizer.get());
  if (bpe == nullptr) throw ValueError("a tokenizer of characters has no markers for a chat");
  return {model.tokenizer, bpe->special_id("<|im_start|>"), bpe->special_id("<|im_end|>"), *system};
}

std::string load_chat_template(const std::filesystem::path& folder) {
  if (const auto path = folder / "chat_template.jinja"; detail::is_there(path))
    return read_text(path);
  if (!detail::is_there(folder / "tokenizer_config.json")) return "";
  const nlohmann::json config = detail::read_json_object(folder / "tokenizer_config.json");
  const nlohmann::json& found = detail::setting(config, "chat_template");
  if (found.is_null()) return "";
  return found.is_string() ? found.get<std::string>() : found.dump();  // a list, to refuse later
}

}  // namespace gradus
