#include "stages/signatures.hpp"

#include <fmt/format.h>

namespace tutor::stages {
namespace {

// "double Array::at(Ints index)" gives "(Array self, Ints index) { double result = self.at(...);
// }". The arguments are temporaries, as the operands of a + b + c are.
std::string use_of(const std::string& signature) {
  const std::size_t open = signature.rfind('(');
  const std::string head = signature.substr(0, open);
  std::string parameters = signature.substr(open + 1, signature.size() - open - 2);
  Strings arguments;
  for (const std::string& parameter : lines_of(replaced(parameters, ", ", "\n"))) {
    const std::string name = parameter.substr(parameter.rfind(' ') + 1);
    arguments.push_back(contains(parameter, "&") ? name : "std::move(" + name + ")");
  }
  const std::size_t space = head.find(' ');  // a constructor has none, and no result
  const std::string name = head.substr(space + 1);
  const std::string owner = name.substr(0, name.find("::"));
  const std::string listed = "(" + join(arguments, ", ") + ")";
  if (space == std::string::npos)
    return fmt::format("({}) {{ (void){}{}; }}", parameters, owner, listed);

  std::string call = name + listed;
  if (owner != name) {
    parameters = owner + " self" + (parameters.empty() ? "" : ", " + parameters);
    call = "self." + call.substr(owner.size() + 2);
  } else if (name.starts_with("operator")) {
    call = join(arguments, name.substr(name.size() - 1));
  }
  const std::string result = head.substr(0, space);
  return fmt::format("({}) {{ {}{}; }}", parameters,
                     result == "void" ? "" : result + " result = ", call);
}

}  // namespace

std::string source_that_uses(const Strings& signatures) {
  std::string source =
      "#include <mine.hpp>\nnamespace mine {}\nnamespace uses {\nusing namespace mine;\n"
      "using Ints = std::vector<int64_t>;\n";
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    source += fmt::format("#line 1 \"signature-{0}\"\nvoid use_{0}{1}\n", i, use_of(signatures[i]));
  }
  return source + "}\n";
}

std::string signature_at_fault(const Strings& signatures, const std::string& first_error) {
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    if (trimmed(first_error).starts_with(fmt::format("signature-{}:", i))) return signatures[i];
  }
  return "";
}

}  // namespace tutor::stages
