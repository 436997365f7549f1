#include <algorithm>

#include "base/text.h"
#include "box2d2/scene/scene_math.h"
#include "scenario/toml/read_toml.h"
#include "scenario/toml/scene_keys.h"

namespace rwd {
namespace {

/// A key that sets a field in a handier way. A kind takes it if it has the field.
struct Shorthand {
  std::string_view key;
  std::string_view field;
};

constexpr std::array<Shorthand, 14> shorthands{{
    {"bodies", "body_a"},
    {"bodies", "body_b"},
    {"joints", "joint1"},
    {"joints", "joint2"},
    {"anchor", "local_anchor_a"},
    {"anchor", "local_anchor_b"},
    {"anchor", "grab"},
    {"anchors", "local_anchor_a"},
    {"anchors", "local_anchor_b"},
    {"axis", "local_axis_a"},
    {"frequency", "stiffness"},
    {"frequency", "damping"},
    {"damping_ratio", "stiffness"},
    {"damping_ratio", "damping"},
}};

class JointReader {
 public:
  JointReader(const Node& table, const Scene& scene, const Names& bodies, const Names& joints)
      : table_(table), scene_(scene), bodies_(bodies), joints_(joints) {}

  Result<SceneJoint> read() {
    SceneJoint joint;
    RWD_TRY(read_type());
    RWD_TRY(check_keys());
    RWD_TRY(table_.read_member("name", joint.name));
    RWD_TRY(read_ends());
    RWD_TRY(table_.read_fields(joint_keys(def_.type), def_));
    RWD_TRY(read_anchors());
    RWD_TRY(read_axis());
    RWD_TRY(read_spring());
    imply_joint_fields(def_, scene_, [&](std::string_view key) { return given(key); }, anchors_);
    if (is_rope_) def_.min_length = 0;
    joint.def = def_;
    return joint;
  }

  /// The key that set a field, or else the table.
  [[nodiscard]] const Node& source_of(std::string_view field) const {
    for (const Shorthand& shorthand : shorthands) {
      if (shorthand.field == field && has(shorthand.key)) return table_.at(shorthand.key);
    }
    return table_.at(field);
  }

 private:
  [[nodiscard]] bool has(std::string_view key) const { return table_.find(key) != nullptr; }
  [[nodiscard]] bool given(std::string_view field) const { return &source_of(field) != &table_; }

  Result<> read_type() {
    Keys types(std::begin(labels_of<JointKind>), std::end(labels_of<JointKind>));
    types.emplace_back("rope");
    RWD_LET(node, table_.need("type", R"("revolute")"));
    RWD_LET(index, node->word(types, "joint type"));
    is_rope_ = types[index] == "rope";
    def_.type = is_rope_ ? JointKind::Distance : static_cast<JointKind>(index);
    return {};
  }

  [[nodiscard]] Result<> check_keys() const {
    Keys keys = is_rope_
                    ? Keys{"local_anchor_a", "local_anchor_b", "max_length", "collide_connected"}
                    : joint_keys(def_.type);
    keys.insert(keys.begin(), {"name", "type", "body_a", "body_b"});
    if (def_.type == JointKind::Gear) keys.insert(keys.end(), {"joint1", "joint2"});
    for (const auto& [key, field] : shorthands) {
      if (std::ranges::count(keys, field) == 0) continue;
      if (has(key) && has(field)) return clash(key, field);
      if (std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
    RWD_TRY(table_.allow(keys, fmt::format("a {} joint", is_rope_ ? "rope" : label(def_.type))));
    if (has("anchor") && has("anchors")) return clash("anchor", "anchors");
    return {};
  }

  [[nodiscard]] Error clash(std::string_view key, std::string_view other) const {
    return table_.at(key).error("{} and {} set the same thing. Remove one.", quote(key),
                                quote(other));
  }

  /// Reads `bodies = [a, b]` or `body_a` and `body_b`, and likewise a gear's joints.
  [[nodiscard]] Result<std::array<std::uint32_t, 2>> read_pair(
      std::string_view key, std::array<std::string_view, 2> fields, const Names& names) const {
    std::array nodes{table_.find(fields[0]), table_.find(fields[1])};
    if (nodes[0] == nullptr || nodes[1] == nullptr) {
      RWD_LET(pair, table_.need(key, R"(["first", "second"])"));
      if (pair->kind != Node::Kind::List || pair->children.size() != 2) {
        return pair->expected("a list of two names or ids");
      }
      nodes = {&pair->children.front(), &pair->children.back()};
    }
    RWD_LET(first, read_id(*nodes[0], names, names.size()));
    RWD_LET(second, read_id(*nodes[1], names, names.size()));
    return std::array{first, second};
  }

  Result<> read_ends() {
    if (def_.type == JointKind::Gear) {
      RWD_LET(coupled, read_pair("joints", {"joint1", "joint2"}, joints_));
      def_.joint1 = coupled[0];
      def_.joint2 = coupled[1];
      def_.body_a = scene_.joints[def_.joint1].def.body_b;
      def_.body_b = scene_.joints[def_.joint2].def.body_b;
      if (!given("body_a") && !given("body_b")) return {};
    }
    RWD_LET(ends, read_pair("bodies", {"body_a", "body_b"}, bodies_));
    def_.body_a = ends[0];
    def_.body_b = ends[1];
    return {};
  }

  Result<> read_grab() {
    RWD_TRY(table_.read_member("anchor", def_.grab));
    if (!given("target")) {
      def_.target = given("grab") ? def_.grab : scene_.bodies[def_.body_b].def.position;
    }
    return {};
  }

  Result<> read_anchors() {
    if (def_.type == JointKind::Mouse) return read_grab();
    if (!has("anchor") && !has("anchors")) return {};
    std::vector<Vec2> points(1);
    RWD_TRY(table_.read_member("anchor", points.front()));
    RWD_TRY(table_.read_member("anchors", points));
    if (has("anchors") && points.size() != 2) {
      return table_.at("anchors").expected("two points, one on each body");
    }
    anchors_ = {points.front(), points.back()};
    def_.local_anchor_a = local_point(scene_.bodies[def_.body_a].def, points.front());
    def_.local_anchor_b = local_point(scene_.bodies[def_.body_b].def, points.back());
    return {};
  }

  Result<> read_axis() {
    if (!has("axis")) return {};
    Vec2 axis;
    RWD_TRY(table_.read_member("axis", axis));
    def_.local_axis_a = local_vector(scene_.bodies[def_.body_a].def, axis);
    return {};
  }

  Result<> read_spring() {
    if (!given("stiffness") || has("stiffness")) return {};
    float frequency = 0;
    float ratio = 0;
    RWD_LET(node, table_.need("frequency", "4"));
    RWD_TRY(node->read(frequency));
    RWD_TRY(table_.read_member("damping_ratio", ratio));
    if (frequency < 0) return node->expected("0 or more");
    if (ratio < 0) return table_.at("damping_ratio").expected("0 or more");
    tune_spring(def_, mass_of(scene_.bodies[def_.body_a]), mass_of(scene_.bodies[def_.body_b]),
                frequency, ratio);
    return {};
  }

  const Node& table_;
  const Scene& scene_;
  const Names& bodies_;
  const Names& joints_;
  JointDef def_;
  std::optional<WorldAnchors> anchors_;
  bool is_rope_ = false;
};

}  // namespace

Result<> read_joints(const Node& file, Scene& scene) {
  const Names bodies(scene.bodies);
  Names joints(scene.joints);
  RWD_LET(tables, file.tables("joint"));
  for (const Node& table : tables) {
    JointReader reader(table, scene, bodies, joints);
    RWD_LET(joint, reader.read());
    joints.add(joint.name);
    scene.joints.push_back(std::move(joint));
    if (const auto flaw = find_joint_flaw(scene, scene.joints.size() - 1)) {
      return reader.source_of(flaw->key).locate(*flaw);
    }
  }
  return {};
}

}  // namespace rwd
