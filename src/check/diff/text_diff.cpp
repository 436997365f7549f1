#include "check/diff/text_diff.h"

#include "base/text.h"
#include "check/diff/agreement.h"
#include "log/constancy.h"
#include "log/forms/labels.h"
#include "log/forms/logged_value.h"

namespace rwd {
namespace {

constexpr std::size_t shown_bytes = 160;

std::size_t indent_of(std::string_view line) { return line.find_first_not_of(blanks); }

std::optional<Tick> tick_in(std::string_view line) {
  Cells unused;
  return add_labelled_cells(line, unused).tick;
}

std::string shown_line(std::string_view side, std::int64_t number, std::string_view text) {
  return fmt::format("\n  {:1} {:>6}  {}", side, number, excerpt(text, shown_bytes));
}

/// What the equal lines so far say of the place where the next one stands.
class Surroundings {
 public:
  void pass(std::int64_t number, std::string_view line) {
    if (trimmed(line).empty()) return;
    while (!headings_.empty() && indent_of(headings_.back().text) >= indent_of(line))
      headings_.pop_back();
    headings_.push_back({number, std::string(line.substr(0, indent_of(line) + shown_bytes + 1))});
    const std::optional<Tick> labelled = tick_in(line);
    if (labelled && labelled != tick) {
      end_tick();
      tick = labelled;
    }
    const std::string held =
        labelled ? replace_all(line, std::to_string(*labelled), "") : std::string(line);
    tick_hash_ = hash(std::as_bytes(std::span(held)), tick_hash_);
  }

  /// The less indented lines above, which usually name the object.
  [[nodiscard]] std::string headings_of(std::string_view line) const {
    std::string text;
    for (const Heading& heading : headings_)
      if (indent_of(heading.text) < indent_of(line))
        text += shown_line("", heading.number, heading.text);
    return text;
  }

  /// After the last line: whether there were several ticks, which differed only in their numbers.
  [[nodiscard]] bool has_only_equal_ticks() {
    end_tick();
    return ticks_.is_constant();
  }

  std::optional<Tick> tick;

 private:
  struct Heading {
    std::int64_t number;
    std::string text;
  };

  void end_tick() {
    const std::uint64_t ended = std::exchange(tick_hash_, 0);
    if (tick) ticks_.add(ended);
  }

  std::vector<Heading> headings_;
  std::uint64_t tick_hash_ = 0;
  Constancy ticks_;
};

class TextComparison {
 public:
  TextComparison(TextLines& a, TextLines& b, const DiffOptions& options)
      : a_(a), b_(b), options_(options), names_(options.names_of(a.path(), b.path())) {}

  DiffReport run() {
    DiffReport report;
    if (const Result<> compared = compare(); !compared) report.failure = compared.error();
    report.focus.tick = failed_tick_;
    report.facts = {{"compared", compared_}, {"form", "text"}};
    if (!report.failure) report.facts.emplace_back("chain", hex_text(chain_));
    return report;
  }

 private:
  Result<> compare() {
    for (std::int64_t number = 1;; ++number) {
      RWD_TRY(options_.progress(number, 0));
      RWD_LET(a, a_.next());
      RWD_LET(b, b_.next());
      if (!a && !b) return check_evidence();
      if (!a || !b) {
        if (trimmed(a ? *a : *b).empty()) continue;
        return options_.common ? check_evidence() : ends_early(number, a ? 1 : 0);
      }
      ++compared_;
      if (holds_non_finite(*a) || holds_non_finite(*b))
        return fail_at(Reason::NonFinite, number, *a, *b);
      if (*a != *b) return fail_at(Reason::Diverged, number, *a, *b);
      surroundings_.pass(number, *a);
      has_content_ |= !consists_of(*a, " \t[]{}") && !a->empty();
      chain_ = hash(std::as_bytes(std::span(*a)), chain_);
    }
  }

  Result<> check_evidence() {
    if (!has_content_)
      return fail(Reason::BadInput, "{} and {} hold nothing to compare.", names_[0], names_[1]);
    return surroundings_.has_only_equal_ticks() ? no_evidence(names_) : Result<>();
  }

  [[nodiscard]] Error ends_early(std::int64_t number, std::size_t side) const {
    return with_facts(
        fail(Reason::Length, "{} ends before line {} of {}. They agree up to there{}.",
             names_.at(side), number, names_.at(1 - side), options_.offer_of_common()),
        {{"line", number}});
  }

  [[nodiscard]] Error fail_at(Reason reason, std::int64_t number, std::string_view a,
                              std::string_view b) {
    const std::optional<Tick> own_tick = tick_in(a);
    const std::optional<Tick> tick = failed_tick_ = own_tick ? own_tick : surroundings_.tick;
    Error error =
        fail(reason, "{} (a) and {} (b) {} line {}{}.", names_[0], names_[1],
             reason == Reason::Diverged ? "first differ in" : "have an infinity or a NaN in",
             number, tick ? fmt::format(", at tick {}", *tick) : "");
    // In a long line, what differs may be far from the start.
    auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const std::size_t start = same < shown_bytes - 20 || a == b ? 0 : same - shown_bytes / 2;
    error.message += surroundings_.headings_of(a) + shown_line("a", number, a.substr(start)) +
                     shown_line("b", number, b.substr(start));
    if (start > 0)
      error.message += fmt::format("\nThe first {} bytes of the line are not shown.", start);
    error.message +=
        "\nThey were compared as text, since they are not both in a known form. To compare only "
        "some values, or to use the other options for logs, say where they are with --pattern.";
    if (tick) error.facts.emplace_back("tick", *tick);
    error.facts.emplace_back("line", number);
    return error;
  }

  TextLines& a_;
  TextLines& b_;
  const DiffOptions& options_;
  std::array<std::string, 2> names_;
  Surroundings surroundings_;
  std::optional<Tick> failed_tick_;
  std::int64_t compared_ = 0;
  std::uint64_t chain_ = 0;
  bool has_content_ = false;
};

}  // namespace

DiffReport diff_text(TextLines& a, TextLines& b, const DiffOptions& options) {
  return TextComparison(a, b, options).run();
}

}  // namespace rwd
