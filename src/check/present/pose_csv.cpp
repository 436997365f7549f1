#include "check/present/pose_csv.h"

#include <fmt/format.h>

#include "base/text.h"

namespace rwd {
namespace {

bool could_be_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\"");
  return first != std::string_view::npos && text.find_first_of("=+-@") == first;
}

std::string csv_text_cell(std::string_view text) {
  // A spreadsheet that expects another separator ignores the quotes and starts a cell after these.
  constexpr std::string_view breaks = ";\t\r\n";
  std::string cell;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool starts_cell = i == 0 || breaks.find(text[i - 1]) != std::string_view::npos;
    if (starts_cell && could_be_formula(text.substr(i))) cell += '\'';
    if (text[i] == '"') cell += '"';
    cell += text[i];
  }
  return cell.find_first_of(",;\t\r\n\" ") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace

PoseCells pose_cells(Tick tick, const Pose& pose, std::string_view name) {
  return {fmt::to_string(tick),
          fmt::to_string(pose.id),
          std::string(name),
          float_text(pose.position.x),
          float_text(pose.position.y),
          float_text(pose.angle),
          float_text(pose.linear_velocity.x),
          float_text(pose.linear_velocity.y),
          float_text(pose.angular_velocity),
          fmt::to_string(pose.awake),
          fmt::to_string(pose.frozen)};
}

std::string pose_csv_header() { return fmt::format("{}\n", fmt::join(pose_columns, ",")); }

std::string pose_csv_row(Tick tick, const Pose& pose, std::string_view name) {
  return fmt::format("{}\n", fmt::join(pose_cells(tick, pose, csv_text_cell(name)), ","));
}

}  // namespace rwd
