#pragma once

// The parts of a scenario file. docs/scenarios.md describes the format.

#include <array>
#include <memory>
#include <vector>

#include "scenario/document/node.h"
#include "scenario/names.h"
#include "scenario/scenario.h"

namespace rwd {

/// `path` names the text in errors, and `scene = "..."` is relative to it.
[[nodiscard]] Result<Scenario> read_toml(std::string_view text, const std::string& path);
[[nodiscard]] Result<Scenario> read_toml(const Node& file, const std::string& path);

/// Those at the top of the file.
[[nodiscard]] Keys scenario_keys();

/// These add the file's `[[body]]` and `[[joint]]` tables to the scene.
[[nodiscard]] Result<> read_bodies(const Node& file, Scene& scene);
[[nodiscard]] Result<> read_joints(const Node& file, Scene& scene);

/// A name, or an id below `ids`.
[[nodiscard]] Result<std::uint32_t> read_id(const Node& node, const Names& names,
                                            std::uint64_t ids);

/// The part of a run that one scene is in force for.
struct Era {
  Tick from = 0;
  std::shared_ptr<const Scene> scene;
  std::uint64_t body_ids = 0;  ///< The scene's bodies and the balls that `[[input]]` spawns.
  std::uint64_t joint_ids = 0;
};

/// Reads `[[input]]`, `[[random]]` and `[[expect]]` into the scenario, whose scene is complete.
[[nodiscard]] Result<> read_inputs(const Node& file, const RunSoFar& so_far, Scenario& scenario);

[[nodiscard]] Result<RandomRule> read_rule(const Node& table, std::span<const Era> eras);

/// Each era's `body_ids` must count the balls of random rules too.
[[nodiscard]] Result<Expectation> read_expectation(const Node& table, std::span<const Era> eras);

/// Leaves `value` as it is if the table has no such key.
[[nodiscard]] Result<> read_ticks(const Node& table, std::string_view key, Tick least, Tick& value);

/// Two opposite corners, in either order.
[[nodiscard]] Result<std::array<Vec2, 2>> read_corners(const Node& node);

/// All of a command but its body, joint or preset. `allowed` are the other keys of its table.
[[nodiscard]] Result<Command> read_command(const Node& table, Keys allowed);

/// What an `[[input]]` or a `[[random]]` does.
[[nodiscard]] Result<CommandKind> read_kind(const Node& table);

/// Fails for a joint of the scene that `set_motor` cannot drive.
[[nodiscard]] Result<> check_motor(const Node& node, const Scene& scene, std::uint32_t joint);

}  // namespace rwd
