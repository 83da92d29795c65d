- name: chain_in_blocks
  title: Run a chain in blocks
  minutes: 15
  points: 15
  files: [practice/in_blocks.cpp]
  tests: [InBlocks]
  needs: []
  task: |
    Fuse a straight chain of steps by hand: take each block of the input through all of them
    before you start on the next. practice/in_blocks.hpp has the rules.
  hints:
    - Two loops, with the one over blocks outside. Make the scratch memory once, before both.
    - Keep a pointer to where the last step wrote. That is where the next one reads.
    - Step s writes to scratch block s % 2, unless it is the last, which writes to out + begin.
  mistakes:
    - what: makes the last block as long as the others
      replace: std::min<std::int64_t>(block_length, std::ssize(in) - begin)
      with: block_length
      says: last block may be shorter
    - what: uses one block of scratch for every step
      replace: scratch.data() + s % 2 * block_length
      with: scratch.data()
      says: must not write where it reads

- name: can_fuse
  title: Decide what can be fused
  minutes: 10
  points: 10
  files: [gradus/can_fuse.cpp]
  tests: [CanFuse]
  needs: []
  task: |
    Say whether the work that an input is waiting for can become a step of the pass that reads
    it. Deferred, in gradus/pending.hpp, describes that work, and the comment on can_fuse there
    has the rules.
  hints:
    - First rule out an input with no work, and work that has no inner loop.
    - There are three shapes here, those of the pass, of the work and of the view `input`.
    - All three must be equal, and the view must be contiguous.
  mistakes:
    - what: fuses through a transpose
      replace: " && input.is_contiguous()"
      with: ""
      says: is the view contiguous
    - what: takes the view's shape for the work's
      replace: "work->shape == shape && "
      with: ""
      says: the work has another
    - what: fuses a matrix product
      replace: " || work->loop == nullptr"
      with: ""
      says: no inner loop

- name: share_blocks
  title: Share out the scratch blocks
  minutes: 20
  points: 20
  files: [gradus/share_blocks.cpp]
  tests: [ShareBlocks]
  needs: []
  task: |
    Choose a block of scratch memory for the result of each step, and use a block again as soon
    as nothing needs what it holds. Pass, in gradus/pending.hpp, says how values are numbered.
  hints:
    - Go through the steps twice. The first time, only find the last step that reads each value.
    - The second time, keep for each block the number of the last step that needs it.
    - Step s takes the first block whose number is less than s, or else a new one.
  mistakes:
    - what: frees a block one step early
      replace: busy_until[block] >= s
      with: busy_until[block] > s
      says: still busy during the step
    - what: frees a block after the next step, whoever else reads it
      replace: last_reader[inputs + s]
      with: s + 1
      says: until its last reader

- name: prepare_pass
  title: Compute a long chain without recursion
  minutes: 25
  points: 25
  files: [gradus/prepare_pass.cpp]
  tests: [PreparePass]
  needs: [can_fuse, share_blocks]
  task: |
    Before a pass can run, its inputs must be in memory, and they may be waiting for passes of
    their own. Compute them all, however long the chain, without going deeper in the call stack.
  hints:
    - Keep a std::vector<Array> of what is waiting, and look only at its last element.
    - Plan the pass of that array. If any inputs are pending, push them. If none is, realize it.
    - Pop whatever has been computed. When the stack is empty, plan `work` itself, and return that
      pass if it pushes nothing.
  mistakes:
    - what: realizes each input, which recurses
      replace: waiting.push_back(*input)
      with: input->realize()
      and:
        - replace: if (waiting.empty()) return pass;
          with: if (waiting.empty()) return plan_pass(work);
      says: deeper in the call stack
    - what: returns the plan that was made before the inputs were computed
      replace: "std::vector<Array> waiting;"
      with: "const Pass first = plan_pass(work); std::vector<Array> waiting;"
      and:
        - replace: if (waiting.empty()) return pass;
          with: if (waiting.empty()) return first;
      says: Plan again at the end
