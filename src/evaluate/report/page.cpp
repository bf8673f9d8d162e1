#include "evaluate/report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "evaluate/report/data_url.hpp"
#include "plot/markup.hpp"
#include "thenar/runtime.hpp"

namespace thenar::report {
namespace {

using plot::escaped;

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #222; max-width: 1120px; margin: 2em auto; padding: 0 1em }
h1, p, td, figcaption { overflow-wrap: anywhere }
h2 { margin-top: 1.8em; border-bottom: 1px solid #ccc }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .2em 1.6em .2em 0; border-bottom: 1px solid #eee }
td { min-width: 9em }
tbody th { font-weight: normal; white-space: nowrap }
.figures { display: flex; flex-wrap: wrap; gap: 1.4em 2em }
figure { margin: 0; break-inside: avoid; font-size: 13px }
figure > svg { max-width: 100%; height: auto }
.pair { width: 254px }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 4px }
.sides img { display: block; width: 100%; margin-bottom: 2px }
.sides small { display: block; color: #555; overflow-wrap: anywhere }
</style>
)";

// A page with more than this of any one thing is no longer read; the JSON output has them all.
constexpr std::size_t kMostListed = 200;

template <typename Item>
std::span<const Item> listed(const std::vector<Item>& items) {
  return std::span(items).first(std::min(items.size(), kMostListed));
}

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escaped(text));
}

std::string note_on_unlisted(std::size_t count) {
  if (count <= kMostListed) return "";
  return element("p",
                 fmt::format("These are the first {} of {}; --json lists them all.", kMostListed, count));
}

// The first row, and the first cell of the others, are headings.
std::string table(const std::vector<std::vector<std::string>>& rows) {
  std::string html = "<div class=scroll><table><thead>";
  for (const auto& row : rows) {
    const bool top = &row == &rows.front();
    html += "<tr>";
    for (const std::string& cell : row) html += element(top || &cell == &row.front() ? "th" : "td", cell);
    html += top ? "</thead><tbody>" : "";
  }
  return html + "</tbody></table></div>\n";
}

struct Column {
  std::string heading;
  std::vector<Finding> findings;
};

std::string side_by_side(std::span<const Column> columns) {
  std::vector<std::vector<std::string>> rows = {{""}};
  for (std::size_t nth = 1; const auto& [heading, findings] : columns) {
    rows.front().push_back(heading);
    auto row = rows.begin();
    for (const auto& [label, value] : findings) {
      const auto known = std::ranges::find(rows, label, [](const auto& cells) { return cells.front(); });
      row = known != rows.end() ? known : rows.insert(row + 1, std::vector<std::string>(columns.size() + 1));
      row->front() = label;
      (*row)[nth] = value;
    }
    ++nth;
  }
  return table(rows);
}

std::string introduction(const Contents& contents) {
  const Roles& roles = contents.pairing.roles();
  std::string protocol =
      roles.symmetric
          ? "Each pair of rows was compared once"
          : fmt::format("Each of {} probes was compared with {} of {} {}", contents.pairing.probes().size(),
                        contents.method.scale.sampled ? "some" : "each", contents.pairing.references().size(),
                        roles.enrolled ? "enrolled hands" : "references");
  if (contents.options.enroll) protocol += fmt::format(" (up to {} samples each)", *contents.options.enroll);
  if (roles.first_session) protocol += " from session " + *roles.first_session;
  if (contents.evaluation.threshold)
    protocol += fmt::format(". The threshold is {:.4g}", *contents.evaluation.threshold);
  const std::string title = "Evaluation of " + contents.pairing.manifest().file.filename().string();
  return element("title", title) + element("h1", title) +
         element("p", fmt::format("{}. Made by Thenar {}.", protocol, version()));
}

std::string rates(const Contents& contents) {
  std::vector<Column> columns = {{contents.method.name, describe(contents.evaluation)}};
  for (const OtherRates& other : contents.evaluation.others) columns.push_back({other.name, describe(other)});
  return element("h2", "Error rates") + side_by_side(columns) +
         element(
             "p",
             "Terms are those of ISO/IEC 19795-1. Brackets hold 95% intervals from resampling people. Where "
             "no "
             "error was seen, the figure is the 95% bound for that many independent trials. Rates other than "
             "failure to acquire and FRR cover the rows that were not refused.");
}

std::string plots(const std::vector<Figure>& figures) {
  if (figures.empty()) return "";
  std::string html = element("h2", "Plots") + "<div class=figures>";
  for (const auto& [name, svg] : figures) {
    html += fmt::format(
        "<figure>{0}<figcaption><a download='{1}' href='{2}'>Save {1}</a></figcaption></figure>\n", svg, name,
        data_url("image/svg+xml", svg));
  }
  return html + "</div>\n";
}

std::string groups(const Contents& contents) {
  constexpr std::size_t kColumnsAcross = 4;
  if (contents.evaluation.groups.empty()) return "";
  std::vector<Column> columns;
  for (const GroupRates& group : listed(contents.evaluation.groups))
    columns.push_back({group.value.empty() ? "(blank)" : group.value, describe(group)});
  std::string html = element("h2", "By " + contents.options.by) +
                     element("p", "Each group has the pairs in which one of its rows is a probe.");
  for (std::size_t first = 0; first < columns.size(); first += kColumnsAcross)
    html +=
        side_by_side(std::span(columns).subspan(first, std::min(kColumnsAcross, columns.size() - first))) +
        "<br>";
  return html + note_on_unlisted(contents.evaluation.groups.size());
}

std::string refusals(const Evaluation& evaluation, const std::filesystem::path& folder) {
  const std::string heading = element("h2", "Refusals");
  if (evaluation.refused.empty()) return heading + element("p", "No row was refused.");
  std::vector<std::vector<std::string>> reasons = {{"Reason", "Rows", "Share of all rows"}};
  for (const auto [reason, rows] : evaluation.refused_by_reason) {
    reasons.push_back({std::string(name_of(reason)), std::to_string(rows),
                       fmt::format("{:.3g}%", 100.0 * rows / evaluation.rows)});
  }
  std::vector<std::vector<std::string>> files = {{"Line", "File", "Reason", "Advice"}};
  for (const auto& [line, file, refusal] : listed(evaluation.refused)) {
    files.push_back({line == 0 ? "" : std::to_string(line), file.lexically_proximate(folder),
                     std::string(name_of(refusal.reason)), refusal.advice});
  }
  return heading + table(reasons) + "<br>" + table(files) + note_on_unlisted(evaluation.refused.size());
}

std::string picture_of(const Contents& contents, const Pairing::Side& side) {
  const Manifest::Row& row = contents.pairing.manifest().rows[side.row()];
  std::string html = "<div>";
  for (const Thumbnail& picture :
       contents.method.pictures_of ? contents.method.pictures_of(side.row()) : std::vector<Thumbnail>())
    html += fmt::format("<img alt='Region of {}' src='{}'>", escaped(row.hand), data_url(picture));
  const std::string others =
      side.rows.size() > 1 ? fmt::format(", first of {} samples", side.rows.size()) : "";
  return html + element("b", row.hand) + element("small", row.key() + others) + "</div>";
}

std::string pair_figure(const Contents& contents, const Pair& pair, std::string_view caption) {
  return fmt::format("<figure class=pair>{}<div class=sides>{}{}</div></figure>\n",
                     element("figcaption", caption),
                     picture_of(contents, contents.pairing.references()[pair.reference]),
                     picture_of(contents, contents.pairing.probes()[pair.probe]));
}

std::string worst_pairs(const Contents& contents, std::string_view heading, const Leaders& worst) {
  if (worst.entries().empty()) return "";
  std::string html = element("h2", heading) + "<div class=figures>";
  for (const auto& entry : worst.entries())
    html += pair_figure(contents, entry.pair, fmt::format("Score {:.4g}", entry.pair.score));
  return html + "</div>\n";
}

std::string suspected_labels(const Contents& contents) {
  if (!contents.method.scale.calibrated) return "";
  std::string html = element("h2", "Suspected label errors");
  if (contents.suspects.empty()) return html + element("p", "No two hands match too well for chance.");
  html += element("p", "These match too well for chance. The rates above take the labels as given.");
  html += "<div class=figures>";
  for (const auto& [label, evidence] : listed(contents.suspects))
    html += pair_figure(contents, evidence, describe(label));
  return html + "</div>\n" + note_on_unlisted(contents.suspects.size());
}

}  // namespace

std::string page(const Contents& contents) {
  return std::string(kHead) + introduction(contents) + rates(contents) + plots(contents.figures) +
         groups(contents) + refusals(contents.evaluation, contents.pairing.manifest().folder) +
         suspected_labels(contents) +
         worst_pairs(contents, "Lowest genuine pairs", contents.standings.lowest_genuine()) +
         worst_pairs(contents, "Highest impostor pairs", contents.standings.highest_impostor()) + "</html>\n";
}

}  // namespace thenar::report
