- name: text_windows
  title: Questions and answers from a text
  minutes: 10
  points: 10
  files: [gradus/text_windows.cpp]
  tests: [Windows]
  needs: []
  task: |
    Cut a text into the windows that a GPT learns from, as gradus/next_token.hpp describes. The
    arguments have been checked already. You need no loop.
  hints:
    - First make a [B, T] tensor of places in the text, by broadcasting a column against a row.
    - index_select(text, 0, places) has the shape of `places`. The targets lie one place further on.
    - A window that begins at s has its last target at s + length, which must be below text.numel().
  mistakes:
    - what: gives the inputs as the targets
      replace: places + 1
      with: places
      says: the next place in the text
    - what: adds 1 to the tokens and not to their places
      replace: index_select(text, 0, places + 1)
      with: (index_select(text, 0, places) + 1)
      says: the next place in the text
    - what: leaves no room for the last target
      replace: randint(0, text.numel() - length,
      with: randint(0, text.numel() - length + 1,
      says: needs a place in the text too
    - what: never draws the last window
      replace: randint(0, text.numel() - length,
      with: randint(0, text.numel() - length - 1,
      says: last token should be a target

- name: gpt_forward
  title: From tokens to logits
  minutes: 15
  points: 15
  files: [gradus/gpt_forward.cpp]
  tests: [GptForward]
  needs: []
  task: |
    Write what a GPT computes. gradus/gpt.hpp lists its layers, and gradus/transformer.hpp says how
    to tell `positions` where to start and how to hand a block its cache.
  hints:
    - Get it right with no cache first. The order is table, positions, drop, and each block(i).
    - With a cache, the first position is remembered(*cache), and block i takes &(*cache)[i].
    - The table's weight is [V, C], just like that of a Linear from C to V. Give it to linear().
  mistakes:
    - what: leaves out the last layer norm
      replace: linear(norm(x),
      with: linear(x,
      says: the last layer norm
    - what: cuts the scores off from the table
      replace: table.weight
      with: table.weight.detach()
      says: not a detached copy
    - what: puts every new token at position 0
      replace: table(tokens), start)
      with: table(tokens), 0 * start)
      says: start after those that are remembered
    - what: gives all the blocks one cache
      replace: "&(*cache)[i]"
      with: "&(*cache)[0]"
      says: its own entry

- name: token_chances
  title: Temperature, top-k and top-p
  minutes: 25
  points: 20
  files: [gradus/sampling.cpp]
  tests: [Chances]
  needs: []
  task: |
    Turn logits into the chance of each token. gradus/sampling.hpp gives the rules.
    This is plain C++ on vectors of doubles, with no tensors.
  hints:
    - Deal with a temperature of 0 first. Then write a softmax, and test that before you go on.
    - likeliest(scores, k) is the top k, best first. Add up their chances, and then walk along them
      until you have top_p of that total. The others get 0. Divide by the total last of all.
  mistakes:
    - what: does not take off the largest logit
      replace: (scores[token] - scores[best])
      with: scores[token]
      says: exp overflows
    - what: divides the chances by the temperature
      replace: std::exp((scores[token] - scores[best]) / options.temperature)
      with: std::exp(scores[token] - scores[best]) / options.temperature
      says: before exp
    - what: stops short of top_p
      replace: "    kept[token] = chances[token];\n"
      with: "    if (reached > 0 && reached + chances[token] > share * total) break;\n    kept[token] = chances[token];\n"
      says: takes the total past top_p

- name: generate_text
  title: The loop that writes
  minutes: 25
  points: 20
  files: [gradus/generate.cpp]
  tests: [Generating]
  needs: [gpt_forward, token_chances]
  renamed:
    - {replace: "nn::GPT&", with: "nn::LanguageModel&"}
    - {replace: "GPTConfig", with: "ModelSizes"}
    - {replace: ".config()", with: ".sizes()"}
  task: |
    Write the loop of generate, which gradus/sampling.hpp describes. `latest` and `as_batch` are
    there to help, and model.next_logits gives a row of logits for each row of its batch.
    With a GPTCache, give it only the tokens that the cache has not seen: see remembered() in
    gradus/language_model.hpp.
  hints:
    - Keep two vectors, the window that the model reads and the tokens that you will return. Get
      the loop right with no cache first.
    - With a cache, give the model only the last window.size() - remembered(cache) tokens.
    - Whenever you cut the window, clear the cache. The rule above then feeds it the whole window.
  mistakes:
    - what: keeps the cache when the window is cut
      replace: cache.clear();
      with: ""
      says: must start afresh
    - what: cuts the window one token early
      replace: std::ssize(window) > context
      with: std::ssize(window) >= context
      says: Eight tokens fit
    - what: draws the same number for every token
      replace: generator.uniform());
      with: Generator(generator).uniform());
      says: a fresh number for each token
    - what: writes the end token
      replace: if (token == options.end_token) break;
      with: if (!written.empty() && written.back() == options.end_token) break;
      says: not a part of the text
