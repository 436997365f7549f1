#pragma once

// Which fixture of one state stands for which of another.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/id.h"
#include "schema/state.h"

namespace rwd {

/// A fixture with its rows from the other tables.
struct WholeFixture {
  const FixtureRow* row = nullptr;
  std::span<const VertexRow> vertices{};
  std::span<const ProxyRow> proxies{};
};

struct FixturePair {
  Id body = 0;
  std::size_t index = 0;  ///< Within the body, counting the fixtures of both states.
  std::array<std::optional<WholeFixture>, 2> sides{};
};

/// By body, then by index. Fixtures with an id below `first_new` are paired by id. The rest are
/// paired in their body's order, since one extra fixture anywhere shifts all later ids.
[[nodiscard]] std::vector<FixturePair> pair_fixtures(const State& a, const State& b, Id first_new);

}  // namespace rwd
