#include "scenario/dump/dump.h"

#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "scenario/dump/builder.h"

namespace rwd {
namespace dump {
namespace {

/// Follows a dump's statements, and holds its variables.
class Reader {
 public:
  Reader(std::string_view text, const std::string& path) : path_(path), source_(text, path) {}

  Result<Scenario> read() {
    if (!source_.find_beginning()) {
      return fail(Reason::BadInput,
                  "{}: the beginning of this dump is missing or in a comment. Give all that "
                  "b2World::Dump wrote, from `b2Vec2 g(` on.",
                  path_);
    }
    note_code_in(source_.passed());
    while (!now_.form.starts_with("b2Free(")) {
      RWD_LET(found, source_.next(now_));
      if (!found) return cut_short();
      RWD_TRY(run());
    }
    RWD_TRY(builder_.finish_body());
    if (scene().bodies.empty()) return error("there is nothing to simulate: the dump has no body.");
    note_what_is_missing();
    note_code_in(source_.rest());
    while (source_.find_beginning()) {
      if (const Result<bool> found = source_.next(now_); !found || !*found) break;
      if (now_.form == bodies_form)
        return error("a second dump is here. Keep only one in the file.");
    }
    RWD_LET(scenario, std::move(builder_.level).finish(path_));
    scenario.notes.insert(scenario.notes.begin(),
                          "a dump has no step settings, so they are taken as 60 Hz, 8 velocity and "
                          "3 position iterations");
    return std::move(scenario);
  }

 private:
  static constexpr std::string_view bodies_form =
      "b2Body**bodies=(b2Body**)b2Alloc(#*sizeof(b2Body*))";
  static constexpr std::string_view joints_form =
      "b2Joint**joints=(b2Joint**)b2Alloc(#*sizeof(b2Joint*))";

  Result<> run() {
    const std::string& form = now_.form;
    if (form == "b2Vec2 g(#,#)" || form == bodies_form) {
      if (!scene().bodies.empty())
        return error("a second dump begins before the first has ended. Keep only one in the file.");
      return form == bodies_form ? read_count(body_count_, limits::bodies, "bodies")
                                 : read_gravity();
    }
    if (form == "m_world->SetGravity(g)" && gravity_) {
      scene().settings.gravity = *gravity_;
      has_gravity_ = true;
      return {};
    }
    if (form == joints_form) return read_count(joint_count_, limits::joints, "joints");
    if (form == "b2Free(joints)" || form == "b2Free(bodies)") return {};
    if (form == "b2BodyDef bd") return declare(body_);
    if (form == "b2FixtureDef fd") return declare(fixture_);
    if (form.starts_with("b2") && form.ends_with("JointDef jd")) return declare(joint_);
    if (form.starts_with("bd.")) return assign(body_);
    if (form.starts_with("jd.")) return assign(joint_);
    if (form == "fd.shape=&shape") return {};
    if (form.starts_with("fd.")) return assign(fixture_);
    if (form == "bodies[#]=m_world->CreateBody(&bd)") {
      RWD_LET(members, use_up(body_));
      return builder_.create_body(members, now_);
    }
    if (form == "joints[#]=m_world->CreateJoint(&jd)") {
      RWD_LET(members, use_up(joint_));
      return builder_.create_joint(members, now_);
    }
    if (form == "bodies[#]->CreateFixture(&fd)") {
      RWD_LET(members, use_up(fixture_));
      RWD_LET(shape, shapes_.use_up(now_));
      return builder_.create_fixture(members, shape, now_);
    }
    return shapes_.run(now_);
  }

  Result<> read_gravity() {
    gravity_ = point_in(now_.numbers);
    const std::optional<Flaw> flaw = find_flaw(Settings{.gravity = *gravity_});
    return flaw ? error("{}", flaw->message) : Result<>();
  }

  Result<> read_count(std::size_t& count, std::size_t limit, std::string_view noun) const {
    const double number = now_.numbers[0];
    if (!(number >= 0) || std::trunc(number) != number) return source_.foreign(now_.text);
    if (number > static_cast<double>(limit)) {
      return source_.locate(
          now_.text, fail(Reason::Limit, "the dump has {} {}; the limit is {}. Make it smaller.",
                          number, noun, limit));
    }
    count = static_cast<std::size_t>(number);
    return {};
  }

  Result<> declare(std::optional<Definition>& variable) {
    if (variable) note_unused();
    variable.emplace(source_, split(now_.form, ' ')[0]);
    return {};
  }

  Result<> assign(std::optional<Definition>& variable) {
    return variable ? variable->assign(now_) : source_.undeclared(now_.text);
  }

  /// In a dump, each variable goes out of scope after its one use.
  Result<Definition> use_up(std::optional<Definition>& variable) {
    if (!variable) return source_.undeclared(now_.text);
    return *std::exchange(variable, std::nullopt);
  }

  void note_unused() {
    builder_.level.note("definitions that nothing is created from are left out");
  }

  void note_code_in(std::string_view outside) {
    for (const std::string_view call : {"CreateBody(", "CreateFixture(", "CreateJoint("}) {
      for (std::size_t at = 0; (at = outside.find(call, at)) != std::string_view::npos; ++at)
        builder_.level.note("what the code around the dump creates is left out");
    }
  }

  void note_what_is_missing() {
    Level& level = builder_.level;
    if (!has_gravity_) level.note("a missing gravity is taken as [0, -10]");
    if (body_ || fixture_ || joint_) note_unused();
    if (body_count_ > scene().bodies.size()) {
      level.note("bodies that the dump counts but does not hold are left out",
                 body_count_ - scene().bodies.size());
    }
    if (joint_count_ > scene().joints.size()) {
      level.note(
          "joints that the dump counts but does not hold, such as mouse joints, are left out",
          joint_count_ - scene().joints.size());
    }
  }

  Error cut_short() {
    return source_.locate(
        source_.rest(),
        fail(Reason::BadInput,
             "the dump is cut short after {} of {} bodies and {} of {} joints. Add the rest, "
             "down to the line `b2Free(joints);`.",
             scene().bodies.size(), body_count_, scene().joints.size(), joint_count_));
  }

  template <class... Args>
  [[nodiscard]] Error error(fmt::format_string<Args...> format, Args&&... args) const {
    return source_.locate(now_.text, fail(Reason::BadInput, format, std::forward<Args>(args)...));
  }

  Scene& scene() { return builder_.level.scene; }

  const std::string& path_;
  Statements source_;
  Builder builder_{source_};
  Statement now_;
  std::optional<Vec2> gravity_;
  bool has_gravity_ = false;
  std::size_t body_count_ = 0;
  std::size_t joint_count_ = 0;
  std::optional<Definition> body_;
  std::optional<Definition> fixture_;
  std::optional<Definition> joint_;
  ShapeReader shapes_{source_};
};

}  // namespace
}  // namespace dump

Result<Scenario> read_dump(std::string_view text, const std::string& path) {
  return dump::Reader(text, path).read();
}

}  // namespace rwd
