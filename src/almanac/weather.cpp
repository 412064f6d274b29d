#include "almanac/weather.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::almanac {
namespace {

using namespace std::chrono_literals;
using WeatherRow = std::vector<std::string>;

constexpr double hoursInLeapYear = 366 * 24;
constexpr std::size_t humidityColumn = 8;
constexpr std::size_t visibilityColumn = 24;

/// The files round to 0.1 km, so their 0 is anything under half of that.
constexpr double leastVisibility = 50;

/// An hour's visibility as it is written, in kilometres or in metres.
struct Sighting {
    double hours;
    unsigned month;
    std::optional<double> number;
    bool humid;
    SkyReport sky;
};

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

/// The format's code is 9999. Converters also write other runs of nines, and sevens for "unlimited".
bool standsForMissing(double number) {
    constexpr std::array codes{999.0, 999.9, 9999.0, 9999.9, 99999.0, 999999.0, 777.7, 7777.0, 77777.0};
    return number < 0 || std::ranges::count(codes, number) > 0;
}

/// Each field has its own code for a missing value, which lies past any real one.
SkyReport skyReportOf(const WeatherRow& row) {
    const auto upTo = [&](std::size_t column, double most) {
        const std::optional<double> number = column < row.size() ? parseNumber(row[column]) : std::nullopt;
        return number >= 0 && number <= most ? number : std::nullopt;
    };
    const auto daylightIn = [&](std::size_t first, double most) {
        const std::optional<double> direct = upTo(first, most);
        const std::optional<double> diffuse = upTo(first + 1, most);
        return direct && diffuse ? std::optional(Daylight{*direct, *diffuse}) : std::nullopt;
    };
    const auto tenthsIn = [&](std::size_t column) {
        return upTo(column, 10) ? std::optional(*upTo(column, 10) / 10) : std::nullopt;
    };
    SkyReport sky{daylightIn(17, 2e5), daylightIn(14, 2000), tenthsIn(22), tenthsIn(23), upTo(25, 2e4)};
    if (const std::optional<double> dewPoint = parseNumber(row[7]); dewPoint > -70 && dewPoint < 70)
        sky.dewPoint = *dewPoint;
    // Some files have 0 for all their lux, or hundreds of lux.
    if (sky.lux && sky.watts && sky.watts->diffuse > 0 && sky.lux->diffuse < 20 * sky.watts->diffuse) sky.lux.reset();
    return sky;
}

Sighting sightingOf(const WeatherRow& row) {
    if (row.size() <= visibilityColumn) reject("it has {} fields, so it lacks the 25th, visibility", row.size());
    const Date date = 2000y / static_cast<int>(numberIn(row, 1, "month", {1, 12})) /
                      static_cast<int>(numberIn(row, 2, "day", {1, 31}));
    if (!date.ok()) reject("the calendar has no such day");
    // An hour is numbered by its end, and only a file with several rows an hour has minutes but 0 and 60.
    const double minute = numberIn(row, 4, "minute", {0, 60});
    const double hours =
        hoursOf(date.month(), date.day()) + numberIn(row, 3, "hour", {1, 24}) + (minute == 0 ? 0 : (minute / 60) - 1);
    const double number =
        row[visibilityColumn].empty() ? -1 : numberIn(row, visibilityColumn, "visibility", {-1e6, 1e6});
    const double humidity = parseNumber(row[humidityColumn]).value_or(0);
    return {std::fmod(hours, hoursInLeapYear), static_cast<unsigned>(date.month()),
            standsForMissing(number) ? std::nullopt : std::optional(number), humidity >= 95 && humidity <= 110,
            skyReportOf(row)};
}

/// The format says kilometres, but many files hold metres. Each month of a typical year has its own source, and the
/// units tell themselves apart: hardly any view is over 200 km or under 50 m.
std::vector<std::optional<double>> inMetres(const std::vector<Sighting>& sightings) {
    constexpr double mostKilometres = 200;
    std::map<unsigned, int> votesForMetres;
    for (const Sighting& each : sightings) {
        if (each.number > mostKilometres) ++votesForMetres[each.month];
        if (each.number > 0 && each.number < leastVisibility) --votesForMetres[each.month];
    }
    std::vector<std::optional<double>> distances;
    for (const Sighting& each : sightings) {
        const bool metres = votesForMetres[each.month] > 0;
        const bool believable =
            metres ? each.number >= leastVisibility : each.number > 0 && each.number <= mostKilometres;
        distances.push_back(believable ? std::optional(*each.number * (metres ? 1 : 1000)) : std::nullopt);
    }
    return distances;
}

void addSightings(Weather& weather, const std::vector<Sighting>& sightings) {
    constexpr double fogVisibility = 1000;
    std::vector<std::optional<double>> distances = inMetres(sightings);
    // 0 is mostly written for a missing value. It is thick fog only in saturated air, next to an hour of fog.
    const auto spreadFog = [&](std::size_t from, std::size_t to) {
        const Sighting& doubtful = sightings[to];
        if (!distances[to] && doubtful.number && *doubtful.number < leastVisibility && doubtful.humid &&
            distances[from].value_or(infinity) <= fogVisibility)
            distances[to] = leastVisibility;
    };
    for (std::size_t i = 1; i < sightings.size(); ++i) spreadFog(i - 1, i);
    for (std::size_t i = sightings.size() - 1; i > 0; --i) spreadFog(i, i - 1);
    const double interval =
        sightings.size() > 1 ? glm::min(glm::mod(sightings[1].hours - sightings[0].hours, 24.0), 1.0) : 1;
    for (const Sighting& each : sightings)
        weather.skies.emplace(glm::mod(each.hours - (interval / 2), hoursInLeapYear), each.sky);
    for (std::size_t i = 0; i < sightings.size(); ++i) {
        if (distances[i]) {
            weather.distances.emplace(sightings[i].hours, glm::max(*distances[i], leastVisibility));
        } else {
            weather.blanks.insert(sightings[i].hours);
        }
    }
}

/// Spreadsheets of many countries save semicolons or tabs between the fields, and then commas in numbers.
WeatherRow fieldsOf(std::string line, char separator) {
    std::erase(line, '"');
    WeatherRow row = split(line, separator);
    for (std::string& field : row) {
        field = std::string(trimmed(field));
        if (field.find_first_not_of("+-0123456789,") == std::string::npos) std::ranges::replace(field, ',', '.');
    }
    return row;
}

char separatorOf(const std::string& text) {
    const std::size_t first = text.find_first_of(",;\t", text.find_first_not_of(" \t\r\n"));
    return first == std::string::npos ? ',' : text[first];
}

}  // namespace

std::optional<Daylight> SkyReport::daylight(double sunHeight) const {
    return lux || !watts ? lux : luxOf(*watts, sunHeight, dewPoint);
}

std::optional<SkyReport> Weather::skyAt(Instant instant) const {
    const auto [date, seconds] = Zone::named(station.zone).wallTimeOf(instant);
    double at = hoursOf(date.month(), date.day()) + (seconds / hour);
    // Most files lack 29 February.
    if (date.month() == std::chrono::February && date.day() == 29d &&
        skies.lower_bound(at - 1) == skies.lower_bound(at + 1))
        at -= 24;
    const auto next = skies.upper_bound(at);
    const auto& [end, later] = next == skies.end() ? *skies.begin() : *next;
    const auto& [start, earlier] = *std::prev(next == skies.begin() ? skies.end() : next);
    const double since = glm::mod(at - start, hoursInLeapYear);
    const double until = glm::mod(end - at, hoursInLeapYear);
    if (glm::min(since, until) > 0.5) return std::nullopt;
    SkyReport sky = since <= until ? earlier : later;
    for (const auto light : {&SkyReport::lux, &SkyReport::watts}) {
        if (since + until > 1.001 || !(earlier.*light) || !(later.*light)) continue;
        const double share = since / (since + until + 1e-12);
        sky.*light = Daylight{glm::mix((earlier.*light)->direct, (later.*light)->direct, share),
                              glm::mix((earlier.*light)->diffuse, (later.*light)->diffuse, share)};
    }
    return sky;
}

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
    const auto blank = blanks.upper_bound(start);
    const bool skipsBlank = !blanks.empty() && glm::mod((blank == blanks.end() ? *blanks.begin() : *blank) - start,
                                                        hoursInLeapYear) < since + until;
    if (skipsBlank || since + until > longestGap) {
        if (glm::min(since, until) > 0.5) return std::nullopt;
        return since <= until ? earlier : later;
    }
    return earlier * std::pow(later / earlier, since / glm::max(since + until, 1e-9));
}

Weather loadWeather(const std::filesystem::path& file) {
    std::string text = readFile(file, limits::sceneFileBytes);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    std::optional<Weather> weather;
    int number = 0;
    std::vector<Sighting> sightings;
    const char separator = separatorOf(text);
    for (const std::string& line : split(text, '\n')) {
        const WeatherRow row = fieldsOf(line, separator);
        located({.file = file, .line = ++number}, [&] {
            if (std::ranges::all_of(row, &std::string::empty)) return;
            if (weather && parseNumber(row[0])) sightings.push_back(sightingOf(row));
            // Excel may name its separator on a line of its own.
            if (weather || row[0] == "sep=") return;
            if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
                reject("the file is UTF-16; save it as UTF-8");
            if (lowercase(row[0]) != "location") reject("an EPW file starts with LOCATION");
            weather = Weather{stationOf(row)};
        });
    }
    if (sightings.empty()) throw Failure({.message = "it has no hours of weather", .file = file});
    addSightings(*weather, sightings);
    return *weather;
}

}  // namespace airlight::almanac
