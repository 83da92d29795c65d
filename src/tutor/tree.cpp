#include "tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <gradus/unicode.hpp>

namespace tutor {
namespace {

// The vertical line below one chapter. Lane i is drawn in column 2i.
struct Lane {
  std::string source;
  int solid = 0;   // chapters further down that require the source
  int dashed = 0;  // and those that are faster with it

  bool open() const { return solid + dashed > 0; }
  char32_t stroke() const { return solid > 0 ? U'│' : open() ? U'┆' : U' '; }
};

using Lanes = std::vector<Lane>;

Lane lane_below(const Chapter& source, const Chapters& chapters) {
  Lane lane{source.name};
  for (const Chapter& chapter : chapters) {
    if (is_one_of(source.name, chapter.required)) ++lane.solid;
    if (is_one_of(source.name, chapter.faster_with)) ++lane.dashed;
  }
  return lane;
}

std::u32string strokes(const Lanes& lanes) {
  std::u32string cells;
  for (const Lane& lane : lanes) cells += {lane.stroke(), U' '};
  return cells;
}

// Joins lane `from` to the node in lane `to`, passing behind the lanes between them.
void connect(std::u32string& cells, std::size_t from, std::size_t to, char32_t stroke) {
  for (std::size_t i = 2 * std::min(from, to) + 1; i < 2 * std::max(from, to); ++i) {
    if (cells[i] == U' ' || cells[i] == U'╌') cells[i] = stroke;
  }
}

// Where a lane turns off towards a node; `through` if another lane's turning passes here too.
char32_t junction(bool continues, bool through, bool node_is_right) {
  if (through) return continues ? U'┼' : U'┴';
  if (node_is_right) return continues ? U'├' : U'╰';
  return continues ? U'┤' : U'╯';
}

// A node takes over a required chapter's lane if that ends here; else the next free one.
std::size_t place(const Chapter& chapter, const Lanes& lanes,
                  const std::vector<std::size_t>& parents) {
  for (const std::size_t i : parents) {
    if (!lanes[i].open() && is_one_of(lanes[i].source, chapter.required)) return i;
  }
  std::size_t i = parents.empty() ? 0 : parents.back() + 1;
  while (i < lanes.size() && lanes[i].open()) ++i;
  return i;
}

std::u32string draw_node(const Chapter& chapter, const Chapters& chapters, Lanes& lanes) {
  std::vector<std::size_t> parents;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const bool solid = is_one_of(lanes[i].source, chapter.required);
    const bool dashed = is_one_of(lanes[i].source, chapter.faster_with);
    if (solid) --lanes[i].solid;
    if (dashed) --lanes[i].dashed;
    if (solid || dashed) parents.push_back(i);
  }
  const std::size_t node = place(chapter, lanes, parents);
  if (node == lanes.size()) lanes.emplace_back();

  std::u32string cells = strokes(lanes);
  for (const std::size_t i : parents) {
    connect(cells, i, node, is_one_of(lanes[i].source, chapter.required) ? U'─' : U'╌');
    const bool through = i < node ? i != parents.front() : i != parents.back();
    cells[2 * i] = junction(lanes[i].open(), through, i < node);
  }
  cells[2 * node] = U'●';
  lanes[node] = lane_below(chapter, chapters);
  return cells;
}

// The row between two chapters, in which lanes move left into the room that others have left.
std::u32string draw_gap(Lanes& lanes) {
  std::u32string cells = strokes(lanes);
  std::size_t room = 0;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    if (!lanes[i].open()) continue;
    if (room < i) {
      connect(cells, i, room, lanes[i].solid > 0 ? U'─' : U'╌');
      cells[2 * room] = U'╭';
      cells[2 * i] = U'╯';
      std::swap(lanes[room], lanes[i]);
    }
    room = i + 1;
  }
  return cells;
}

std::string numbers(Strings chapters) {
  for (std::string& name : chapters) name.resize(2);
  return join(chapters, ", ");
}

// The edges in words, unless the chapter simply follows the one before.
std::string describe_edges(const Chapter& chapter, const std::string& previous) {
  if (chapter.required == Strings{previous} && chapter.faster_with.empty()) return "";
  if (contains(chapter.name, " to ")) return "";  // a whole part
  Strings clauses;
  if (!chapter.required.empty()) clauses.push_back("requires " + numbers(chapter.required));
  if (!chapter.faster_with.empty())
    clauses.push_back("faster with " + numbers(chapter.faster_with));
  return clauses.empty() ? "" : chapter.number() + " " + join(clauses, "; ");
}

struct Row {
  std::string part;
  std::u32string cells;
  std::string name;
  std::string text;
};

std::string lay_out(std::vector<Row> rows) {
  std::size_t part_width = 0;
  std::size_t cells_width = 0;
  std::size_t name_width = 0;
  for (const Row& row : rows) {
    part_width = std::max(part_width, row.part.size());
    cells_width = std::max(cells_width, row.cells.size());
    name_width = std::max(name_width, row.name.size());
  }
  std::string page;
  for (Row& row : rows) {
    row.part.resize(part_width, ' ');
    row.cells.resize(cells_width, U' ');
    page += fmt::format("{}  {}{}{}  {}", row.part, gradus::to_utf8(row.cells), bold(row.name),
                        std::string(name_width - row.name.size(), ' '), row.text);
    page.erase(page.find_last_not_of(' ') + 1);
    page += '\n';
  }
  return page;
}

}  // namespace

Chapters by_parts(const Chapters& chapters) {
  Chapters stops;
  std::map<std::string, std::string> stop_of;  // for each chapter
  for (const Chapter& chapter : chapters) {
    Chapters own = chapters;
    std::erase_if(own, [&](const Chapter& other) { return other.part != chapter.part; });
    if (chapter.part == chapters.front().part) {
      stops.push_back(chapter);
      stop_of[chapter.name] = chapter.name;
      continue;
    }
    if (chapter.name == own.front().name) {
      stops.push_back(
          {chapter.number() + " to " + own.back().number(), chapter.part, "", {}, {}, ""});
    }
    Chapter& stop = stops.back();
    stop_of[chapter.name] = stop.name;
    stop.adds += (stop.adds.empty() ? "" : ", ") + chapter.topic();
    for (const std::string& name : chapter.required) {
      if (stop_of[name] != stop.name) stop.required.push_back(stop_of[name]);
    }
    // What one of those requires goes without saying.
    for (const Chapter& earlier : stops) {
      if (&earlier == &stop || !is_one_of(earlier.name, stop.required)) continue;
      for (const std::string& name : earlier.required) std::erase(stop.required, name);
    }
  }
  return stops;
}

std::string draw_tree(const Chapters& chapters,
                      const std::map<std::string, std::string>& progress) {
  std::size_t width = 0;
  for (const auto& [name, words] : progress) width = std::max(width, words.size() + 2);
  std::vector<Row> rows;
  Lanes lanes;
  Chapter previous;
  for (const Chapter& chapter : chapters) {
    const std::string part = chapter.part == previous.part ? "" : "Part " + chapter.part;
    std::string words = progress.contains(chapter.name) ? progress.at(chapter.name) : "";
    words.resize(width, ' ');
    rows.push_back({part, draw_node(chapter, chapters, lanes), chapter.name, words + chapter.adds});
    const std::string edges = describe_edges(chapter, previous.name);
    if (&chapter != &chapters.back() || !edges.empty()) {
      rows.push_back({"", draw_gap(lanes), "", std::string(width, ' ') + dim(edges)});
    }
    previous = chapter;
  }
  return lay_out(std::move(rows));
}

}  // namespace tutor
