#pragma once

#include "check/view/view.h"

namespace rwd {

/// The page for runs that cannot be drawn, since one is a log: a table and a plot of their
/// differences. With nothing to compare `path` against, it has only the summary.
Report write_log_view(const std::string& path, const std::string& output,
                      const ViewOptions& options);

/// The keys of a verdict that say what `diff` found.
[[nodiscard]] Facts diff_facts(const DiffReport& diff);

}  // namespace rwd
