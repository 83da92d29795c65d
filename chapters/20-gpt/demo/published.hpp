// Which models can be downloaded, and exactly what their files are.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gradus::demo {

struct PublishedFile {
  std::string repository;
  std::string commit;
  std::string name;
  std::uintmax_t bytes = 0;
  std::string sha256;
};

// None if no model has this name. The list is published.txt, or the file in GRADUS_MODELS.
std::vector<PublishedFile> published_files(const std::string& model);

}  // namespace gradus::demo
