#pragma once

#include <map>

#include "scenario/dump/shapes.h"
#include "scenario/level/level.h"

namespace rwd::dump {

/// Does to a scene what a dump's calls of Box2D would do to a world. Each `call` is the statement.
class Builder {
 public:
  explicit Builder(const Statements& source) : source_(source) {}

  Result<> create_body(Definition& members, const Statement& call);
  Result<> create_fixture(Definition& members, Shape& shape, const Statement& call);
  Result<> create_joint(Definition& members, const Statement& call);

  /// Checks the newest body as a whole. It can have no more fixtures after this.
  Result<> finish_body();

  Level level;

 private:
  /// The ids of the elements of `bodies` or `joints`, by their names: "bodies[3]".
  using Ids = std::map<std::string, std::uint32_t>;

  void add_edge(SceneFixture fixture, Definition& shape);
  void add_chain(SceneFixture fixture, Definition& shape);
  Result<std::uint32_t> read_id(Definition& members, std::string_view name, std::string_view array,
                                const Statement& call) const;
  void adapt_to_2_4(Definition& members, JointDef& def);
  [[nodiscard]] Error locate(std::string_view place, const Flaw& flaw) const {
    return source_.locate(place, {flaw.reason, flaw.message});
  }

  const Statements& source_;
  Ids ids_;
  bool is_2_3_ = false;
  std::optional<std::string_view> open_body_;    // The call that created it.
  std::vector<std::string_view> fixture_calls_;  // For each fixture of that body.
};

/// Such as "bodies[3]", which is also the object's name in the scene.
[[nodiscard]] inline std::string element_name(std::string_view array, double index) {
  return fmt::format("{}[{}]", array, index);
}

}  // namespace rwd::dump
