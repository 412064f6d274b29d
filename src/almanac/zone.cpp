#include "almanac/zone.h"

#include <cctz/time_zone.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>

#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::almanac {
namespace {

/// Only these names reach cctz, which would open any path.
const std::vector<std::string>& zoneNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> found;
        for (const std::string& line : split(readInstalled("zoneinfo/tzdata.zi", "tzdata"), '\n')) {
            if (line.starts_with("Z ") || line.starts_with("L "))
                found.push_back(split(line, ' ').at(line[0] == 'Z' ? 1 : 2));
        }
        return found;
    }();
    return names;
}

std::string remedyForZone(std::string_view typed) {
    std::string ending = "/" + lowercase(typed);
    std::ranges::replace(ending, ' ', '_');
    const std::vector<std::string_view> names(zoneNames().begin(), zoneNames().end());
    const auto city =
        std::ranges::find_if(names, [&](std::string_view name) { return lowercase(name).ends_with(ending); });
    const std::string near = suggest(city == names.end() ? typed : *city, names);
    return near.starts_with("Did") ? near : "Give an IANA name such as Europe/Oslo, or an offset such as +01:00";
}

std::string offsetText(long seconds) {
    const long size = std::abs(seconds);
    const std::string text = fmt::format("{}{:02}:{:02}", seconds < 0 ? '-' : '+', size / 3600, size / 60 % 60);
    return size % 60 == 0 ? text : fmt::format("{}:{:02}", text, size % 60);
}

double secondsSince1970(WallTime time) {
    return (daysBetween(std::chrono::sys_days(), time.date) * day) + time.seconds;
}

Instant instantFrom(cctz::time_point<cctz::seconds> point) {
    return static_cast<double>(point.time_since_epoch().count());
}

}  // namespace

struct Zone::Rules {
    cctz::time_zone zone;

    long offsetAt(Instant instant) const {
        return zone.lookup(cctz::time_point<cctz::seconds>(cctz::seconds(std::lround(std::floor(instant))))).offset;
    }
    cctz::time_zone::civil_lookup lookup(WallTime time) const {
        return zone.lookup(cctz::civil_second(1970, 1, 1) + std::lround(std::floor(secondsSince1970(time))));
    }
};

std::span<const std::string_view> monthNames() {
    static constexpr std::array<std::string_view, 12> names{"January",   "February", "March",    "April",
                                                            "May",       "June",     "July",     "August",
                                                            "September", "October",  "November", "December"};
    return names;
}

std::string isoText(Date date) {
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

std::string longText(Date date) {
    return fmt::format("{} {} {}", static_cast<unsigned>(date.day()),
                       monthNames()[static_cast<unsigned>(date.month()) - 1], static_cast<int>(date.year()));
}

std::string clockText(double secondsOfDay) {
    const long minutes = std::lround(secondsOfDay / 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

std::optional<int> parseOffset(std::string_view text) {
    static const std::regex form(R"(z|utc|gmt|(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?(?::([0-5]\d))?)");
    const std::string lower = lowercase(text.substr(0, 20));
    std::smatch match;
    if (!std::regex_match(lower, match, form)) return std::nullopt;
    const auto part = [&](int index) { return match[index].matched ? std::stoi(match[index]) : 0; };
    if (part(2) > 15) reject("no zone is {} hours from UTC", part(2));
    return (match[1] == "-" ? -1 : 1) * ((3600 * part(2)) + (60 * part(3)) + part(4));
}

Zone Zone::atOffset(int secondsEast) {
    Zone made;
    made.name_ = "UTC" + (secondsEast == 0 ? "" : offsetText(secondsEast));
    made.rules_ = std::make_shared<Rules>(cctz::fixed_time_zone(cctz::seconds(secondsEast)));
    return made;
}

Zone Zone::named(std::string_view text) {
    if (const std::optional<int> offset = parseOffset(text)) return atOffset(*offset);
    const auto known = std::ranges::find(zoneNames(), lowercase(text), lowercase);
    Rules rules;
    if (known == zoneNames().end() || !cctz::load_time_zone(*known, &rules.zone))
        throw Failure({.message = fmt::format("unknown time zone \"{}\"", text), .remedy = remedyForZone(text)});
    Zone made;
    made.name_ = *known;
    made.rules_ = std::make_shared<Rules>(rules);
    return made;
}

Instant Zone::nearestInstant(WallTime time) const {
    const cctz::time_zone::civil_lookup found = rules_->lookup(time);
    return found.kind == cctz::time_zone::civil_lookup::SKIPPED ? instantFrom(found.trans)
                                                                : instantFrom(found.pre) + glm::fract(time.seconds);
}

Instant Zone::instantOf(WallTime time) const {
    const cctz::time_zone::civil_lookup found = rules_->lookup(time);
    if (found.kind == cctz::time_zone::civil_lookup::UNIQUE) return nearestInstant(time);
    const std::string typed = fmt::format("{}T{}", isoText(time.date), clockText(time.seconds));
    const Instant change = instantFrom(found.trans);
    throw Failure(
        {.message = fmt::format(fmt::runtime(found.kind == cctz::time_zone::civil_lookup::SKIPPED
                                                 ? "{} does not exist in {}, as the clocks skip forward over it"
                                                 : "{} occurs twice in {}, as the clocks go back and repeat it"),
                                typed, name_),
         .remedy = fmt::format("Choose an offset: {0}{1} or {0}{2}", typed, offsetText(rules_->offsetAt(change - 1)),
                               offsetText(rules_->offsetAt(change)))});
}

WallTime Zone::wallTimeOf(Instant instant) const {
    const double local = instant + static_cast<double>(rules_->offsetAt(instant));
    const double days = std::floor(local / day);
    return {Date(std::chrono::sys_days()) + static_cast<int>(days), local - (days * day)};
}

std::string Zone::format(Instant instant, int decimals) const {
    const double steps = std::pow(10, decimals);
    const double rounded = std::round(instant * steps) / steps;
    const auto [date, seconds] = wallTimeOf(rounded);
    const double minutes = std::floor(seconds / 60);
    return fmt::format("{}T{}:{:0{}.{}f}{}", isoText(date), clockText(60 * minutes), seconds - (60 * minutes),
                       decimals == 0 ? 2 : 3 + decimals, decimals, offsetText(rules_->offsetAt(rounded)));
}

}  // namespace airlight::almanac
