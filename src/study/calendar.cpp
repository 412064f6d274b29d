#include "study/calendar.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/limits.h"
#include "scene/daylight.h"

namespace airlight::study {
namespace {

using namespace almanac;

Locality localityOf(const Scene& scene) {
    if (!scene.place || !isLocated(*scene.place)) {
        throw Failure(
            {.message = "a study needs a place", .remedy = "Give the scene a [place], or add --set place.city=Oslo"});
    }
    return Locality(*scene.place);
}

/// Both ends are the text itself unless it is a range.
std::pair<std::string, std::string> endsOf(const std::string& text) {
    const std::size_t dots = text.find("..");
    return dots == std::string::npos ? std::pair(text, text) : std::pair(text.substr(0, dots), text.substr(dots + 2));
}

Date dateFrom(const std::string& text, int year) {
    const TypedTime typed = parseTime(text, year);
    if (!typed.date || typed.namesTime) reject("\"{}\" is not a date alone, such as 2026-03-21", text);
    return *typed.date;
}

void checkTime(const std::string& text) {
    const TypedTime typed = parseTime(text);
    if (typed.date) reject("\"{}\" is not a time alone, such as 08:30 or sunset-1h", text);
    if (typed.zone) reject("\"{}\" has an offset, but a study keeps local time. Write a range as 09:00..15:00", text);
}

std::vector<std::string> usualDates(const Scene& scene, Date own, bool forSheet) {
    if (hasTime(scene)) return {isoText(own)};
    if (forSheet) return {"21 March", "21 June", "21 December"};
    return {"21 March"};
}

}  // namespace

Calendar::Calendar(const Scene& scene, const StudyOptions& options, bool forSheet)
    : locality(localityOf(scene)),
      step(60 * options.step.value_or(forSheet ? 60 : 10)),
      times_(options.times),
      north_(northOf(scene)) {
    if (!(step >= 60 && step <= day)) reject("the step is {} minutes, and not from 1 to 1440", step / 60);
    if (options.every.value_or(1) < 1) reject("the days between those of a range cannot be under 1");
    const Date own = locality.dateOf(hasTime(scene) ? locality.instantOf(scene.place->time) : now());
    std::vector<std::string> dates = options.dates;
    if (dates.empty()) dates = usualDates(scene, own, forSheet);
    for (const std::string& text : dates) {
        const Date last = dateFrom(endsOf(text).second, static_cast<int>(own.year()));
        const Date first = dateFrom(endsOf(text).first, static_cast<int>(last.year()));
        const int count = daysBetween(first, last) + 1;
        if (count < 1) reject("the range \"{}\" ends before it starts", text);
        const int every = std::min(options.every.value_or(count > 14 ? 7 : 1), count);
        for (int passed = 0; passed < count; passed += every) {
            const int standsFor = std::min(every, count - passed);
            days.push_back({first + (passed + (forSheet ? 0 : standsFor / 2)), standsFor});
            limits::require(days.size(), limits::studiedDays, "days in a study");
        }
        dateTexts_.push_back(count == 1 ? longText(first) : longText(first) + " to " + longText(last));
    }
    if (times_.empty() && forSheet) times_ = {"09:00", "12:00", "15:00"};
    for (const std::string& text : times_) {
        checkTime(endsOf(text).first);
        checkTime(endsOf(text).second);
        if (!forSheet && endsOf(text).first == text)
            reject("sun hours take ranges of times, such as 09:00..15:00, and not \"{}\"", text);
    }
}

std::vector<std::optional<Instant>> Calendar::instantsOn(Date date) const {
    std::vector<std::optional<Instant>> instants;
    const auto instantOf = [&](const std::string& text) -> std::optional<Instant> {
        const Result<Instant> found = capture([&] { return locality.instantOf(text, date); });
        return found || parseTime(text).clock ? std::optional(unwrap(found)) : std::nullopt;
    };
    for (const std::string& text : times_) {
        const std::optional<Instant> first = instantOf(endsOf(text).first);
        const std::optional<Instant> last = instantOf(endsOf(text).second);
        if (first && last && *last < *first) reject("the range \"{}\" ends before it starts", text);
        instants.push_back(first);
        for (int turn = 1; first && last && *first + (turn * step) <= *last + 1; ++turn)
            instants.emplace_back(*first + (turn * step));
    }
    return instants;
}

std::vector<std::pair<Instant, Instant>> Calendar::spansOn(Date date) const {
    const auto [rise, set] = SolarDay(locality.observer, locality.zone, date).daylight();
    std::vector<std::pair<Instant, Instant>> asked;
    for (const std::string& text : times_) {
        asked.emplace_back(locality.instantOf(endsOf(text).first, date), locality.instantOf(endsOf(text).second, date));
        if (asked.back().second < asked.back().first)
            reject("on {}, the range \"{}\" ends before it starts", longText(date), text);
    }
    if (asked.empty()) asked.emplace_back(rise, set);
    std::ranges::sort(asked);
    std::vector<std::pair<Instant, Instant>> spans;
    for (const auto& [from, until] : asked) {
        const Instant start = glm::max(from, spans.empty() ? rise : spans.back().second);
        if (start < glm::min(until, set)) spans.emplace_back(start, glm::min(until, set));
    }
    return spans;
}

Vec3 Calendar::toSun(Instant instant) const {
    constexpr double grazing = 0.02;
    const SkyPosition sun = sunAt(locality.observer, instant);
    return directionOf({sun.azimuth + north_, glm::max(sun.elevation, grazing)});
}

std::string Calendar::placeText() const {
    const Observer& at = locality.observer;
    const double longitude = std::remainder(at.longitude, 360);
    return fmt::format("{:.3f}\u00b0{}  {:.3f}\u00b0{},  {}", std::abs(at.latitude), at.latitude < 0 ? 'S' : 'N',
                       std::abs(longitude), longitude < 0 ? 'W' : 'E', locality.zone.name());
}

std::string Calendar::datesText() const {
    return dateTexts_.size() > 3 ? fmt::format("{} and {} more", dateTexts_.front(), dateTexts_.size() - 1)
                                 : fmt::format("{}", fmt::join(dateTexts_, ", "));
}

}  // namespace airlight::study
