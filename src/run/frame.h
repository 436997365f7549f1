#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "rwd/result.h"
#include "schema/basic.h"

namespace rwd {

/// What one run calls its bodies at a tick.
struct BodyNames {
  std::function<std::string_view(Id body)> of;      ///< Empty if the body has no name.
  std::function<std::uint64_t(Id body)> user_data;  ///< 0 if the file lacks it.
  bool are_from_game = false;                       ///< And not from a scene.
};

struct NamedEvent {
  Event event;
  std::string
      name{};  ///< Of its body. For a command: of the body, joint or preset that it aims at.
  std::string other_name{};
};

/// What it takes to draw a tick, besides its poses.
struct Figures {
  enum class Motion : std::uint8_t { Static, Kinematic, Dynamic };
  enum class Outline : std::uint8_t { Circle, Edge, Polygon, Chain, Capsule };

  // These two have no padding, so that their bytes can be hashed.
  struct Body {
    float mass = 0;  ///< A frozen body's is the one that it gets back.
    Motion motion{};
    bool is_geared = false;
    bool is_disabled = false;
    bool unused = false;
  };
  struct Shape {
    Id body = 0;
    float density = 0;
    float friction = 0;
    float restitution = 0;
    float radius = 0;               ///< How far the shape reaches beyond its points.
    std::uint32_t point_count = 0;  ///< A circle's one point is its centre.
    Outline outline{};
    bool is_sensor = false;
    std::uint16_t unused = 0;
  };

  /// On a joint's second body.
  struct Reaction {
    Vec2 force;
    float torque = 0;
  };
  struct Joint {
    Id id = 0;
    std::string_view name;
    std::string_view kind;
    Id body_a = 0;
    Id body_b = 0;
    std::vector<Vec2> line;  ///< In world space.
    std::optional<Reaction> reaction{};
  };

  /// One for each point of a contact that touches. A sensor's has no point.
  struct Contact {
    Id body_a = 0;
    Id body_b = 0;
    std::optional<Vec2> point{};
    float impulse = 0;
  };

  std::vector<Body> bodies;  ///< One for each pose.
  std::vector<Shape> shapes;
  std::vector<Vec2> points;  ///< Those of one shape after another, in their bodies' space.
  std::vector<Joint> joints;
  std::optional<std::vector<Contact>> contacts;  ///< Only a replay gives these, and reactions.
  Vec2 gravity;
  float ticks_per_second = 0;  ///< Of a scenario.
};

[[nodiscard]] constexpr std::string_view name_of(Figures::Motion motion) {
  return std::array{"static", "kinematic", "dynamic"}.at(static_cast<std::size_t>(motion));
}

[[nodiscard]] constexpr std::string_view name_of(Figures::Outline outline) {
  return std::array{"circle", "edge", "polygon", "chain", "capsule"}.at(
      static_cast<std::size_t>(outline));
}

/// What can be seen of one tick, whichever engine made it. It is valid until its source moves on.
struct Frame {
  Tick tick = 0;
  std::uint64_t digest = 0;
  std::span<const Pose> poses;  ///< By id.
  BodyNames names;
  std::vector<NamedEvent> events;
  Figures figures;
};

}  // namespace rwd
