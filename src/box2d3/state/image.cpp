#include "box2d3/state/image.h"

#include "base/fail.h"

namespace rwd::box2d3 {
namespace {

std::size_t most_owners(const Image& image, Kind kind) {
  if (const std::optional<Kind> owners = owners_of(kind)) return image.count({*owners});
  switch (kind) {
    case RWD3_FREE_SLOTS:
      return RWD3_POOL_COUNT;
    case RWD3_COLOR_BODIES:
      return color_count - 1;  // The last takes what fits no other, and needs no bits.
    case RWD3_COLOR_JOINT_SIMS:
    case RWD3_COLOR_CONTACT_SIMS:
      return color_count;
    case RWD3_NODES:
      return tree_count;
    case RWD3_SENSOR_END_EVENTS:
    case RWD3_CONTACT_END_EVENTS:
      return 2;
    default:
      return 1;
  }
}

}  // namespace

Result<Image> Image::of(const State& state) {
  Image image;
  std::span shares = state.shares;
  bool fits = true;
  for_each_kind([&](Kind kind, auto member) {
    std::span rows = state.rows.*member;
    for (; fits && !shares.empty() && shares[0].kind == kind; shares = shares.subspan(1)) {
      const Share share = shares[0];
      fits = share.owner >= image.owner_count(kind) && share.owner < most_owners(image, kind) &&
             share.count > 0 && share.count <= rows.size();
      if (!fits) return;
      const Bytes own =
          std::as_bytes(std::exchange(rows, rows.subspan(share.count)).first(share.count));
      Buffer& held = image.buffer({kind, share.owner});
      held.assign(own.begin(), own.end());
      for (std::size_t at = 0; at < held.size(); at += type_of(kind).size)
        type_of(kind).tidy(&held[at]);
    }
    fits = fits && rows.empty();
  });
  if (fits && shares.empty()) return image;
  return fail(Reason::Damaged, "the state's rows do not fit their owners");
}

State Image::to_state() const {
  State state;
  for_each_kind([&]<class T>(Kind kind, std::vector<T> Rows::* member) {
    for (std::uint32_t owner = 0; owner < owner_count(kind); ++owner) {
      const auto own = static_cast<std::uint32_t>(count({kind, owner}));
      if (own > 0) state.shares.push_back({kind, owner, own});
      for (std::size_t i = 0; i < own; ++i)
        (state.rows.*member).push_back(row<T>({kind, owner}, i));
    }
  });
  return state;
}

Image Image::converted(const Layouts& layouts) const {
  Image copy(layouts);
  for_each_place([&](Place place) {
    const std::size_t size = copy.row_size(place.kind);
    Buffer& to = copy.buffer(place);
    to.resize(count(place) * size);
    for (std::size_t i = 0; i * size < to.size(); ++i) {
      AnyRow row;
      read(place.kind, held(place, i), row.data());
      if (const RowLayout* layout = layouts[place.kind]) {
        layout->write(row.data(), &to[i * size]);
      } else {
        std::memcpy(&to[i * size], row.data(), size);
      }
    }
  });
  return copy;
}

void Image::read(Kind kind, const std::byte* held, std::byte* row) const {
  const RowType& type = type_of(kind);
  if (const RowLayout* layout = layouts_[kind]) {
    layout->read(held, row);
  } else {
    std::memcpy(row, held, type.size);
  }
  type.tidy(row);
}

bool Image::are_alike(Kind kind, const std::byte* held_a, const std::byte* held_b,
                      void (*RowType::*clear)(std::byte*)) const {
  AnyRow a;
  AnyRow b;
  read(kind, held_a, a.data());
  read(kind, held_b, b.data());
  for (AnyRow* row : {&a, &b}) (type_of(kind).*clear)(row->data());
  return std::memcmp(a.data(), b.data(), type_of(kind).size) == 0;
}

}  // namespace rwd::box2d3
