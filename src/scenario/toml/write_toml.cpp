#include <algorithm>
#include <cstring>

#include "base/hash.h"
#include "base/text.h"
#include "box2d2/state/compare.h"
#include "scenario/command_keys.h"
#include "scenario/presets.h"
#include "scenario/toml/read_toml.h"
#include "scenario/toml/scene_keys.h"

namespace rwd {
namespace {

template <class T>
T load(Bytes bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), bytes.size());
  return value;
}

template <class T>
Bytes field_bytes(const T& row, const Field& field) {
  return bytes_of(row).subspan(field.offset, field.size);
}

std::string point_text(Vec2 point) {
  return fmt::format("[{}, {}]", float_text(point.x), float_text(point.y));
}

std::string points_text(std::span<const Vec2> points) {
  const bool one_line = points.size() <= 4;
  std::string text;
  for (const Vec2 point : points) {
    if (one_line) {
      text += (text.empty() ? "" : ", ") + point_text(point);
    } else {
      text += "\n  " + point_text(point) + ',';
    }
  }
  return '[' + text + (one_line ? "]" : "\n]");
}

std::string value_text(const Field& field, Bytes bytes) {
  switch (field.type) {
    case FieldType::Bool:
      return load<bool>(bytes) ? "true" : "false";
    case FieldType::Enum:
      return quote(field.labels[load<std::uint8_t>(bytes)]);
    case FieldType::Signed:
      return std::to_string(field.size == 2 ? load<std::int16_t>(bytes)
                                            : load<std::int32_t>(bytes));
    case FieldType::Unsigned:
      return std::to_string(load<std::uint32_t>(bytes));
    case FieldType::Float:
      return float_text(load<float>(bytes));
    case FieldType::Struct:
      return point_text(load<Vec2>(bytes));
  }
  return {};
}

std::string line(std::string_view key, std::string_view value) {
  return fmt::format("{} = {}\n", key, value);
}

std::string text_line(std::string_view key, std::string_view text) {
  return text.empty() ? "" : line(key, quote(text));
}

/// The lines for those of `keys` that differ from `usual(field)`: the row that a reader would
/// make without that line, or nothing if it always needs the line.
template <class T, class Usual>
std::string field_lines(const T& row, const Keys& keys, Usual usual) {
  std::string text;
  for (const Field& field : fields_of<T>) {
    if (std::ranges::count(keys, field.name) == 0) continue;
    const std::optional<T> without = usual(field);
    if (without && std::ranges::equal(field_bytes(row, field), field_bytes(*without, field)))
      continue;
    text += line(field.name, value_text(field, field_bytes(row, field)));
  }
  return text;
}

/// By name where that is unambiguous.
template <class Part>
std::string reference(const std::vector<Part>& parts, const Names& names, std::uint32_t id) {
  const bool named = id < parts.size() && names.is_unique(parts[id].name);
  return named ? quote(parts[id].name) : std::to_string(id);
}

std::string fixture_text(const SceneFixture& fixture) {
  const FixtureDef& def = fixture.def;
  std::string shape = points_text(fixture.vertices);
  if (def.shape == ShapeKind::Circle) shape = float_text(def.radius);
  if (def.shape == ShapeKind::Box) shape = point_text(def.half_extents);
  Keys keys = fixture_keys(def.shape);
  if (!has_ghosts(def)) std::erase_if(keys, [](auto key) { return key.ends_with("_vertex"); });
  return "[[body.fixture]]\n" + line(label(def.shape), shape) +
         field_lines(def, keys, [&](const Field&) { return default_fixture(fixture); });
}

std::string body_text(const SceneBody& body) {
  const auto usual = [&](const Field& field) -> std::optional<BodyDef> {
    if (field.name != "mass" && field.name != "center" && field.name != "inertia") return BodyDef{};
    return body.def.has_mass ? std::nullopt : std::optional(body.def);
  };
  std::string text =
      "\n[[body]]\n" + text_line("name", body.name) + field_lines(body.def, body_keys(), usual);
  for (const SceneFixture& fixture : body.fixtures) text += fixture_text(fixture);
  return text;
}

std::string joint_fields(const JointDef& def, const Scene& scene) {
  return field_lines(def, joint_keys(def.type), [&](const Field& field) -> std::optional<JointDef> {
    if (field.name == "target") return std::nullopt;
    const JointDef blank;
    JointDef without = def;
    std::ranges::copy(field_bytes(blank, field),
                      std::as_writable_bytes(std::span(&without, 1)).subspan(field.offset).begin());
    imply_joint_fields(without, scene, [&](std::string_view key) { return key != field.name; });
    return without;
  });
}

std::string scene_text(const Scene& scene) {
  std::string text = text_line("based_on", scene.preset);
  const std::string world =
      field_lines(scene.settings, world_keys(), [](const Field&) { return Settings{}; });
  if (!world.empty()) text += "\n[world]\n" + world;
  for (const SceneBody& body : scene.bodies) text += body_text(body);
  const Names bodies(scene.bodies);
  const Names joints(scene.joints);
  for (const auto& [name, def] : scene.joints) {
    text += "\n[[joint]]\n" + text_line("name", name) + text_line("type", label(def.type));
    if (def.type == JointKind::Gear) {
      text += fmt::format("joints = [{}, {}]\n", reference(scene.joints, joints, def.joint1),
                          reference(scene.joints, joints, def.joint2));
    } else {
      text += fmt::format("bodies = [{}, {}]\n", reference(scene.bodies, bodies, def.body_a),
                          reference(scene.bodies, bodies, def.body_b));
    }
    text += joint_fields(def, scene);
  }
  return text;
}

/// The scene that inputs refer to.
struct InForce {
  explicit InForce(const Scene& from) : scene(&from), bodies(from.bodies), joints(from.joints) {}

  const Scene* scene;
  Names bodies;
  Names joints;
};

/// Empty for a key that is left out.
std::string slot_text(const Command& command, CommandSlot slot, const InForce& in_force) {
  switch (slot) {
    case CommandSlot::Body:
      return reference(in_force.scene->bodies, in_force.bodies, command.target);
    case CommandSlot::Joint:
      return reference(in_force.scene->joints, in_force.joints, command.target);
    case CommandSlot::Preset:
      return quote(in_force.scene->preset);
    case CommandSlot::Vector:
      return command.keep_vector ? "" : point_text(command.vector);
    case CommandSlot::Scalar:
      return command.keep_scalar ? "" : float_text(command.scalar);
    case CommandSlot::Velocity:
      return point_text(command.velocity);
  }
  return {};
}

std::string input_text(const TimedCommand& input, const InForce& in_force) {
  const CommandKind kind = input.command.kind;
  std::string text = fmt::format("\n[[input]]\ntick = {}\ndo = \"{}\"\n", input.tick, label(kind));
  for (const CommandKey& key : keys_of(kind)) {
    const std::string value = slot_text(input.command, key.slot, in_force);
    if (key.required || value != slot_text(default_command(kind), key.slot, in_force)) {
      text += line(key.name, value);
    }
  }
  return text;
}

std::string expectation_text(const Expectation& expectation, const Scene& scene) {
  const Names names(scene.bodies);
  std::string text = "\n[[expect]]\n";
  if (expectation.body) text += line("body", reference(scene.bodies, names, *expectation.body));
  if (expectation.from == expectation.until) {
    text += line("tick", std::to_string(expectation.from));
  } else {
    if (expectation.from > 0) text += line("from", std::to_string(expectation.from));
    if (expectation.until != Expectation().until)
      text += line("until", std::to_string(expectation.until));
  }
  if (const auto& area = expectation.inside)
    text += line("inside", points_text(std::array{area->lower, area->upper}));
  for_each_target(expectation, [&]<class T>(std::string_view key, const std::optional<T>& target) {
    if constexpr (std::same_as<T, Vec2>) {
      if (target) text += line(key, point_text(*target));
    } else {
      if (target) text += line(key, float_text(*target));
    }
  });
  if (expectation.within > 0) text += line("within", float_text(expectation.within));
  if (expectation.touching)
    text += line("touching", reference(scene.bodies, names, *expectation.touching));
  if (expectation.awake) text += line("awake", *expectation.awake ? "true" : "false");
  if (expectation.exists) text += line("exists", *expectation.exists ? "true" : "false");
  return text;
}

Result<> check_switch(const TimedCommand& input, const Settings& settings) {
  if (input.scene) {
    const Result<Scene> today = load_preset(input.scene->preset, settings);
    if (today && !first_difference(*today, *input.scene)) return {};
  }
  return fail(Reason::BadInput,
              "tick {}: a scenario can only switch to a built-in preset, and none of this release "
              "is the scene that the run switches to. Keep the recording, or end before that tick.",
              input.tick);
}

}  // namespace

Result<std::string> to_toml(const Scenario& scenario) {
  if (!scenario.rules.empty()) {
    return fail(Reason::Usage, "random rules cannot be written. Expand them into inputs first.");
  }
  if (const auto flaw = find_flaw(scenario.scene)) return Error{flaw->reason, flaw->message};
  std::string text = fmt::format("name = {}\nseed = {}\nticks = {}\n{}", quote(scenario.name),
                                 scenario.seed, scenario.ticks, scene_text(scenario.scene));
  InForce in_force(scenario.scene);
  for (const TimedCommand& input : scenario.inputs) {
    if (const auto flaw = find_flaw(input.command)) return Error{flaw->reason, flaw->message};
    if (input.command.kind == CommandKind::SwitchPreset) {
      RWD_TRY(check_switch(input, scenario.scene.settings));
      in_force = InForce(*input.scene);
    }
    text += input_text(input, in_force);
  }
  for (const Expectation& expectation : scenario.expectations)
    text += expectation_text(expectation, scene_at(scenario, expectation.from));
  RWD_TRY(read_toml(text, "the scenario as TOML"));
  return text;
}

}  // namespace rwd
