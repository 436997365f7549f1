#include "box2d2/tape/tuning.h"

#include <bit>
#include <cmath>
#include <memory>

#include "box2d2/live/contact_table.h"
#include "box2d2/live/engine.h"
#include "box2d2/live/world_tag.h"
#include "box2d2/tape/solver_choice.h"

namespace rwd {
namespace {

constexpr float metre = b2_lengthUnitsPerMeter;
constexpr float vast = 1e9F;

/// Hides the last bits, which depend on the platform.
float to_three_digits(float value) {
  if (!std::isnormal(value)) return 0;
  const double scale = std::pow(10.0, 2 - std::floor(std::log10(std::abs(double{value}))));
  return static_cast<float>(std::round(value * scale) / scale);
}

/// The least positive float for which `holds` is true, as it must be for all above that.
float least_where(auto holds) {
  auto low = std::bit_cast<std::uint32_t>(1 / vast);
  auto high = std::bit_cast<std::uint32_t>(vast);
  while (low < high) {
    const std::uint32_t middle = low + (high - low) / 2;
    if (holds(std::bit_cast<float>(middle))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return std::bit_cast<float>(low);
}

/// A weightless world in which each experiment makes one step.
class Laboratory {
 public:
  Laboratory() {
    fill_contact_table();
    tag_as_internal(*world_);
    world_->SetContinuousPhysics(false);
  }

  struct Outcome {
    float x;
    float angle;
    bool is_awake;
  };

  Outcome coast(float speed, float spin, float time_step) {
    b2Body* ball = add_ball(b2_dynamicBody, 0, metre);
    ball->SetLinearVelocity({speed, 0});
    ball->SetAngularVelocity(spin);
    return step(ball, time_step);
  }

  /// How far one iteration pushes a ball out of another.
  float push_out(float depth, float radius) {
    b2Body* obstacle = add_ball(b2_staticBody, depth - 2 * radius, radius);
    const float moved = step(add_ball(b2_dynamicBody, 0, radius), 1.0F / 64).x;
    world_->DestroyBody(obstacle);
    return moved;
  }

  /// How far one iteration turns a hinge back that is past its limit.
  float turn_back(float excess) {
    b2RevoluteJointDef hinge;
    hinge.bodyA = add_ball(b2_staticBody, 0, metre);
    hinge.bodyB = add_ball(b2_dynamicBody, 0, metre);
    hinge.enableLimit = true;
    hinge.upperAngle = -excess;
    hinge.lowerAngle = -excess - 10;
    world_->CreateJoint(&hinge);
    const float turned = -step(hinge.bodyB, 1.0F / 64).angle;
    world_->DestroyBody(hinge.bodyA);
    return turned;
  }

 private:
  b2Body* add_ball(b2BodyType type, float x, float radius) {
    b2BodyDef def;
    def.type = type;
    def.position = {x, 0};
    b2CircleShape circle;
    circle.m_radius = radius;
    b2Body* ball = world_->CreateBody(&def);
    ball->CreateFixture(&circle, 1);
    return ball;
  }

  /// Destroys the ball.
  Outcome step(b2Body* ball, float time_step) {
    world_->Step(time_step, 1, 1);
    const Outcome outcome{ball->GetPosition().x, ball->GetAngle(), ball->IsAwake()};
    world_->DestroyBody(ball);
    return outcome;
  }

  const ScopedSolverChoice solver_;
  std::unique_ptr<b2World> world_ = std::make_unique<b2World>(b2Vec2(0, 0));
};

float measure_aabb_extension() {
  b2DynamicTree tree;
  return tree.GetFatAABB(tree.CreateProxy({{0, 0}, {0, 0}}, nullptr)).upperBound.x;
}

/// The tree stretches a box ahead of where it moves.
float measure_aabb_multiplier() {
  b2DynamicTree tree;
  const b2Vec2 far(100 * metre, 0);
  const int32 proxy = tree.CreateProxy({far, far}, nullptr);
  tree.MoveProxy(proxy, {{0, 0}, {0, 0}}, {metre, 0});
  const b2Vec2 corner = tree.GetFatAABB(proxy).upperBound;
  return (corner.x - corner.y) / metre;
}

}  // namespace

Tuning measure_tuning() {
  Laboratory lab;
  const float time_to_sleep =
      least_where([&](float time) { return !lab.coast(0, 0, time).is_awake; });
  // A ball is pushed out by baumgarte * (depth - linear_slop).
  const float shallow = lab.push_out(0.1F * metre, metre / 2);
  const float baumgarte = (lab.push_out(0.2F * metre, metre / 2) - shallow) / (0.1F * metre);
  const float max_angular_correction = lab.turn_back(3);
  return {.max_translation = to_three_digits(lab.coast(vast, 0, 1).x),
          .max_rotation = to_three_digits(lab.coast(0, vast, 1).angle),
          .linear_slop = to_three_digits(0.1F * metre - shallow / baumgarte),
          .angular_slop =
              to_three_digits(max_angular_correction - lab.turn_back(max_angular_correction)),
          .baumgarte = to_three_digits(baumgarte),
          .max_linear_correction = to_three_digits(lab.push_out(150 * metre, 100 * metre)),
          .max_angular_correction = to_three_digits(max_angular_correction),
          .time_to_sleep = to_three_digits(time_to_sleep),
          .linear_sleep_tolerance = to_three_digits(least_where(
              [&](float speed) { return lab.coast(speed, 0, time_to_sleep).is_awake; })),
          .angular_sleep_tolerance = to_three_digits(
              least_where([&](float spin) { return lab.coast(0, spin, time_to_sleep).is_awake; })),
          .aabb_extension = to_three_digits(measure_aabb_extension()),
          .aabb_multiplier = to_three_digits(measure_aabb_multiplier()),
          // No simple experiment shows these.
          .toi_baumgarte = to_three_digits(b2_toiBaumgarte),
          .max_sub_steps = b2_maxSubSteps,
          .max_toi_contacts = b2_maxTOIContacts};
}

}  // namespace rwd
