#include "verify/diff/diff.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

Option bodies(std::string name, std::vector<std::string>& patterns, const std::string& help) {
  const auto take = [&patterns](const std::string& text) -> Result<> {
    for (const std::string_view pattern : split_list(text)) {
      if (pattern.empty()) return fail(Reason::Usage, "the list has an empty entry");
      patterns.emplace_back(pattern);
    }
    return {};
  };
  return {std::move(name), "BODY,...", help + ": ids, or names in which * is any text", take};
}

class DiffCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"diff",
            "Find the first tick, body and field where two runs differ",
            "rewind-cli diff before.rwd after.rwd",
            {required(input_file(
                 "A", a_, "A recording, a snapshot, or a chain in text: `tick digest` a line")),
             required(input_file("B", b_, "Another")),
             flag("--common", options_.common, "Pass even if one side ends earlier"),
             flag("--strict", options_.strict, "Fail on a difference in hidden state too"),
             bodies("--only", options_.filter.only, "Compare only these bodies"),
             bodies("--ignore", options_.filter.ignore, "Compare all bodies but these")}};
  }

  Report run(const Progress& progress) override {
    options_.progress = progress;
    return diff(a_, b_, options_);
  }

 private:
  std::string a_;
  std::string b_;
  DiffOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_diff() { return std::make_unique<DiffCommand>(); }

}  // namespace rwd::cli
