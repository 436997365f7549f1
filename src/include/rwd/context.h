#pragma once

// A game's own state on a timeline, and how systems and bindings see it.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "rwd/basic_types.h"
#include "rwd/result.h"

namespace rwd {

class ContextPlan;
class View;

/// A slot's value is copied as bytes, so it must not own or point to anything.
template <class T>
concept SlotValue = std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t);

/// Names one value of the context. It comes from a ContextLayout, and is good for its copies too.
template <SlotValue T>
class Slot {
 public:
  /// Names nothing until a declared slot is assigned to it.
  Slot() = default;

 private:
  friend class Batch;
  friend class ContextLayout;
  friend class View;
  explicit Slot(std::size_t index) : index_(index) {}

  std::size_t index_ = SIZE_MAX;
};

/// The slots of a context, each with a name and a default.
class ContextLayout {
 public:
  ContextLayout();

  /// Kept in history. A restore gives its historical value.
  template <SlotValue T>
  Slot<T> stored(std::string name, const T& initial = {}) {
    return declare(Kind::Stored, std::move(name), initial);
  }

  /// Belongs to a tick but is not kept. A restore gives its default.
  template <SlotValue T>
  Slot<T> reset(std::string name, const T& initial = {}) {
    return declare(Kind::Reset, std::move(name), initial);
  }

  /// Has nothing to do with time, so no derived slot may depend on it. A restore gives its default.
  template <SlotValue T>
  Slot<T> not_temporal(std::string name, const T& initial = {}) {
    return declare(Kind::NotTemporal, std::move(name), initial);
  }

  /// Rebuilt after every tick and restore. `derive` may read the bodies and the slots that it
  /// names.
  template <SlotValue T>
  Slot<T> derived(std::string name, std::vector<std::string> dependencies,
                  std::function<T(const View&)> derive) {
    const Slot<T> slot = declare(Kind::Derived, std::move(name), T{});
    slots_.back().dependencies = std::move(dependencies);
    slots_.back().derive = [make = std::move(derive)](const View& view, std::byte* out) {
      const T value = make(view);
      std::memcpy(out, &value, sizeof value);
    };
    return slot;
  }

  /// The simulation's own slots, which have these names.
  Slot<std::uint64_t> impacts;   ///< Stored: how many there have been.
  Slot<float> shake;             ///< Reset: the strongest recent impulse, fading.
  Slot<float> impacts_per_body;  ///< Derived.

 private:
  friend class ContextPlan;
  enum class Kind : std::uint8_t { Stored, Reset, Derived, NotTemporal };

  struct Declared {
    Kind kind;
    std::string name;
    std::vector<std::byte> initial;
    std::vector<std::string> dependencies{};
    std::function<void(const View&, std::byte*)> derive{};
  };

  template <class T>
  Slot<T> declare(Kind kind, std::string name, const T& initial) {
    const auto bytes = std::as_bytes(std::span(&initial, 1));
    slots_.push_back({kind, std::move(name), {bytes.begin(), bytes.end()}});
    return Slot<T>(slots_.size() - 1);
  }

  std::vector<Declared> slots_;
};

/// Something for a coming tick, from outside the systems.
struct Message {
  std::uint64_t epoch = 0;            ///< The one that its sender saw. Any other is refused.
  std::optional<std::uint64_t> id{};  ///< A repeated one is dropped.
  std::optional<Tick> tick{};         ///< When it applies. With none, to the present.
  std::optional<Command> command{};
  std::string preset{};    ///< For a SwitchPreset command.
  std::uint64_t data = 0;  ///< Means whatever your systems take it to.
};

/// One tick, read-only and not copied. It expires when the call that it was given to returns, and
/// so does all that it has returned. Reading an expired view, or a slot that is not its to read,
/// throws std::logic_error.
class View {
 public:
  [[nodiscard]] bool expired() const;
  [[nodiscard]] Tick tick() const;

  /// In id order.
  [[nodiscard]] std::span<const Pose> bodies() const;

  /// The sealed inbox. Empty except for systems.
  [[nodiscard]] std::span<const Message> messages() const;

  template <class T>
  [[nodiscard]] const T& get(Slot<T> slot) const {
    return *static_cast<const T*>(find(slot.index_, sizeof(T)));
  }

 private:
  friend class ContextPlan;
  struct Shown;
  View(std::shared_ptr<const Shown> shown, std::uint64_t serial)
      : shown_(std::move(shown)), serial_(serial) {}

  [[nodiscard]] const Shown& shown() const;
  [[nodiscard]] const void* find(std::size_t index, std::size_t size) const;

  std::shared_ptr<const Shown> shown_;
  std::uint64_t serial_;
};

/// What a system wants done. It is applied after the last system has run, in the order of the
/// calls. A bad command, an unknown preset or a write to a derived slot fails the tick.
class Batch {
 public:
  virtual void command(const Command& command) = 0;
  virtual void switch_preset(const std::string& name) = 0;

  template <class T>
  void set(Slot<T> slot, const std::type_identity_t<T>& value) {
    write(slot.index_, std::as_bytes(std::span(&value, 1)));
  }

 protected:
  ~Batch() = default;

 private:
  virtual void write(std::size_t index, std::span<const std::byte> value) = 0;
};

/// Runs once in each tick. Failing, throwing or calling the timeline fails that tick.
using System = std::function<Result<>(const View&, Batch&)>;

}  // namespace rwd
