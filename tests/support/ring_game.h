#pragma once

#include <cstring>
#include <optional>

#include "scenario/random.h"

#include "support/yard.h"

namespace rwd::test {

/// A game on a ring that creates and destroys bodies, fixtures and joints, and has a listener and a
/// score. A ball's user data is its number, and its name is "ball" with that.
struct RingGame final : Game {
  explicit RingGame(RollbackOptions options = {}) : ring(yard.world, *this, options) {
    yard.on_pre_solve = [this](b2Contact& contact) {
      contact.SetTangentSpeed(0.5F);
      if (in_callback) in_callback(now, contact);
    };
  }

  void update(Tick tick) override {
    now = tick;
    churn(tick);
    if (before_step) before_step(tick);
    for (int left = steps_in(tick); left > 0; --left) {
      if (recorder) {
        recorder->step(1.0F / 60, 8, 3);
      } else {
        yard.step();
      }
      if (after_step) after_step(tick);
    }
    score += yard.world.GetContactCount();
  }

  void churn(Tick tick) {
    b2World& world = yard.world;
    const auto phase = static_cast<float>(tick % 7);
    if (tick % 10 == 1) yard.add_ball({phase + 2, 0.6F}, 1000 + tick);
    if (tick % 10 == 3) yard.join(world.GetBodyList(), ball(100));
    if (tick % 20 == 8) world.DestroyBody(world.GetBodyList());
    if (tick == 4) world.DestroyBody(ball(101));
    if (tick % 30 == 5) {
      b2CircleShape knob;
      knob.m_radius = 0.1F;
      knob.m_p = {0.1F * phase, 0.5F};
      ball(102)->CreateFixture(&knob, 1);
    }
  }

  void save(std::vector<std::byte>& blob) override {
    blob.assign(bytes_of(score).begin(), bytes_of(score).end());
  }

  void load(std::span<const std::byte> blob, const Changes& /*changes*/) override {
    std::memcpy(&score, blob.data(), sizeof score);
  }

  b2Body* ball(std::uintptr_t number) {
    b2Body* body = yard.world.GetBodyList();
    while (body->GetUserData().pointer != number) body = body->GetNext();
    return body;
  }

  static std::string name_of(const b2Body& body) {
    const std::uintptr_t number = const_cast<b2Body&>(body).GetUserData().pointer;
    return number == 0 ? "" : fmt::format("ball{}", number);
  }

  void record(const std::string& path, RecorderOptions options = {.name_body = name_of}) {
    recorder.emplace(ring, path, std::move(options));
  }

  void advance_to(Tick tick) {
    while (ring.tick() < tick) must(ring.advance());
  }

  /// On the way it often guesses a wrong input, and then corrects that.
  void stumble_to(Tick tick, std::uint64_t seed) {
    Random random(seed);
    while (ring.tick() < tick) {
      const Tick from = ring.tick();
      const auto truth = std::exchange(before_step, [&](Tick at) {
        yard.add_ball({-3, 0.6F}, 5000 + at);
        ball(100)->ApplyLinearImpulseToCenter({1, 1}, true);
        ++score;
      });
      advance_to(std::min<Tick>(tick, from + 1 + random.below(6)));
      before_step = truth;
      must(ring.resimulate_from(from));
    }
  }

  /// As a peer in another process would.
  void join(RingGame& host, Tick tick) {
    must(ring.reset(Snapshot::from_bytes(must(host.ring.snapshot(tick).to_bytes())), tick));
  }

  Yard yard{4};
  int score = 0;
  Tick now = 0;
  std::function<void(Tick)> before_step;
  std::function<void(Tick)> after_step;
  std::function<void(Tick, b2Contact&)> in_callback;
  std::function<int(Tick)> steps_in = [](Tick) { return 1; };
  Rollback ring;
  std::optional<Recorder> recorder;
};

}  // namespace rwd::test
