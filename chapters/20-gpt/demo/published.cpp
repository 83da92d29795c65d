#include <cstdlib>
#include <demo/published.hpp>
#include <gradus/error.hpp>
#include <gradus/text.hpp>
#include <sstream>

namespace gradus::demo {

std::string_view published_text();  // published.txt, which the build embeds

std::vector<PublishedFile> published_files(const std::string& model) {
  const char* own = std::getenv("GRADUS_MODELS");
  const std::string list =
      own != nullptr && *own != '\0' ? read_text(own) : std::string(published_text());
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

}  // namespace gradus::demo
