// Markdown, made fit for a workspace or a handout.
#pragma once

#include <functional>
#include <string>

namespace tutor {

using Rewrite = std::function<std::string(const std::string&)>;

// Passes each fold whose summary starts with "Solution" through `remark`.
std::string without_solutions(std::string page, const Rewrite& remark);

// Passes the path of each relative link or picture through `mend`. Where that returns nothing,
// only the link's text stays. Code is left alone.
std::string with_links_mended(const std::string& page, const Rewrite& mend);

}  // namespace tutor
