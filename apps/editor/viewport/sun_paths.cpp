#include "viewport/sun_paths.h"

#include "qt_text.h"

namespace airlight::editor {
namespace {

std::vector<gizmo::Angles> pathOn(const LocalTime& clock, LocalTime::Date date) {
    std::vector<gizmo::Angles> path;
    for (const Bearing sun : unwrap(clock.sunPath(date))) path.push_back({sun.azimuth, sun.elevation});
    return path;
}

}  // namespace

QString textOf(const LocalTime& time) { return qt(time.longDate() + ", " + time.clock()); }

void SunPaths::follow(const LocalTime& clock) {
    if (day_ && day_->sameDayAndPlace(clock)) return;
    day_ = clock;
    const std::chrono::year year = clock.date().year();
    paths_ = {pathOn(clock, year / 6 / 21), pathOn(clock, year / 12 / 21), pathOn(clock, clock.date())};
    asked_.reset();
}

std::vector<gizmo::Line> SunPaths::lines(const LocalTime& clock, const gizmo::View& view) {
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

QString SunPaths::visitsText(const LocalTime& clock, gizmo::Angles angles) {
    follow(clock);
    if (std::exchange(asked_, angles) == angles) return answer_;
    const SunVisits visits = unwrap(clock.visitsTo({angles.azimuth, angles.elevation}));
    return answer_ =
               visits.reached
                   ? QObject::tr("The sun stands here on\n%1 and %2").arg(textOf(visits.first), textOf(visits.second))
                   : QObject::tr("The sun never stands here");
}

}  // namespace airlight::editor
