#include <cstdlib>
#include <gradus/error.hpp>
#include <gradus/published.hpp>
#include <gradus/text.hpp>
#include <sstream>

namespace gradus {

std::vector<PublishedFile> published_files(const std::string& model) {
  const char* own = std::getenv("GRADUS_MODELS");
  const std::string list =
      own != nullptr && *own != '\0' ? read_text(own) : std::string(detail::published_list());
  std::vector<PublishedFile> files;
  int64_t number = 0;
  for (const std::string_view line : split_lines(list)) {
    ++number;
    std::istringstream fields{std::string(line)};
    std::string name;
    if (!(fields >> name) || name != model) continue;
    PublishedFile& file = files.emplace_back();
    fields >> file.repository >> file.commit >> file.name >> file.bytes >> file.sha256;
    if (file.sha256.size() != 64 || (name + file.name).find('/') != std::string::npos) {
      throw FileError(
          "line {} of GRADUS_MODELS is not a name, repository, commit, file, size and SHA-256",
          number);
    }
  }
  return files;
}

}  // namespace gradus
