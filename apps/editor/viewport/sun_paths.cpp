#include "viewport/sun_paths.h"

#include "qt_text.h"

namespace airlight::editor {
namespace {

using namespace almanac;

int yearOf(const Clock& clock) { return static_cast<int>(clock.wall().date.year()); }

std::vector<gizmo::Angles> pathOn(const Locality& locality, Date date) {
    constexpr int steps = 72;
    const Instant noon = SolarDay(locality.observer, locality.zone, date).noon();
    std::vector<gizmo::Angles> path;
    for (int step = 0; step <= steps; ++step) {
        const Bearing sun = picturedSun(locality.observer, noon + (day * ((1.0 * step / steps) - 0.5)));
        path.push_back({sun.azimuth, sun.elevation});
    }
    return path;
}

}  // namespace

QString textOf(const WallTime& time) { return qt(longText(time.date) + ", " + clockText(time.seconds)); }

void SunPaths::follow(const Clock& clock) {
    const auto& [observer, zone] = clock.locality;
    const std::tuple today{observer.latitude, observer.longitude, zone.name(), clock.wall().date};
    if (std::exchange(day_, today) == today) return;
    const std::chrono::year year = clock.wall().date.year();
    paths_ = {pathOn(clock.locality, year / 6 / 21), pathOn(clock.locality, year / 12 / 21),
              pathOn(clock.locality, clock.wall().date)};
    asked_.reset();
}

std::vector<gizmo::Line> SunPaths::lines(const Clock& clock, const gizmo::View& view) {
    follow(clock);
    std::vector<gizmo::Line> all;
    for (const std::vector<gizmo::Angles>& path : paths_) {
        const bool isToday = &path == &paths_.back();
        std::ranges::copy(gizmo::drawPath(path, isToday ? 2.2 : 1.1,
                                          isToday ? gizmo::Rgba{1, 0.7, 0.2, 1} : gizmo::Rgba{1, 0.9, 0.7, 0.75}, view),
                          std::back_inserter(all));
    }
    return all;
}

QString SunPaths::visitsText(const Clock& clock, gizmo::Angles angles) {
    follow(clock);
    if (std::exchange(asked_, angles) == angles) return answer_;
    const auto [instants, reached] =
        visitsTo(clock.locality.observer, {angles.azimuth, angles.elevation}, yearOf(clock));
    const auto [first, second] = std::minmax(instants[0], instants[1]);
    const Zone& zone = clock.locality.zone;
    return answer_ = reached ? QObject::tr("The sun stands here on\n%1 and %2")
                                   .arg(textOf(zone.wallTimeOf(first)), textOf(zone.wallTimeOf(second)))
                             : QObject::tr("The sun never stands here");
}

Instant nearestVisit(const Clock& clock, gizmo::Angles angles) {
    const Observer& observer = clock.locality.observer;
    return visitsTo(observer, {angles.azimuth, angles.elevation}, yearOf(clock))
        .instants.at(movesNorth(observer, clock.instant) ? 0 : 1);
}

}  // namespace airlight::editor
