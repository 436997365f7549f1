#include "scenario/presets.h"

#include "base/text.h"
#include "scenario/toml/read_toml.h"

#include "embedded/presets.h"

namespace rwd {

std::span<const std::string_view> preset_names() { return embedded::presets::stems; }

Result<Scene> load_preset(std::string_view name, const Settings& settings) {
  const auto index = find_word(name, preset_names());
  if (!index) {
    return fail(Reason::BadInput, "unknown preset {}{}", quote(name),
                suggestion(name, preset_names()));
  }
  const std::string stem(preset_names()[*index]);
  RWD_LET(scenario, read_toml(embedded::presets::contents.at(*index), stem));
  Scene& scene = scenario.scene;
  scene.preset = stem;
  scene.settings = settings;
  if (const auto flaw = find_flaw(scene)) return within(stem, {flaw->reason, flaw->message});
  return std::move(scene);
}

}  // namespace rwd
