#include "scenario/names.h"

#include <utility>

#include "base/fail.h"
#include "base/text.h"

namespace rwd {

Names::Names(const std::vector<SceneBody>& bodies) : noun_("body") {
  for (const SceneBody& body : bodies) add(body.name);
}

Names::Names(const std::vector<SceneJoint>& joints) : noun_("joint") {
  for (const SceneJoint& joint : joints) add(joint.name);
}

void Names::add(std::string_view name) {
  const std::uint32_t id = size_++;
  if (name.empty()) return;
  const auto [entry, is_new] = owners_.try_emplace(std::string(name), Owners{id});
  if (!is_new && !entry->second.second) entry->second.second = id;
}

Result<std::uint32_t> Names::find(std::string_view word) const {
  if (const auto entry = owners_.find(word); entry != owners_.end()) {
    const auto [first, second] = entry->second;
    if (!second) return first;
    return fail(Reason::BadInput, "{} {} and {} {} are both named {}. Use an id, or rename one.",
                noun_, first, noun_, *second, quote(word));
  }
  if (const auto id = parse_integer(word); id && std::in_range<std::uint32_t>(*id)) {
    return static_cast<std::uint32_t>(*id);
  }
  std::vector<std::string_view> known;
  known.reserve(owners_.size());
  for (const auto& entry : owners_) known.emplace_back(entry.first);
  return fail(Reason::BadInput, "no {} is named {}{}", noun_, quote(word),
              known.empty() ? ". None has a name, so use an id." : suggestion(word, known));
}

bool Names::is_unique(std::string_view name) const {
  const auto entry = owners_.find(name);
  return entry != owners_.end() && !entry->second.second;
}

}  // namespace rwd
