#pragma once

// What the readers of R.U.B.E. levels and of dumps share. Both can describe a world of Box2D 2.3,
// some of which 2.4 can only approximate. docs/scenarios.md lists the approximations.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "box2d2/scene/scene_check.h"
#include "box2d2/scene/scene_math.h"
#include "scenario/scenario.h"

namespace rwd {

/// A scene that is being read from another program's file.
class Level {
 public:
  Scene scene;

  /// Counts an approximation, or something that was left out.
  void note(const std::string& text, std::size_t count = 1) { notes_[text] += count; }

  // Each of these gives the newest body the fixtures, none or many, that stand for one in the file.
  void add_as_it_is(SceneFixture fixture);
  void add_two_sided_edge(FixtureDef def, std::span<const Vec2> ends, bool has_ghost_vertices);
  void add_two_sided_chain(FixtureDef def, std::span<const Vec2> line);
  void add_polygon(FixtureDef def, const std::vector<Vec2>& vertices);

  /// Gives the newest body the mass that 2.3 gives to a dynamic body that has none.
  void add_missing_mass();

  /// Makes a distance joint, whose maximum length is set, stand for a rope joint.
  void make_rope(JointDef& joint);

  /// For a joint as 2.3 describes it. Its bodies must be complete and have no flaw.
  void set_spring(JointDef& joint, float frequency_hz, float damping_ratio);

  /// Says why, if the joint has a flaw.
  [[nodiscard]] std::optional<Flaw> add_joint(SceneJoint joint);

  /// The scenario is named after the file at `path`. Fails for a scene that has a flaw.
  [[nodiscard]] Result<Scenario> finish(const std::string& path) &&;

 private:
  void add_segments(FixtureDef def, std::span<const Vec2> line);
  const BodyMass& mass(std::uint32_t body);

  std::map<std::string, std::size_t> notes_;
  std::map<std::uint32_t, BodyMass> masses_;  // A body of many fixtures takes long to weigh.
};

}  // namespace rwd
