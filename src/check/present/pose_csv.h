#pragma once

#include <array>
#include <string>
#include <string_view>

#include "rwd/result.h"
#include "schema/basic.h"

namespace rwd {

inline constexpr std::array<std::string_view, 11> pose_columns{
    "tick", "id", "name", "x", "y", "angle", "vx", "vy", "angular_velocity", "awake", "frozen"};

using PoseCells = std::array<std::string, pose_columns.size()>;

[[nodiscard]] PoseCells pose_cells(Tick tick, const Pose& pose, std::string_view name);

[[nodiscard]] std::string pose_csv_header();

/// One line, with its newline. No spreadsheet takes any part of `name` for a formula.
[[nodiscard]] std::string pose_csv_row(Tick tick, const Pose& pose, std::string_view name);

}  // namespace rwd
