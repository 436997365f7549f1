// Generated from worker.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "schema/box2d3.h"
#include "schema/index.h"
#include "schema/input.h"
#include "schema/notes.h"
#include "schema/poses.h"
#include "schema/recording.h"
#include "schema/scene.h"
#include "schema/state.h"
#include "base/layout.h"

namespace rwd {

struct WireFact {
  std::string key{};
  std::string value{};
  bool is_text{};
};

struct WireError {
  std::uint8_t reason{};
  std::string message{};
  std::vector<WireFact> facts{};
};

struct WireMessage {
  std::vector<WireFact> facts{};
  std::optional<WireError> error{};
  TickBlock ticks{};
  std::optional<Keyframe> keyframe{};
  /// One for each digest: a recording may end a block at any of them.
  std::vector<Census> censuses{};
  /// Where the run failed, if it did.
  std::int64_t failed_tick{};
  /// The task's own result, such as an exit status.
  std::int32_t answer{};
};

template <class Visit>
void for_each_member(const WireFact&, Visit&& visit) {
  visit(Member{"key", 4}, &WireFact::key);
  visit(Member{"value", 6}, &WireFact::value);
  visit(Member{"is_text", 8}, &WireFact::is_text);
}

template <class Visit>
void for_each_member(const WireError&, Visit&& visit) {
  visit(Member{"reason", 4}, &WireError::reason);
  visit(Member{"message", 6}, &WireError::message);
  visit(Member{"facts", 8}, &WireError::facts);
}

template <class Visit>
void for_each_member(const WireMessage&, Visit&& visit) {
  visit(Member{"facts", 4}, &WireMessage::facts);
  visit(Member{"error", 6}, &WireMessage::error);
  visit(Member{"ticks", 8}, &WireMessage::ticks);
  visit(Member{"keyframe", 10}, &WireMessage::keyframe);
  visit(Member{"censuses", 12}, &WireMessage::censuses);
  visit(Member{"failed_tick", 14}, &WireMessage::failed_tick);
  visit(Member{"answer", 16}, &WireMessage::answer);
}

}  // namespace rwd
