// The figures of Parts I and II.
#include <11-training/lesson/valley.hpp>
#include <gradus/derivatives.hpp>
#include <gradus/indexing.hpp>

#include "live.hpp"

namespace gradus::live {
namespace {

const Question unbroadcasting("unbroadcasting", [](const Json& given) -> Json {
  const std::vector<int64_t> extents = given.at("shape");
  const Shape shape(extents.begin(), extents.end());
  const Tensor b =
      tensor((10 * arange(1, numel(shape) + 1)).reshape(shape).to(float64), requires_grad);
  const Tensor y = broadcast_to(b, {2, 3});
  y.backward(vector_of(given.at("upstream")).reshape({2, 3}));
  const auto as_matrix = [](const Tensor& x) {
    return lists_of(x.reshape({-1, x.ndim() == 0 ? 1 : x.size(-1)}));
  };
  return {{"b", as_matrix(b)}, {"y", lists_of(y)}, {"grad", as_matrix(b.grad())}};
});

const Question softmax_of("softmax", [](const Json& given) -> Json {
  const Tensor scores = Tensor(vector_of(given.at("scores"))) + given.at("shift").get<double>();
  return {{"scores", lists_of(scores)},
          {"chances", lists_of(softmax(scores / given.at("temperature").get<double>()))}};
});

const Question lookup("lookup", [](const Json& given) -> Json {
  const Tensor table = tensor({{1, 2}, {3, 4}, {5, 6}}, float64, requires_grad);
  const Tensor upstream = tensor({{1, 2}, {10, 20}, {100, 200}}, float64);
  const Tensor picked = index_select(table, 0, vector_of(given.at("indices")).to(int64));
  picked.backward(upstream);
  return {{"table", lists_of(table)},
          {"picked", lists_of(picked)},
          {"upstream", lists_of(upstream)},
          {"grad", lists_of(table.grad())}};
});

const Question derivatives("derivatives", [](const Json& given) -> Json {
  const std::string name = given.at("function");
  const Tensor x = tensor(arange(-60, 61).to(float64) / 20, requires_grad);
  Tensor y = name == "tanh(x)"      ? tanh(x)
             : name == "gelu(x)"    ? gelu(x)
             : name == "relu(x)"    ? relu(x)
             : name == "sigmoid(x)" ? sigmoid(x)
                                    : exp(-x * x);
  Json curves = Json::array({lists_of(y)});
  for (int order = 0; order < given.at("order").get<int>(); ++order) {
    y = y.requires_grad() ? grad(y.sum(), x, create_graph) : 0 * y;
    curves.push_back(lists_of(y));
  }
  return {{"x", lists_of(x)}, {"curves", curves}};
});

const Question race("race", [](const Json& given) -> Json {
  using lesson::start, lesson::walk;
  const double rate = given.at("rate"), momentum = given.at("momentum");
  const int steps = given.at("steps");
  Json walks = Json::array();
  for (const Tensor& places :
       {walk(optim::SGD({start()}, {.lr = rate}), steps),
        walk(optim::SGD({start()}, {.lr = rate, .momentum = momentum}), steps),
        walk(optim::Adam({start()}, {.lr = given.at("adam")}), steps)}) {
    walks.push_back({{"places", lists_of(places)}, {"loss", lesson::valley(places[-1]).item()}});
  }
  return walks;
});

}  // namespace
}  // namespace gradus::live
