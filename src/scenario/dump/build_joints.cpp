#include "base/text.h"
#include "scenario/dump/builder.h"
#include "scenario/toml/scene_keys.h"

namespace rwd::dump {
namespace {

constexpr std::string_view rope_type = "b2RopeJointDef";

/// The definition as Box2D's constructor leaves it.
std::optional<JointDef> joint_of_type(std::string_view type) {
  using enum JointKind;
  constexpr Vec2 left{-1, 0};
  constexpr Vec2 right{1, 0};
  if (type == rope_type)
    return JointDef{
        .local_anchor_a = left, .local_anchor_b = right, .max_length = 0, .type = Distance};
  constexpr std::string_view suffix = "JointDef";
  if (!type.ends_with(suffix)) return std::nullopt;
  type.remove_suffix(suffix.size());
  const auto index = find_word(type.substr(std::string_view("b2").size()), labels_of<JointKind>);
  if (!index || static_cast<JointKind>(*index) == Mouse) return std::nullopt;
  JointDef def{.type = static_cast<JointKind>(*index)};
  if (def.type == Motor) def.max_force = def.max_torque = 1;
  if (def.type == Pulley) {
    def.local_anchor_a = left;
    def.local_anchor_b = right;
    def.ground_anchor_a = {-1, 1};
    def.ground_anchor_b = {1, 1};
    def.collide_connected = true;
  }
  return def;
}

}  // namespace

Result<std::uint32_t> Builder::read_id(Definition& members, std::string_view name,
                                       std::string_view array, const Statement& call) const {
  const std::string_view place = members.place_of(name, call.text);
  const std::optional<double> index = members.read_index(name, array);
  if (!index) {
    return source_.locate(place, fail(Reason::BadInput,
                                      "the joint does not name both of its {0}, as in {0}[0]. A "
                                      "line is missing or changed.",
                                      array));
  }
  const std::string element = element_name(array, *index);
  if (const auto found = ids_.find(element); found != ids_.end()) return found->second;
  return source_.locate(
      place, fail(Reason::BadInput,
                  "nothing before this line creates {}. Add it, or remove the joint.", element));
}

void Builder::adapt_to_2_4(Definition& members, JointDef& def) {
  using enum JointKind;
  if (members.type() == rope_type) return level.make_rope(def);
  if (def.type != Distance && def.type != Weld && def.type != Wheel) return;
  float frequency_hz = 0;
  float damping_ratio = 0;
  const bool has_frequency = members.read("frequency_hz", frequency_hz);
  members.read("damping_ratio", damping_ratio);
  // 2.4.0 has stiffnesses, but no range of lengths: a distance joint with no spring is a rod.
  const bool has_range = members.has("min_length") || members.has("max_length");
  if (has_frequency || (!has_range && def.stiffness == 0))
    level.set_spring(def, frequency_hz, damping_ratio);
  if (def.type == Wheel && !has_frequency && !def.enable_limit)
    level.note("wheel joints have no limits, as Box2D does not dump them");
}

Result<> Builder::create_joint(Definition& members, const Statement& call) {
  RWD_TRY(finish_body());
  std::optional<JointDef> def = joint_of_type(members.type());
  if (!def) {
    return source_.locate(call.text, fail(Reason::BadInput, "Box2D dumps no {}. Remove the joint.",
                                          quote(members.type())));
  }
  RWD_LET(body_a, read_id(members, "body_a", "bodies", call));
  RWD_LET(body_b, read_id(members, "body_b", "bodies", call));
  def->body_a = body_a;
  def->body_b = body_b;
  if (def->type == JointKind::Gear) {
    RWD_LET(joint1, read_id(members, "joint1", "joints", call));
    RWD_LET(joint2, read_id(members, "joint2", "joints", call));
    def->joint1 = joint1;
    def->joint2 = joint2;
  }
  members.read_fields(joint_keys(def->type), *def);
  adapt_to_2_4(members, *def);
  RWD_TRY(members.check());

  const std::string name = element_name("joints", call.numbers[0]);
  ids_[name] = static_cast<std::uint32_t>(level.scene.joints.size());
  const std::optional<Flaw> flaw = level.add_joint({name, *def});
  return flaw ? locate(members.place_of(flaw->key, call.text), *flaw) : Result<>();
}

}  // namespace rwd::dump
