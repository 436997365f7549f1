#pragma once

#include "base/hash.h"
#include "rwd/context.h"

namespace rwd {

/// What a View points to. Changing `serial` expires every view of it.
struct View::Shown {
  const ContextPlan* plan = nullptr;
  std::uint64_t serial = 0;
  Tick tick = 0;
  std::span<const Pose> bodies{};
  const std::byte* context = nullptr;
  std::span<const Message> messages{};
  const std::vector<std::size_t>* readable = nullptr;  ///< Null for all slots.
};

/// A checked layout, and where each slot lies in a context's bytes. The stored slots come first, so
/// the projection that history keeps is simply the start of those bytes.
class ContextPlan {
 public:
  /// Hands out views, one at a time.
  class Lens {
   public:
    Lens() = default;
    Lens(Lens&&) = default;
    ~Lens() { expire(); }

    /// Expires the last view.
    View show(const ContextPlan& plan, Tick tick, std::span<const Pose> bodies, Bytes context,
              std::span<const Message> messages = {},
              const std::vector<std::size_t>* readable = nullptr);
    void expire();

   private:
    std::shared_ptr<View::Shown> shown_ = std::make_shared<View::Shown>();
  };

  [[nodiscard]] static Result<ContextPlan> make(ContextLayout layout);

  [[nodiscard]] const ContextLayout& layout() const { return layout_; }
  [[nodiscard]] const Buffer& defaults() const { return defaults_; }
  [[nodiscard]] Bytes projection_of(Bytes context) const { return context.first(stored_size_); }

  /// The defaults with a projection over them. The derived slots are still to be rebuilt.
  void restore(Bytes projection, Buffer& context) const;

  /// Passes on whatever a `derive` throws.
  void derive(Tick tick, std::span<const Pose> bodies, Buffer& context);

  /// Fails on a derived slot, or one of another layout.
  Result<> write(Buffer& context, std::size_t index, Bytes value) const;

  /// Where the slot lies, if this layout has such a slot.
  [[nodiscard]] std::optional<std::size_t> offset_of(std::size_t index, std::size_t size) const;
  [[nodiscard]] const std::string& name_of(std::size_t index) const {
    return layout_.slots_[index].name;
  }

 private:
  explicit ContextPlan(ContextLayout layout) : layout_(std::move(layout)) {}

  Result<> resolve_dependencies();
  Result<> order_derived();
  void place_slots();

  ContextLayout layout_;
  std::vector<std::vector<std::size_t>> dependencies_;
  std::vector<std::size_t> derived_order_;
  std::vector<std::size_t> offsets_;
  std::size_t stored_size_ = 0;
  Buffer defaults_;
  Lens lens_;
};

}  // namespace rwd
