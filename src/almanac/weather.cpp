#include "almanac/weather.h"

#include <algorithm>
#include <cmath>

#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace airlight::almanac {
namespace {

using namespace std::chrono_literals;
using WeatherRow = std::vector<std::string>;

constexpr double hoursInLeapYear = 366 * 24;
constexpr std::size_t visibilityColumn = 24;
constexpr double missingKilometres = 9999;

/// The files round to 0.1 km, so their 0 is anything under half of that.
constexpr double leastVisibility = 50;

double hoursOf(std::chrono::month month, std::chrono::day date) {
    return 24.0 * daysBetween(2000y / 1 / 1, 2000y / month / date);
}

double numberIn(const WeatherRow& row, std::size_t column, std::string_view what, Vec2 range) {
    const std::optional<double> number = parseNumber(row[column]);
    if (!number || !(*number >= range.x && *number <= range.y))
        reject("its {} is \"{}\", and not a number from {} to {}", what, row[column].substr(0, 40), range.x, range.y);
    return *number;
}

/// A city's name may hold commas, so the numbers are counted from the end.
City stationOf(WeatherRow row) {
    while (row.back().empty()) row.pop_back();
    if (row.size() < 10) reject("its LOCATION has {} fields, and not 10", row.size());
    const std::size_t first = row.size() - 4;
    return {
        row[1], numberIn(row, first, "latitude", {-90, 90}), numberIn(row, first + 1, "longitude", {-180, 180}),
        numberIn(row, first + 3, "elevation", {-1000, 10000}),
        Zone::atOffset(static_cast<int>(std::lround(hour * numberIn(row, first + 2, "time zone", {-12, 14})))).name()};
}

void addHour(Weather& weather, const WeatherRow& row) {
    if (row.size() <= visibilityColumn) reject("it has {} fields, so it lacks the 25th, visibility", row.size());
    const Date date = 2000y / static_cast<int>(numberIn(row, 1, "month", {1, 12})) /
                      static_cast<int>(numberIn(row, 2, "day", {1, 31}));
    if (!date.ok()) reject("the calendar has no such day");
    // An hour is numbered by its end, and only a file with several rows an hour has minutes but 0 and 60.
    const double minute = numberIn(row, 4, "minute", {0, 60});
    const double hours =
        hoursOf(date.month(), date.day()) + numberIn(row, 3, "hour", {1, 24}) + (minute == 0 ? 0 : (minute / 60) - 1);
    const double kilometres =
        row[visibilityColumn].empty() ? missingKilometres : numberIn(row, visibilityColumn, "visibility", {0, 1e5});
    if (kilometres < missingKilometres)
        weather.distances.emplace(std::fmod(hours, hoursInLeapYear), glm::max(1000 * kilometres, leastVisibility));
}

WeatherRow fieldsOf(std::string line) {
    std::erase(line, '"');
    WeatherRow row = split(line, ',');
    for (std::string& field : row) field = std::string(trimmed(field));
    return row;
}

}  // namespace

std::optional<double> Weather::visibilityAt(Instant instant) const {
    if (distances.empty()) return std::nullopt;
    const auto [date, seconds] = Zone::named(station.zone).wallTimeOf(instant);
    const double at = hoursOf(date.month(), date.day()) + (seconds / hour);
    const auto next = distances.upper_bound(at);
    const auto [end, later] = next == distances.end() ? *distances.begin() : *next;
    const auto [start, earlier] = *std::prev(next == distances.begin() ? distances.end() : next);
    const double since = glm::mod(at - start, hoursInLeapYear);
    const double until = glm::mod(end - at, hoursInLeapYear);
    // Most files lack 29 February, which is bridged like any other short gap.
    constexpr double longestGap = 26;
    if (since > 0 && since + until > longestGap) return std::nullopt;
    return earlier * std::pow(later / earlier, since / glm::max(since + until, 1e-9));
}

Weather loadWeather(const std::filesystem::path& file) {
    std::string text = readFile(file, limits::sceneFileBytes);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    std::optional<Weather> weather;
    int number = 0;
    std::size_t hours = 0;
    for (const std::string& line : split(text, '\n')) {
        const WeatherRow row = fieldsOf(line);
        located({.file = file, .line = ++number}, [&] {
            if (std::ranges::all_of(row, &std::string::empty)) return;
            if (weather && parseNumber(row[0])) {
                addHour(*weather, row);
                ++hours;
            }
            if (weather) return;
            if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
                reject("the file is UTF-16; save it as UTF-8");
            if (lowercase(row[0]) != "location")
                reject("an EPW file starts with LOCATION, and has commas between its fields");
            weather = {stationOf(row), {}};
        });
    }
    if (hours == 0) throw Failure({.message = "it has no hours of weather", .file = file});
    return *weather;
}

}  // namespace airlight::almanac
