#pragma once

#include <set>

#include "check/view/drawing.h"
#include "log/logged_bodies.h"

namespace rwd {

/// Gives the bodies of logs the ids that they have on a page, and makes their frames.
class LogDrawing {
 public:
  /// A log may call a recording's bodies by their names.
  void learn_names(const Frame& recorded);

  /// A body that is no number gets an id from 2^31 on, which the page does not show.
  Id id_of(const LoggedBodyKey& key);

  /// Each body is a point, with no shape.
  Json draw(Tick tick, const LoggedBodies& bodies, Drawing& drawing);

  /// For each body: its id, the place of its fields in `field_lists`, and its values as logged.
  Json values_json(const LoggedBodies& bodies);
  [[nodiscard]] Json field_lists() const { return Json::array(field_lists_); }
  [[nodiscard]] std::size_t shared_size() const { return field_lists_size_; }

 private:
  std::map<LoggedBodyKey, Id> ids_;
  std::set<Id> learnt_;
  std::map<std::string, std::size_t> field_list_places_;
  std::vector<Json> field_lists_;
  std::size_t field_lists_size_ = 0;
};

}  // namespace rwd
