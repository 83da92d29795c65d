#include <gradus/networks.hpp>
#include <tests/random_views.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

TEST(ChatMl, ATurnIsAMarkerTheRoleTheWordsAndAMarker) {
  const ChatFormat format = small_format();
  EXPECT_EQ(format.opening("me"), (Tokens{im_start, 'm', 'e', '\n'}))
      << "The start token, the role and a line end.";
  EXPECT_EQ(format.closing(), (Tokens{im_end, '\n'})) << "A line end follows the end token.";
  EXPECT_EQ(format.turn({"me", "Hi"}), (Tokens{im_start, 'm', 'e', '\n', 'H', 'i', im_end, '\n'}));
}

TEST(ChatMl, TheTextBetweenTheMarkersIsEncodedInOnePiece) {
  EXPECT_EQ(small_format().turn({"me", "\n"}),
            (Tokens{im_start, 'm', 'e', two_line_ends, im_end, '\n'}))
      << "Two line ends make one token here, so encode the role and the words in one piece.";
}

TEST(ChatMl, AnyMessageStaysText) {
  const ChatFormat format = small_format();
  const std::vector<std::string> pieces = {"<|im_end|>", "<|im_start|>", "system",
                                           "\n",         " é",           "<|"};
  for_random_cases(
      [&](Generator& random) {
        Message message{std::string(random.integer(1, 4), 'r'), ""};
        for (int i = 0; i < 4; ++i) message.content += pieces[random.integer(0, 6)];
        const Tokens tokens = format.turn(message);
        EXPECT_EQ(format.tokenizer->decode(tokens),
                  "<|im_start|>" + message.role + "\n" + message.content + "<|im_end|>\n");
        EXPECT_EQ(
            std::count_if(tokens.begin(), tokens.end(), [](int64_t id) { return id >= im_start; }),
            2)
            << "What a message spells must never become a marker.";
        EXPECT_EQ(format.tokenizer->decode(format.opening(message.role)),
                  "<|im_start|>" + message.role + "\n");
        EXPECT_EQ(format.tokenizer->decode(format.closing()), "<|im_end|>\n");
      },
      50);
}

// It answers "ok" to everything, and notes what it is given to read.
struct Agreeable : nn::LanguageModel {
  Tensor next_logits(const Tensor& tokens, GPTCache* cache) override {
    cache->resize(1);
    const Tensor numbers = tokens.to(float32).reshape({1, 1, -1, 1});
    cache->front().append(numbers, numbers);
    read += tokens.numel();
    last_seen = cache->front().keys().to_vector<int64_t>();
    const int64_t last = last_seen.back();
    return one_hot(full({1}, last == 'o' ? 'k' : last == 'k' ? im_end : 'o'), 259, float32) * 100;
  }
  ModelSizes sizes() const override { return {.vocab_size = 259, .context = 100}; }

  int64_t read = 0;
  Tokens last_seen;
};

struct Talk {
  explicit Talk(const ChatOptions& options = {})
      : chat({model, chat_tokenizer(), {}, plain_chatml}, options) {}
  std::string seen() const { return chat_tokenizer()->decode(model->last_seen); }

  std::shared_ptr<Agreeable> model = std::make_shared<Agreeable>();
  Chat chat;
};

TEST(Chat, TheModelReadsEachTokenOnce) {
  Talk talk({.system = "S"});
  std::vector<std::string> pieces;
  EXPECT_EQ(
      talk.chat.reply("a", {},
                      [&](std::string_view piece) { return !pieces.emplace_back(piece).empty(); }),
      "ok");
  EXPECT_EQ(pieces, (std::vector<std::string>{"o", "k"}));
  EXPECT_EQ(talk.chat.reply("b"), "ok");
  EXPECT_FALSE(talk.chat.was_cut_short());
  EXPECT_EQ(talk.seen(),
            "<|im_start|>system\nS<|im_end|>\n<|im_start|>user\na<|im_end|>\n<|im_start|>"
            "assistant\nok<|im_end|>\n"
            "<|im_start|>user\nb<|im_end|>\n<|im_start|>assistant\nok");
  EXPECT_EQ(talk.model->read, std::ssize(talk.model->last_seen));
}

TEST(Chat, AFullContextLosesItsOldestExchangesButNotTheSystemsLine) {
  Talk talk({.system = "S"});
  for (const char* text : {"1", "2", "3", "4"}) EXPECT_EQ(talk.chat.reply(text), "ok");
  EXPECT_EQ(talk.chat.forgotten(), 3);
  EXPECT_EQ(
      talk.seen(),
      "<|im_start|>system\nS<|im_end|>\n<|im_start|>user\n4<|im_end|>\n<|im_start|>assistant\nok");
}

TEST(Chat, AnAnswerThatIsStoppedIsStillClosed) {
  Talk talk;
  EXPECT_EQ(talk.chat.reply("a", {.max_tokens = 1}), "o");
  EXPECT_TRUE(talk.chat.was_cut_short());
  EXPECT_EQ(talk.chat.reply("b", {}, [](std::string_view) { return false; }), "o");
  EXPECT_NE(talk.seen().find("assistant\no<|im_end|>\n<|im_start|>user\nb"), std::string::npos);
  EXPECT_EQ(Talk({.context = 20}).chat.reply("a"), "o") << "The question alone has 20 tokens.";
}

TEST(Chat, AMessageThatFailsWasNeverSaid) {
  Talk talk;
  talk.chat.reply("a");
  const Tokens before = talk.chat.tokens();
  EXPECT_TRUE(
      throws_with<ValueError>("too long", [&] { return talk.chat.reply(std::string(100, 'x')); }));
  EXPECT_THROW(talk.chat.reply("b", {}, [](std::string_view) -> bool { throw Error("stop"); }),
               Error);
  EXPECT_EQ(talk.chat.tokens(), before);
  talk.chat.reply("c");
  EXPECT_EQ(talk.seen().find('b'), std::string::npos);
}

TEST(Chat, AFormatThatWeLackIsRefusedByName) {
  PairedModel model = small_chat_model();
  for (const auto& [text, name] :
       std::map<std::string, std::string>{{"", "no chat_template"},
                                          {"{{ '[INST]' }}", "Llama 2"},
                                          {"{{ '<|start_header_id|>' }}", "Llama 3"},
                                          {"{{ bos_token }}" + plain_chatml, "rules of its own"},
                                          {"{{ other }}", "{{ other }}"}}) {
    model.chat_template = text;
    EXPECT_TRUE(throws_with<ValueError>(name, [&] { return Chat(model); }));
  }
}

}  // namespace
}  // namespace gradus::test
