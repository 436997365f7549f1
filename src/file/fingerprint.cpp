#include "file/fingerprint.h"

#include <fmt/format.h>

#include "base/fail.h"
#include "base/hash.h"
#include "base/text.h"

namespace rwd {
namespace {

/// Under the names that Box2D has for them.
Facts tuning_facts(const Tuning& tuning) {
  return {{"b2_maxTranslation", tuning.max_translation},
          {"b2_maxRotation", tuning.max_rotation},
          {"b2_linearSlop", tuning.linear_slop},
          {"b2_angularSlop", tuning.angular_slop},
          {"b2_baumgarte", tuning.baumgarte},
          {"b2_maxLinearCorrection", tuning.max_linear_correction},
          {"b2_maxAngularCorrection", tuning.max_angular_correction},
          {"b2_timeToSleep", tuning.time_to_sleep},
          {"b2_linearSleepTolerance", tuning.linear_sleep_tolerance},
          {"b2_angularSleepTolerance", tuning.angular_sleep_tolerance},
          {"b2_aabbExtension", tuning.aabb_extension},
          {"b2_aabbMultiplier", tuning.aabb_multiplier},
          {"b2_toiBaumgarte", tuning.toi_baumgarte},
          {"b2_maxSubSteps", tuning.max_sub_steps},
          {"b2_maxTOIContacts", tuning.max_toi_contacts}};
}

bool has_tuning(const Fingerprint& fingerprint) { return !same_bits(fingerprint.tuning, Tuning()); }

Fact source_fact(const Fingerprint& fingerprint) {
  return {"edited_source",
          fingerprint.edited_source != 0 ? hex_text(fingerprint.edited_source) : "none"};
}

/// The two lists have the same keys.
void add_differences(std::string& text, const Facts& ours, const Facts& theirs) {
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (ours[i].value == theirs[i].value) continue;
    text += fmt::format("{}{}: {} against {}", text.empty() ? "" : "; ", ours[i].key,
                        quote(ours[i].value), quote(theirs[i].value));
  }
}

/// All but what tells an edited Box2D.
Facts environment_facts(const Fingerprint& fingerprint) {
  return {{"box2d", fingerprint.box2d},
          {"architecture", fingerprint.architecture},
          {"c_library", fingerprint.c_library},
          {"fma", fingerprint.fma},
          {"block_solve", fingerprint.block_solve},
          {"probe", hex_text(fingerprint.probe)},
          {"second_probe", hex_text(fingerprint.second_probe)},
          {"polygon_vertices", fingerprint.build.polygon_vertices},
          {"length_unit", fingerprint.build.length_unit},
          {"portable_math", fingerprint.build.portable_math}};
}

/// Makes `a` agree with `b` wherever a difference would mean nothing.
Fingerprint comparable(Fingerprint a, const Fingerprint& b) {
  if (a.probe == 0 || b.probe == 0) a.probe = b.probe;
  if (a.second_probe == 0 || b.second_probe == 0) a.second_probe = b.second_probe;
  if (a.build.portable_math && b.build.portable_math) {
    a.architecture = b.architecture;
    a.c_library = b.c_library;
    a.fma = b.fma;
  }
  return a;
}

}  // namespace

const Fingerprint& fingerprint_at(const Header& header, Tick tick) {
  const std::optional<Parent>& parent = header.parent;
  return parent && parent->fingerprint && tick <= parent->tick ? *parent->fingerprint
                                                               : header.fingerprint;
}

Facts facts_of(const Fingerprint& fingerprint) {
  Facts facts = environment_facts(fingerprint);
  if (has_tuning(fingerprint))
    append(facts,
           {{"tuning", hex_text(hash(bytes_of(fingerprint.tuning)))}, source_fact(fingerprint)});
  return facts;
}

std::string box2d_edits(const Fingerprint& a, const Fingerprint& b) {
  std::string text;
  if (!has_tuning(a) || !has_tuning(b)) return text;
  // The length unit scales several constants, and is named by itself.
  if (a.build.length_unit == b.build.length_unit)
    add_differences(text, tuning_facts(a.tuning), tuning_facts(b.tuning));
  add_differences(text, {source_fact(a)}, {source_fact(b)});
  return text;
}

std::string fingerprint_differences(const Fingerprint& a, const Fingerprint& b) {
  std::string text = box2d_edits(a, b);
  add_differences(text, environment_facts(comparable(a, b)), environment_facts(b));
  return text;
}

}  // namespace rwd
