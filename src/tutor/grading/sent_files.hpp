// The files in a folder or an archive that nobody has vouched for.
#pragma once

#include "grading/sandbox.hpp"
#include "unpack/litter.hpp"

namespace tutor {

struct SentFile {
  std::string name;       // its path from the top; a folder's ends in a slash
  fs::path file{};        // where its bytes are
  std::string problem{};  // or why they are not to be had
  // Of two versions the later is marked. This says when it was uploaded, and then when its archive
  // was packed, as far as those are known.
  std::pair<std::int64_t, std::int64_t> when{};
};

using SentFiles = std::vector<SentFile>;

// Litter is left out. Links are listed with a problem, and never followed.
SentFiles files_in_folder(const fs::path& folder);

class Unpacker {
 public:
  Unpacker(const Course& course, const Sandbox& sandbox);

  // Unpacks into the new folder `to`, and pays from `budget`, in bytes. An archive that is damaged
  // or costs more is a UsageError.
  SentFiles open(const fs::path& archive, const fs::path& to, std::int64_t& budget) const;

 private:
  fs::path program_;
  const Sandbox& sandbox_;
};

}  // namespace tutor
