#include "grading/roster.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <optional>
#include <regex>
#include <set>

#include "grading/submission.hpp"
#include "grading/times.hpp"
#include "parallel.hpp"
#include "status.hpp"

namespace tutor {
namespace {

constexpr const char* gradescope_list = "submission_metadata.yml";

// Whose an entry at the top of the class's folder is, and what they called it.
struct Owner {
  Delivery delivery;
  std::string file;
};

// A folder's name ends in a slash.
std::string top_of(const std::string& path) {
  const std::size_t slash = path.find('/');
  return slash == std::string::npos ? path : path.substr(0, slash + 1);
}

std::optional<Owner> owner_in_download(const std::string& top) {
  // Moodle gives a folder this name, or without folders puts it before each file's. The number is a
  // participant's or a group's, and those who are in no group have none.
  static const std::regex moodle(R"(((.*?)(?:_(\d+))?_assignsubmission_[a-z]+)_?(.*))");
  // name_[LATE_]userid_fileid_file, or name_userid_text.html for what was typed into the page. With
  // anonymous grading it starts [LATE_]anon_code.
  static const std::regex canvas(
      R"((?:(LATE_)?(anon)_([A-Za-z0-9]{5})|(.*?)_(LATE_|late_)?([1-9]\d*)))"
      R"(_(?:([1-9]\d{2,17})_([^/]+)|(?:text|link)\.html))");
  std::smatch match;
  if (std::regex_match(top, match, moodle)) {
    const std::string file = match[4];
    return Owner{{{match[2], match[3]}, {}, match.str(1) + "_/feedback.txt"},
                 file == "/"             ? ""
                 : file.starts_with('.') ? "work" + file
                                         : file};
  }
  if (!std::regex_match(top, match, canvas)) return {};
  Owner owner{{{match.str(2) + match.str(4), match.str(3) + match.str(6)}},
              match[8].matched ? match[8] : top};
  owner.delivery.reply = match[8].matched ? top : "";
  owner.delivery.flagged_late = match[1].matched || match[5].matched;
  owner.delivery.serial = std::atoll(match.str(7).c_str());
  return owner;
}

std::optional<Owner> owner_of(const std::string& top) {
  if (auto owner = owner_in_download(top)) return owner;
  if (!top.ends_with('/') && !is_archive(top)) return {};
  const std::string name =
      top.ends_with('/') ? top.substr(0, top.size() - 1) : without_archive_ending(top);
  Owner owner{{{name}}, top.ends_with('/') ? "" : top};
  static const std::regex dated(R"((.+?)[ _-]+(20\d\d)[_-](\d\d)[_-](\d\d))");
  if (std::smatch match; std::regex_match(name, match, dated)) {
    owner.delivery.time = parse_time(match.format("$2-$3-$4"), "0:00");
    if (owner.delivery.time > 0) owner.delivery.from.name = match[1];
  }
  return owner;
}

std::set<std::string> tops_of(const SentFiles& files) {
  std::set<std::string> tops;
  for (const SentFile& file : files) tops.insert(top_of(file.name));
  return tops;
}

// Whether these are the insides of one student's work.
bool is_one_student(const SentFiles& files) {
  const std::set<std::string> tops = tops_of(files);
  return std::none_of(tops.begin(), tops.end(), owner_in_download) &&
         std::any_of(tops.begin(), tops.end(), [](const std::string& top) {
           return top.ends_with(".cpp") || top.ends_with(".comp") ||
                  is_one_of(top, {"chapters/", "gradus/", "practice/", "mine/", "mine.hpp"});
         });
}

SentFiles open_class(const Unpacker& unpacker, const fs::path& source, const fs::path& scratch) {
  if (!fs::is_regular_file(source))
    throw UsageError("there is no folder or zip " + source.string());
  try {
    std::int64_t budget = std::int64_t{20} << 30;
    SentFiles files = unpacker.open(source, scratch, budget);
    for (SentFile& file : files) file.when = {};  // when the class was packed says nothing
    return files;
  } catch (const UsageError& error) {
    throw UsageError("cannot open " + source.string() + ": " + printable(error.what()));
  }
}

// A class often comes wrapped in one more folder or archive.
SentFiles unwrapped(const Unpacker& unpacker, const SentFiles& files, const fs::path& scratch) {
  std::set<std::string> tops = tops_of(files);
  std::erase_if(tops, [](const std::string& top) { return !owner_of(top); });
  if (tops.size() != 1 || owner_in_download(*tops.begin())) return files;
  const std::string top = *tops.begin();
  SentFiles within = files;
  std::erase_if(within, [&](const SentFile& file) { return top_of(file.name) != top; });
  for (SentFile& file : within) file.name.erase(0, top.size());
  if (is_archive(top) && within.front().problem.empty()) {
    within = open_class(unpacker, within.front().file, scratch);
  }
  int students = 0;
  for (const std::string& inner : tops_of(within)) {
    if (owner_in_download(inner) || inner == gradescope_list) return within;
    // A student's own archives have one name, or are named after the assignment.
    students += owner_of(inner) && std::isdigit(static_cast<unsigned char>(inner[0])) == 0 ? 1 : 0;
  }
  return students > 1 && !is_one_student(within) ? within : files;
}

// Gradescope's folders are numbered, and a list beside them says whose each is.
void name_submitters(const fs::path& list, std::vector<Delivery>& deliveries) try {
  const YAML::Node all = YAML::LoadFile(list);
  for (Delivery& delivery : deliveries) {
    const YAML::Node entry = all[delivery.from.name];
    if (!entry) continue;
    delivery.time = parse_time(entry[":created_at"].as<std::string>(""), "0:00");
    for (const YAML::Node& person : entry[":submitters"]) {
      const auto field = [&](const char* key) {
        return person[key] && person[key].IsScalar() ? printable(person[key].Scalar()) : "";
      };
      delivery.team.push_back({field(":name"), field(":sid"), field(":email")});
    }
  }
} catch (const YAML::Exception& error) {
  throw UsageError(std::string("cannot read ") + gradescope_list + ": " + printable(error.what()));
}

}  // namespace

bool Delivery::is_later_than(const Delivery& other) const {
  if (serial != 0 && other.serial != 0 && serial != other.serial) return serial > other.serial;
  if (time != 0 && other.time != 0 && time != other.time) return time > other.time;
  return arrival > other.arrival;
}

Roster read_roster(const Assignment& assignment, const Unpacker& unpacker, const fs::path& source,
                   const std::vector<fs::path>& outputs) {
  const TemporaryFolder scratch;
  SentFiles files = fs::is_directory(source)
                        ? files_in_folder(source)
                        : open_class(unpacker, source, scratch.path() / "class");
  for (const fs::path& output : outputs) {
    const std::string name = fs::proximate(fs::absolute(output), source);
    std::erase_if(files, [&](const SentFile& file) {
      return file.name == name || file.name.starts_with(name + "/");
    });
  }
  files = unwrapped(unpacker, files, scratch.path() / "wrapped");
  const std::string own_name = source.filename();
  if (is_one_student(files) && is_archive(own_name) && !own_name.starts_with(assignment.name())) {
    files = {{own_name, source}};
  }

  Roster roster;
  std::map<std::string, std::pair<Delivery, SentFiles>> found;
  fs::path list;
  for (SentFile file : files) {
    const std::string top = top_of(file.name);
    if (top.empty() && !file.problem.empty()) {
      throw UsageError("cannot read " + source.string() + ": " + file.problem);
    }
    std::optional<Owner> owner = owner_of(top);
    if (top == gradescope_list && file.problem.empty()) list = file.file;
    if (!owner && !is_one_of(top, {"", gradescope_list})) {
      roster.strays.push_back(printable(top) + (file.problem.empty() ? "" : ": " + file.problem));
    }
    if (!owner) continue;
    Delivery& upload = owner->delivery;
    upload.from.name = replaced(printable(upload.from.name), "\n", " ");
    auto& [delivery, sent] =
        found.try_emplace(upload.from.label(), upload, SentFiles()).first->second;
    if (upload.is_later_than(delivery) || upload.serial > delivery.serial) delivery = upload;
    file.name.replace(0, top.size(), owner->file);
    file.when.first = upload.serial + upload.time;
    sent.push_back(file);
  }
  if (found.empty() || found.contains("chapters") || found.contains("gradus") ||
      found.contains("mine")) {
    throw UsageError(
        source.string() +
        " is not a class. It should hold a folder or a zip for each student, or be "
        "the download from Canvas, Moodle or Gradescope.\nIf it is one student's work, "
        "make it a zip that is named after them.");
  }
  std::vector<SentFiles> sent;
  for (const auto& [label, both] : found) {
    roster.deliveries.push_back(both.first);
    sent.push_back(both.second);
  }
  if (!list.empty()) name_submitters(list, roster.deliveries);
  in_parallel(sent.size(), [&](std::size_t i) {
    roster.deliveries[i].submission = find_submission(assignment, unpacker, sent[i]);
  });
  return roster;
}

}  // namespace tutor
