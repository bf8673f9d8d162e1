#include "json/times.hpp"

#include <fmt/core.h>

#include <cctype>
#include <ctime>

namespace thenar {

namespace chrono = std::chrono;

std::string as_text(Time time) {
  const auto day = floor<chrono::days>(time);
  const chrono::year_month_day date(day);
  const chrono::hh_mm_ss clock(time - day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

std::optional<Time> time_in(const std::string& text) {
  std::tm parts = {};
  const char* rest = strptime(text.c_str(), "%Y-%m-%d", &parts);
  if (rest == nullptr || parts.tm_year < 0) return std::nullopt;
  chrono::milliseconds fraction{};
  if (*rest == 'T' || *rest == 't' || *rest == ' ') {
    if (rest = strptime(rest + 1, "%H:%M:%S", &parts); rest == nullptr) return std::nullopt;
    if (*rest == '.') {
      for (int worth = 100; std::isdigit(static_cast<unsigned char>(*++rest)) != 0; worth /= 10)
        fraction += chrono::milliseconds(worth * (*rest - '0'));
    }
    rest = *rest == 'z' ? rest + 1 : strptime(rest, "%z", &parts);
  }
  const auto date = chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
  if (rest != text.data() + text.size() || !date.ok()) return std::nullopt;
  return chrono::sys_days(date) + chrono::hours(parts.tm_hour) + chrono::minutes(parts.tm_min) +
         chrono::seconds(parts.tm_sec - parts.tm_gmtoff) + fraction;
}

}  // namespace thenar
