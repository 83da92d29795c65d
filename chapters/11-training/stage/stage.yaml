- name: first_step
  title: Take one step
  adds:
    - Adam::Adam(std::vector<Tensor> parameters)
    - void Adam::step(double rate)
    - void Adam::zero_grad()
  hints:
    - Work on Arrays, or on plain vectors. None of this needs a gradient.
    - Compute the new numbers from data() and grad(), and put them in with assign.
  mistakes:
    - what: does not correct v
      replace: std::sqrt(v / v_share)
      with: std::sqrt(v + 0 * v_share)
      says: both averages corrected
    - what: puts epsilon under the root
      replace: std::sqrt(v / v_share) + 1e-8
      with: std::sqrt(v / v_share + 1e-8)
      says: outside the root

- name: many_steps
  title: Remember the steps before
  hints:
    - What is stored is m and v as they are. The division by 1 - 0.9^t is only for this step's move.
    - Keep a list of {weight, m, v}, and loop over it by reference.
  mistakes:
    - what: updates a copy of the averages
      replace: for (auto& [weight, m, v]
      with: for (auto [weight, m, v]
      says: keeps its own m and v
    - what: never counts past the first step
      replace: "++steps_;"
      with: steps_ = 1;
      says: once a step
