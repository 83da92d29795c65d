- name: block
  title: Talk, then think
  adds:
    - Block::Block(int64_t width, int64_t heads, std::mt19937& random)
    - Tensor Block::operator()(Tensor x)
    - std::vector<Tensor> Block::parameters()
  hints:
    - Three members and two lines.
    - >-
      The second half reads the x that the first has added to. A helper that joins lists of
      parameters will serve in the next step too.
  mistakes:
    - what: replaces its input
      replace: return informed + down_
      with: return down_
      says: adds to what came in
    - what: feeds the second half the old input
      replace: layer_norm(informed)
      with: layer_norm(x)
      says: the sum so far

- name: gpt
  title: Guess the next token
  adds:
    - GPT::GPT(int64_t vocabulary, int64_t context, int64_t width, int64_t heads, int64_t layers, std::mt19937& random)
    - Tensor GPT::operator()(std::vector<Ints> sequences)
    - std::vector<Tensor> GPT::parameters()
  hints:
    - lookup gives [T, width] for one sequence. How do you get from B of those to [B, T, width]?
    - >-
      stack them. The first T rows of the positions are a narrow, and broadcast over the batch. Make
      each block with its own call of the constructor.
  mistakes:
    - what: leaves out the positions
      replace: x = x + positions_.narrow(0, 0, x.shape()[1]);
      with: ""
      says: a random row for each position
    - what: forgets to list the last layer
      replace: "for (const Tensor& weight : head_.parameters()) all.push_back(weight);"
      with: ""
      says: never trained
    - what: copies one block
      replace: for (int64_t i = 0; i < layers; ++i) blocks_.emplace_back(width, heads, random);
      with: blocks_.assign(layers, Block(width, heads, random));
      says: weights of its own
