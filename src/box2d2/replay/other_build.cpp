#include "box2d2/replay/other_build.h"

#include "base/fail.h"
#include "base/hash.h"
#include "base/text.h"
#include "box2d2/live/linked_build.h"
#include "box2d2/state/box2d_settings.h"
#include "box2d2/tape/fingerprint.h"

namespace rwd {
namespace {

std::string describe_build(std::string_view version, const BuildSettings& settings) {
  // The version comes from a file, and must stay text.
  const bool is_plain = version.find_first_not_of("0123456789.") == std::string_view::npos;
  return fmt::format("Box2D {} with b2_maxPolygonVertices {}, b2_lengthUnitsPerMeter {} and {}",
                     is_plain ? std::string(version) : quote(version), settings.polygon_vertices,
                     settings.length_unit,
                     settings.portable_math ? "rwd_portable_math" : "the C library's maths");
}

/// On one platform, only other code gives the first probe another result.
bool has_other_logic(Fingerprint fingerprint) {
  const Fingerprint& local = local_fingerprint();
  const std::uint64_t probe = std::exchange(fingerprint.probe, 0);
  fingerprint.second_probe = 0;
  return probe != 0 && probe != local.probe && fingerprint_differences(fingerprint, local).empty();
}

}  // namespace

bool is_own_build(const Fingerprint& fingerprint) {
  return fingerprint.box2d == box2d_version() && same_bits(fingerprint.build, box2d_settings()) &&
         box2d_edits(fingerprint, local_fingerprint()).empty() && !has_other_logic(fingerprint);
}

std::string advice_on_build(const Fingerprint& fingerprint) {
  if (is_own_build(fingerprint)) return "";
  std::string text;
  if (fingerprint.box2d != box2d_version() || !same_bits(fingerprint.build, box2d_settings())) {
    text = fmt::format("\n  It was made on {}.\n  This program has {}.",
                       describe_build(fingerprint.box2d, fingerprint.build),
                       describe_build(box2d_version(), box2d_settings()));
  }
  if (const std::string edits = box2d_edits(fingerprint, local_fingerprint()); !edits.empty())
    text += fmt::format("\n  Its Box2D and this program's differ by edits: {} here.", edits);
  if (has_other_logic(fingerprint))
    text +=
        "\n  Its Box2D gives another result in a test simulation: it was edited, or compiled in "
        "another way.";
  return text +
         "\n  To replay it, add that Box2D and Rewind to a CMake project, configure it with "
         "-DRWD_BUILD_TOOLS=ON, and use the rewind-cli that it builds.";
}

}  // namespace rwd
