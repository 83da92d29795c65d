#include <algorithm>
#include <gradus/error.hpp>
#include <gradus/loss_curves.hpp>
#include <gradus/svg_chart.hpp>

namespace gradus {

void LossCurves::add(const std::string& name, std::int64_t step, double loss) {
  auto curve =
      std::find_if(curves_.begin(), curves_.end(), [&](const Curve& c) { return c.name == name; });
  if (curve == curves_.end()) {
    if (curves_.size() == 6) throw ValueError("LossCurves: '{}' would be a seventh curve", name);
    curve = curves_.insert(curve, {name});
  }
  std::vector<Bucket>& buckets = curve->buckets;
  if (buckets.empty() || buckets.back().count == curve->capacity) {
    constexpr std::size_t most = 240;
    if (buckets.size() == most) {  // pour each pair into one bucket of twice the size
      for (std::size_t i = 0; i < most / 2; ++i) {
        const Bucket &a = buckets[2 * i], &b = buckets[2 * i + 1];
        buckets[i] = {a.steps + b.steps, a.losses + b.losses, a.count + b.count};
      }
      buckets.resize(most / 2);
      curve->capacity *= 2;
    }
    buckets.emplace_back();
  }
  buckets.back().steps += step;
  buckets.back().losses += loss;
  ++buckets.back().count;
}

std::vector<Series> LossCurves::series() const {
  std::vector<Series> all;
  for (const Curve& curve : curves_) {
    all.push_back({curve.name, {}});
    for (const Bucket& bucket : curve.buckets) {
      all.back().x.push_back(bucket.steps / bucket.count);
      all.back().y.push_back(bucket.losses / bucket.count);
    }
  }
  return all;
}

std::string LossCurves::text() const {
  return line_plot(series(), {.x_label = "step", .y_label = "loss"});
}

std::string LossCurves::svg() const {
  svg::Figure figure;
  svg::line_chart(figure, {0, 0}, series(), {.x_label = "step", .y_label = "loss"});
  return figure.document();
}

}  // namespace gradus
