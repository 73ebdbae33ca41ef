#include "io/logs/operator_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace harrier {
namespace {

std::string csv_field(std::string_view text) {
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + "\"";
}

}  // namespace

std::string format_operator_report(const Schedule& schedule, bool comma_separated) {
  std::size_t name_width = 49;
  for (const Move* move : schedule.moves()) name_width = std::clamp<std::size_t>(move->name.size(), name_width, 120);
  const auto padded = [&](std::string_view name, const auto&... fields) {
    return fmt::format("{:<{}} ", name, name_width) + fmt::format("{:<7} {:<8} {:<10} {:<10} {:<10} {}\n", fields...);
  };

  std::string text = comma_separated ? "Operator,Weight,Tuning,Count,Time (ms),Time/Op (ms),Pr(accept)\n"
                                     : "\nOperator analysis\n" + padded("Operator", "Weight", "Tuning", "Count",
                                                                        "Time(ms)", "Time/Op", "Pr(accept)");
  for (const Move* move : schedule.moves()) {
    const std::int64_t count = move->accepted + move->rejected;
    const auto uses = static_cast<double>(std::max<std::int64_t>(count, 1));
    const Tuning& tuning = move->proposal->tuning();
    const std::string name = one_line(move->name);
    const std::string size = tuning.exists() ? fmt::format("{:.4g}", tuning.value()) : "";
    const std::string time = fmt::format("{:.0f}", 1000 * move->seconds);
    const std::string time_each = fmt::format("{:.4f}", 1000 * move->seconds / uses);
    const std::string acceptance = fmt::format("{:.4f}", static_cast<double>(move->accepted) / uses);
    text += comma_separated ? fmt::format("{},{},{},{},{},{},{}\n", csv_field(name), move->weight, size, count, time,
                                          time_each, acceptance)
                            : padded(name, move->weight, size, count, time, time_each, acceptance);
  }
  return text;
}

}  // namespace harrier
