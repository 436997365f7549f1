#include "check/view/log_drawing.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/text.h"

namespace rwd {
namespace {

constexpr Id first_unnumbered = 1U << 31U;

std::string page_name_of(const LoggedBody& body, Id id) {
  if (id < first_unnumbered)
    return std::string(parse_integer(body.key.body) ? body.name : body.key.body);
  std::vector<std::string_view> words{body.key.body, body.key.element, body.name};
  std::erase(words, "");
  if (words.empty()) return fmt::format("position {}", body.key.ordinal + 1);
  const std::string name = fmt::to_string(fmt::join(words, " "));
  return body.key.ordinal == 0 ? name : fmt::format("{} ({})", name, body.key.ordinal + 1);
}

}  // namespace

void LogDrawing::learn_names(const Frame& recorded) {
  for (const Pose& pose : recorded.poses) {
    LoggedBodyKey key{std::string(recorded.names.of(pose.id)), ""};
    if (key.body.empty() || !learnt_.insert(pose.id).second) continue;
    while (!ids_.emplace(key, pose.id).second) ++key.ordinal;
  }
}

Id LogDrawing::id_of(const LoggedBodyKey& key) {
  const std::int64_t number = parse_integer(key.body).value_or(-1);
  if (number >= 0 && std::cmp_less(number, first_unnumbered) && key.element.empty() &&
      key.ordinal == 0)
    return static_cast<Id>(number);
  return ids_.emplace(key, first_unnumbered + static_cast<Id>(ids_.size())).first->second;
}

Json LogDrawing::draw(Tick tick, const LoggedBodies& bodies, Drawing& drawing) {
  std::vector<Pose> poses;
  std::map<Id, std::string> names;
  for (const LoggedBody& body : bodies.all()) {
    const float angle = body.angle && std::isfinite(*body.angle) ? *body.angle : 0;
    const Id id = id_of(body.key);
    poses.push_back({.id = id,
                     .position = {*body.x, *body.y},
                     .rotation = {std::cos(angle), std::sin(angle)},
                     .angle = body.angle.value_or(NAN),
                     .awake = true});
    names[id] = page_name_of(body, id);
  }
  std::ranges::sort(poses, {}, &Pose::id);
  Frame frame;
  frame.tick = tick;
  frame.poses = poses;
  frame.names.of = [&](Id id) -> std::string_view { return names.at(id); };
  frame.figures.bodies.assign(poses.size(), {.motion = Figures::Motion::Dynamic});
  return drawing.draw(frame, 0).add("logged", true);
}

Json LogDrawing::values_json(const LoggedBodies& bodies) {
  std::vector<Json> rows;
  for (const LoggedBody& body : bodies.all()) {
    std::vector<Json> fields;
    std::vector<Json> row{id_of(body.key), Json()};
    for (const LogValue& value : body.values) {
      fields.emplace_back(value.name);
      row.emplace_back(value.text);
    }
    const Json list = Json::array(fields, Json::tight);
    const auto [known, is_new] = field_list_places_.emplace(list.text(), field_lists_.size());
    if (is_new) field_lists_size_ += field_lists_.emplace_back(list).text().size();
    row[1] = known->second;
    rows.push_back(Json::array(row, Json::tight));
  }
  return Json::array(rows, Json::tight);
}

}  // namespace rwd
