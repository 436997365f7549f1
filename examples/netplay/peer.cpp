#include "peer.h"

#include <algorithm>
#include <utility>

namespace netplay {

void Peer::record_to(const std::string& path) {
  recorder_.emplace(ring_, path,
                    rwd::RecorderOptions{.name = "netplay", .name_body = Arena::name_of});
}

rwd::Result<> Peer::finish_recording() { return recorder_ ? recorder_->close() : rwd::Result<>(); }

void Peer::update(rwd::Tick tick) {
  const std::array buttons{known_or_guessed(0, tick), known_or_guessed(1, tick)};
  if (recorder_) recorder_->attach(std::as_bytes(std::span(buttons)));
  arena.play = [this, tick](Sound sound, int player) {
    const std::uint64_t key = key_of(sound, player);
    if (ring_.first_time(key)) sounds.emplace(tick, key);
  };
  arena.update(buttons, [this] {
    recorder_ ? recorder_->step(time_step, 8, 3) : arena.world.Step(time_step, 8, 3);
  });
}

/// The guess is that a player still holds what they held last.
Buttons Peer::known_or_guessed(int player, rwd::Tick tick) const {
  return known(player) > 0 ? buttons_.at(player)[std::min(tick, known(player) - 1)] : Buttons();
}

rwd::Tick Peer::confirmed() const { return std::min({tick(), known(0), known(1)}); }

rwd::Result<> Peer::receive(const Message& message) {
  if (!joined_at && !message.snapshot.empty()) {
    const rwd::Snapshot snapshot = rwd::Snapshot::from_bytes(message.snapshot);
    if (rwd::Result<> joined = ring_.reset(snapshot, message.confirmed); !joined) return joined;
    for (std::vector<Buttons>& buttons : buttons_) buttons.resize(message.confirmed);
    joined_at = message.confirmed;
  }
  if (!joined_at || !message.has_joined) return {};

  their_checksums_.emplace(message.confirmed, message.checksum);
  for (const int player : {0, 1}) {
    rwd::Tick at = message.known.at(player) - std::ssize(message.latest.at(player));
    for (const Buttons buttons : message.latest.at(player)) {
      if (at == known(player)) {
        if (at < tick() && buttons != known_or_guessed(player, at))
          first_wrong_guess_ = std::min(first_wrong_guess_.value_or(at), at);
        buttons_.at(player).push_back(buttons);
      }
      ++at;
    }
  }
  return {};
}

rwd::Result<> Peer::run_frame(std::optional<Buttons> buttons) {
  if (!joined_at) return {};
  if (const std::optional<rwd::Tick> from = std::exchange(first_wrong_guess_, std::nullopt)) {
    ++rollbacks;
    if (rwd::Result<> corrected = ring_.resimulate_from(*from); !corrected) return corrected;
  }
  if (buttons && tick() - confirmed() < window_ticks) {
    if (player_) buttons_.at(*player_).push_back(*buttons);
    if (rwd::Result<> advanced = ring_.advance(); !advanced) return advanced;
  }
  if (rwd::Result<> settled = ring_.confirm(confirmed()); !settled) return settled;
  return compare_checksums();
}

rwd::Result<> Peer::compare_checksums() {
  for (rwd::Tick at = confirmed(); at >= ring_.oldest_tick() && !checksums.contains(at); --at) {
    const rwd::Result<std::uint64_t> checksum = ring_.checksum(at);
    if (!checksum) return checksum.error();
    checksums[at] = *checksum;
  }
  while (!their_checksums_.empty() && their_checksums_.begin()->first <= confirmed()) {
    const auto [at, theirs] = *their_checksums_.begin();
    if (!desync && checksums.contains(at) && checksums.at(at) != theirs) desync = at;
    their_checksums_.erase(their_checksums_.begin());
  }
  checksums.erase(checksums.begin(), checksums.lower_bound(confirmed() - 256));
  return {};
}

rwd::Result<Message> Peer::message_for(const Message& heard) {
  if (checksums.empty()) return Message();
  const auto [at, checksum] = *checksums.rbegin();
  Message message{.has_joined = true, .confirmed = at, .checksum = checksum};
  for (const int player : {0, 1}) {
    const rwd::Tick first = heard.has_joined ? heard.known.at(player) : at;
    const std::vector<Buttons>& all = buttons_.at(player);
    message.known.at(player) = known(player);
    message.latest.at(player).assign(all.begin() + std::min(first, known(player)), all.end());
  }
  if (!heard.has_joined) {
    rwd::Result<std::vector<std::byte>> bytes = ring_.snapshot(at).to_bytes();
    if (!bytes) return bytes.error();
    message.snapshot = *std::move(bytes);
  }
  return message;
}

}  // namespace netplay
