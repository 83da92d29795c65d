#include <gradus/conversations.hpp>
#include <tests/random_views.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

std::string spelt_out(Tokens tokens) {
  std::erase(tokens, unmarked);
  return small_format().tokenizer->decode(tokens);
}

TEST(AnswersAlone, TheInputsAreAllButTheLastToken) {
  const Example example = example_of({{"user", "Hi"}, {"assistant", "Yo"}}, small_format("S"));
  EXPECT_EQ(spelt_out(example.inputs),
            "<|im_start|>system\nS<|im_end|>\n<|im_start|>user\nHi<|im_end|>\n<|im_start|>"
            "assistant\nYo<|im_end|>")
      << "Lay out every turn, and leave off only the last line end.";
  EXPECT_EQ(example.targets.size(), example.inputs.size());
}

TEST(AnswersAlone, TheTargetsAreTheAnswerAndItsEndToken) {
  const Example example = example_of({{"user", "Hi"}, {"assistant", "Yo"}}, small_format());
  ASSERT_EQ(spelt_out(example.targets), "Yo<|im_end|>")
      << "Mark the answer's words and the end token, without which it never learns to stop. The "
         "opening is not the model's to write, and nor is the line end after the end token.";
  EXPECT_EQ(Tokens(example.targets.end() - 4, example.targets.end()),
            (Tokens{'Y', 'o', im_end, unmarked}))
      << "A target is the token that comes next, so the targets are slid by one.";
}

TEST(AnswersAlone, AnAnswerIsEncodedByItself) {
  EXPECT_EQ(spelt_out(example_of({{"assistant", "\n"}}, small_format()).targets), "\n<|im_end|>")
      << "In a chat the opening is already there, so its line end cannot merge with the answer's.";
}

TEST(AnswersAlone, AnyConversationIsMarkedOnItsAnswers) {
  for_random_cases(
      [](Generator& random) {
        Conversation turns = {{"system", "own"}};
        std::string whole = "<|im_start|>system\nown<|im_end|>\n", answers;
        for (int64_t left = random.integer(1, 6); left > 0; --left) {
          const Message& turn = turns.emplace_back(
              Message{random.uniform() < 0.5 ? "user" : "assistant",
                      std::string(random.integer(1, 4), 'a' + random.integer(0, 26))});
          whole += "<|im_start|>" + turn.role + "\n" + turn.content + "<|im_end|>\n";
          if (turn.role == "assistant") answers += turn.content + "<|im_end|>";
        }
        const Example example = example_of(turns, small_format("usual"));
        ASSERT_EQ(spelt_out(example.inputs) + "\n", whole);
        ASSERT_EQ(example.targets.size(), example.inputs.size());
        EXPECT_EQ(spelt_out(example.targets), answers)
            << "Every answer counts, and not only the last.";
        for (size_t t = 0; t + 1 < example.inputs.size(); ++t) {
          EXPECT_TRUE(example.targets[t] == unmarked ||
                      example.targets[t] == example.inputs[t + 1]);
        }
      },
      50);
}

TEST(Conversations, WindowsLoseNoTarget) {
  const std::vector<Example> windows =
      in_windows({{1, 2, 3, 4, 5}, {unmarked, unmarked, unmarked, 5, 6}}, 2);
  ASSERT_EQ(windows.size(), 2);
  EXPECT_EQ(windows[0].inputs, (Tokens{3, 4}));
  EXPECT_EQ(windows[1].targets, Tokens{6});
}

const std::string good_line =
    R"({"messages": [{"role": "user", "content": "Q"}, {"role": "assistant", "content": "A"}]})";

TEST(Conversations, AreReadHoweverTheyWereSaved) {
  const std::string shouted = R"({"id": 7, "Messages": [{"Role": "User", "Content": "Q"},
                                                        {"Role": "ASSISTANT", "Content": "A"}]})";
  const std::string pair = R"({"prompt": "Q", "completion": "A"})";
  for (const std::string& text : {good_line + "\n" + pair, "\n" + shouted + "\n \n" + pair + "\n\n",
                                  "[" + good_line + ",\n" + pair + "]\n"}) {
    const std::vector<Conversation> all = parse_conversations(text, "f");
    ASSERT_EQ(all.size(), 2) << text;
    for (const Conversation& turns : all) {
      ASSERT_EQ(turns.size(), 2);
      EXPECT_EQ(turns[0].role + turns[0].content + turns[1].role + turns[1].content,
                "userQassistantA");
    }
  }
}

TEST(Conversations, ABadOneIsRefusedWithItsLine) {
  const std::map<std::string, std::string> causes = {
      {R"({"messages": [{"role": "user", "content": "Q"})", "not JSON"},
      {"My conversations", "not JSON"},
      {"7", "not an object"},
      {R"({"text": "Q A"})", "neither"},
      {R"({"prompt": "Q"})", "no completion"},
      {R"({"prompt": "Q", "completion": " "})", "no words"},
      {R"({"messages": [{"role": "user", "content": "Q"}]})", "no answer"},
      {R"({"messages": [{"role": "tool", "content": "Q"}]})", "message 1: its role is 'tool'"},
      {R"({"messages": [{"role": "assistant", "content": null}]})", "its content"},
      {R"({"messages": [{"role": "assistant", "content": "A", "weight": 0}]})", "its weight"}};
  for (const auto& [line, cause] : causes) {
    const std::string text = good_line + "\n\n" + line + "\n" + good_line;
    for (const std::string& part : {cause, std::string("line 3 of f")}) {
      EXPECT_TRUE(throws_with<FileError>(part, [&] { return parse_conversations(text, "f"); }));
    }
  }
  EXPECT_TRUE(
      throws_with<FileError>("no conversation", [] { return parse_conversations(" \n[]", "f"); }));
}

}  // namespace
}  // namespace gradus::test
