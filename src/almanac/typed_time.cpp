#include "almanac/typed_time.h"

#include <algorithm>
#include <regex>

#include "core/limits.h"
#include "core/text.h"

namespace airlight::almanac {
namespace {

struct Event {
    std::string_view name;
    double elevation;
    Half half;
};

constexpr std::array events{Event{"sunrise", risingElevation, Half::Morning},
                            Event{"sunset", risingElevation, Half::Evening},
                            Event{"dawn", -6, Half::Morning},
                            Event{"dusk", -6, Half::Evening},
                            Event{"nautical-dawn", -12, Half::Morning},
                            Event{"nautical-dusk", -12, Half::Evening},
                            Event{"astronomical-dawn", -18, Half::Morning},
                            Event{"astronomical-dusk", -18, Half::Evening},
                            Event{"golden-hour", 6, Half::Evening}};

/// Takes the pieces out of a text, one by one.
class Reader {
public:
    explicit Reader(std::string_view text) : whole_(text), rest_(lowercase(text)) {
        limits::require(text.size(), 100, "characters in a time");
        static const std::regex dashes("\u2212|\u2013");
        static const std::regex spaces("\u00a0|\u202f|\t");
        rest_ = std::regex_replace(std::regex_replace(rest_, dashes, "-"), spaces, " ");
    }

    /// Returns the groups of the first match, or none.
    std::vector<std::string> take(const std::regex& form) {
        std::smatch match;
        if (!std::regex_search(rest_, match, form)) return {};
        std::vector<std::string> groups(match.begin(), match.end());
        rest_ = match.prefix().str() + " " + match.suffix().str();
        return groups;
    }

    std::string_view rest() const { return trimmed(rest_); }

    [[noreturn]] void refuse(std::string_view why,
                             std::string remedy = "Write it as 2026-03-21 08:30, or 2026-03-21 sunset-30min") const {
        throw Failure({.message = fmt::format("cannot read \"{}\": {}", whole_, why), .remedy = std::move(remedy)});
    }

private:
    std::string whole_, rest_;
};

Date dateOf(const Reader& reader, int year, int month, int date) {
    const Date made = std::chrono::year(year) / month / date;
    if (!made.ok()) reader.refuse("the calendar has no such day");
    if (year < limits::firstYear || year > limits::lastYear)
        fail(ErrorCode::OverLimit, "the year {} is outside {} to {}", year, limits::firstYear, limits::lastYear);
    return made;
}

std::optional<Date> takeNumericDate(Reader& reader) {
    static const std::regex yearFirst(R"(\b(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:t|\b))");
    static const std::regex packed(R"(\b(\d{4})()(\d\d)(\d\d)(?:t|\b))");
    static const std::regex yearLast(R"(\b(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?:t|\b))");
    for (const std::regex* form : {&yearFirst, &packed}) {
        if (const auto parts = reader.take(*form); !parts.empty())
            return dateOf(reader, std::stoi(parts[1]), std::stoi(parts[3]), std::stoi(parts[4]));
    }
    const std::vector<std::string> parts = reader.take(yearLast);
    if (parts.empty()) return std::nullopt;
    if (parts[4].size() == 2) reader.refuse("it is ambiguous which number is the year");
    const int first = std::stoi(parts[1]);
    const int second = std::stoi(parts[3]);
    const Date date = dateOf(reader, std::stoi(parts[4]), std::min(first, second), std::max(first, second));
    if (first == second || std::max(first, second) > 12) return date;
    const Date other = dateOf(reader, std::stoi(parts[4]), std::max(first, second), std::min(first, second));
    reader.refuse("the date is ambiguous", fmt::format("Write {} for {}, or {} for {}", isoText(date), longText(date),
                                                       isoText(other), longText(other)));
}

std::optional<Date> takeWordedDate(Reader& reader, std::optional<int> year) {
    static const std::string month = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([a-z]*)\\.?";
    static const std::string date = R"((\d\d?)(?:st|nd|rd|th|\.(?!\d))?)";
    static const std::string ending = R"((?:[-, ]+(\d{4})\b)?)";
    static const std::regex dayFirst("(?:^|[ ,])" + date + "[- ]*(?:of )?" + month + ending);
    static const std::regex monthFirst(month + " *" + date + "(?![\\d:])" + ending);
    std::vector<std::string> parts = reader.take(dayFirst);
    if (parts.empty()) {
        parts = reader.take(monthFirst);
        if (parts.empty()) return std::nullopt;
        std::rotate(parts.begin() + 1, parts.begin() + 3, parts.begin() + 4);
    }
    const auto named = std::ranges::find_if(
        monthNames(), [&](std::string_view name) { return lowercase(name).starts_with(parts[2] + parts[3]); });
    if (named == monthNames().end()) reader.refuse(fmt::format("\"{}{}\" is no month", parts[2], parts[3]));
    if (parts[4].empty() && !year) reader.refuse("it has no year");
    return dateOf(reader, parts[4].empty() ? *year : std::stoi(parts[4]),
                  static_cast<int>(named - monthNames().begin()) + 1, std::stoi(parts[1]));
}

void takeEvent(Reader& reader, TypedTime& time) {
    static const std::regex named(
        R"((?:civil[- _])?((?:nautical[- _]|astronomical[- _])?(?:dawn|dusk)|sunrise|sunset|noon|midday|midnight|golden[- _]hour))");
    static const std::regex sign(R"(^ *([+-]))");
    static const std::regex amount(
        R"(^ *(\d+(?:\.\d+)?) *(?:(h)(?:ours?|rs?)?|(m)(?:inutes?|ins?)?|s(?:econds?|ecs?)?)(?![a-z]))");
    const std::vector<std::string> event = reader.take(named);
    if (event.empty()) return;
    time.event = event[1];
    std::ranges::replace_if(time.event, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
    if (time.event == "midnight") time.clock = day;
    time.namesTime = true;
    const std::vector<std::string> direction = reader.take(sign);
    for (int count = 0; !direction.empty(); ++count) {
        const std::vector<std::string> part = reader.take(amount);
        if (part.empty() && count == 0) reader.refuse("its delay needs a unit: h, min or s");
        if (part.empty()) break;
        const double unit = part[2].empty() ? (part[3].empty() ? 1 : 60) : hour;
        time.delay += (direction[1] == "-" ? -unit : unit) * *parseNumber(part[1]);
    }
    if (std::abs(time.delay) > 366 * day) reader.refuse("its delay is over a year");
}

void takeClock(Reader& reader, TypedTime& time) {
    static const std::regex form(R"(^ *(\d\d?)(?:[:.h]?(\d\d)(?::?(\d\d(?:\.\d+)?))?|h)? *(?:([ap])\.?m\.?)?)");
    const std::vector<std::string> parts = reader.take(form);
    if (parts.empty()) return;
    int hours = std::stoi(parts[1]);
    const double minutes = parseNumber(parts[2]).value_or(0);
    const double seconds = parseNumber(parts[3]).value_or(0);
    const bool twelveHours = !parts[4].empty();
    if (minutes > 59 || seconds >= 61 || (twelveHours && (hours > 12 || hours == 0)) ||
        (hours * hour) + minutes + seconds > day)
        reader.refuse("no clock shows that");
    if (twelveHours) hours = (hours % 12) + (parts[4] == "p" ? 12 : 0);
    time.clock = (hours * hour) + (60 * minutes) + seconds;
    time.namesTime = true;
}

}  // namespace

Instant now() { return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count(); }

TypedTime parseTime(std::string_view text, std::optional<int> year) {
    static const std::regex filler(R"(\b(?:on|at)\b|,)");
    Reader reader(text);
    TypedTime time{takeNumericDate(reader)};
    if (!time.date) time.date = takeWordedDate(reader, year);
    while (!reader.take(filler).empty()) {
    }
    takeEvent(reader, time);
    if (!time.namesTime) takeClock(reader, time);
    const std::string_view rest = reader.rest();
    if (time.namesTime && (parseOffset(rest) || rest.find('/') != std::string_view::npos) &&
        !parseNumber(rest.substr(0, 1))) {
        time.zone = Zone::named(rest);
    } else if (!rest.empty()) {
        reader.refuse(fmt::format("\"{}\" is no date, time, offset or IANA zone", rest));
    }
    if (!time.date && !time.namesTime) reader.refuse("it is empty");
    return time;
}

Instant instantOf(const TypedTime& time, const Observer& observer, const Zone& zone) {
    if (time.clock) return time.zone.value_or(zone).instantOf({*time.date, *time.clock}) + time.delay;
    const SolarDay solarDay(observer, time.zone.value_or(zone), *time.date);
    const auto* const event = std::ranges::find(events, time.event, &Event::name);
    if (event == events.end()) return solarDay.noon() + time.delay;
    if (const std::optional<Instant> crossing = solarDay.crossing(event->elevation, event->half))
        return *crossing + time.delay;
    const bool above = sunAt(observer, solarDay.noon()).geometricElevation > event->elevation;
    throw Failure({.message = fmt::format("there is no {} there on {}: the sun stays too {}", time.event,
                                          longText(*time.date), above ? "high" : "low"),
                   .remedy = "Give a clock time"});
}

}  // namespace airlight::almanac
