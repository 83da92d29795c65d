// A live figure asks the library a question in JSON, and draws the answer.
#pragma once

#include <gradus/tensor.hpp>
#include <nlohmann/json.hpp>

namespace gradus::live {

using Json = nlohmann::json;

// A global of this type adds a question, which `ask(name, ...)` in assets/library-worker.js
// reaches.
struct Question {
  Question(const std::string& name, Json (*answer)(const Json& given));
};

// A list of numbers, as a vector of float64.
inline Array vector_of(const Json& list) { return array(list.get<std::vector<double>>(), float64); }

// Lists within lists.
inline Json lists_of(const Tensor& x) {
  if (x.ndim() == 0) return x.item();
  Json rows = Json::array();
  for (int64_t i = 0; i < x.size(0); ++i) rows.push_back(lists_of(x.data()[i]));
  return rows;
}

}  // namespace gradus::live
