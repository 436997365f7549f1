#include "box2d2/replay/playable.h"

#include "base/fail.h"
#include "box2d2/replay/other_build.h"
#include "box2d2/scene/scene_check.h"
#include "box2d2/state/box2d_settings.h"

namespace rwd {
namespace {

Result<> refuse_flaw(const std::optional<Flaw>& flaw) {
  if (!flaw) return {};
  return Error{flaw->reason == Reason::Limit ? Reason::Limit : Reason::Damaged, flaw->message};
}

Error cannot_play(const Recording& recording) {
  return with_facts(fail(Reason::Fingerprint, "{}: this program cannot play the recording.{}",
                         recording.path(), advice_on_build(recording.header().fingerprint)),
                    {{"cause", "build"}});
}

}  // namespace

Result<> check_playable(const Recording& recording) {
  if (recording.header().engine == Engine::Box2d3) {
    return fail(Reason::BadInput,
                "{}: it is a recording of Box2D 3, which holds what can be seen and cannot be "
                "simulated. `rewind-cli view`, `diff` and `export` read it.",
                recording.path());
  }
  const BuildSettings& theirs = recording.header().fingerprint.build;
  const BuildSettings ours = box2d_settings();
  if (theirs.polygon_vertices <= ours.polygon_vertices && theirs.length_unit == ours.length_unit)
    return {};
  return cannot_play(recording);
}

Result<> check_scene(const Scene& scene) { return refuse_flaw(find_flaw(scene)); }

Result<> check_commands(const Input& input) {
  for (const Scene& scene : input.scenes) RWD_TRY(check_scene(scene));
  for (const Command& command : input.commands) RWD_TRY(refuse_flaw(find_flaw(command)));
  return {};
}

Result<> blame_flaw(const Recording& recording, const Result<>& checked) {
  if (checked) return {};
  return is_own_build(recording.header().fingerprint) ? within(recording.path(), checked.error())
                                                      : cannot_play(recording);
}

}  // namespace rwd
