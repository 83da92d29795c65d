// Gradient descent in which each weight finds a step of its own size.
#pragma once

#include "layers.hpp"

namespace mine {

class Adam {
 public:
  explicit Adam(const std::vector<Tensor>& parameters) {
    for (const Tensor& weight : parameters) tracks_.push_back({weight});
  }

  void zero_grad() const {
    for (const Track& track : tracks_) track.weight.zero_grad();
  }

  void step(double rate) {
    ++steps_;
    // Both averages start at 0, so at first they are only these shares of what they should be.
    const double m_share = 1 - std::pow(0.9, steps_);
    const double v_share = 1 - std::pow(0.999, steps_);
    const auto move = [&](double m, double v) {
      return rate * (m / m_share) / (std::sqrt(v / v_share) + 1e-8);
    };
    for (auto& [weight, m, v] : tracks_) {
      m = zip(m, weight.grad(), [](double old, double g) { return 0.9 * old + 0.1 * g; });
      v = zip(v, weight.grad(), [](double old, double g) { return 0.999 * old + 0.001 * g * g; });
      assign(weight, weight.data() - zip(m, v, move));
    }
  }

 private:
  struct Track {
    Tensor weight;
    Array m = full({}, 0);  // a running average of its gradient
    Array v = full({}, 0);  // and of the square of that
  };

  std::vector<Track> tracks_;
  int64_t steps_ = 0;
};

}  // namespace mine
