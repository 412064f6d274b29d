// The real sun on the gizmo: its paths, and when it stands at a bearing.
#pragma once

#include <airlight/gizmo.h>

#include "document/clock.h"

namespace airlight::editor {

class SunPaths {
public:
    /// The day's, and the two solstices'.
    std::vector<gizmo::Line> lines(const Clock& clock, const gizmo::View& view);

    /// The dates and times at which the sun stands there, or that it never does.
    QString visitsText(const Clock& clock, gizmo::Angles angles);

private:
    void follow(const Clock& clock);

    std::optional<std::tuple<double, double, std::string, almanac::Date>> day_;
    std::array<std::vector<gizmo::Angles>, 3> paths_;
    std::optional<gizmo::Angles> asked_;
    QString answer_;
};

/// The moment that brings the sun nearest to a bearing, in the half of the year that the clock is in.
almanac::Instant nearestVisit(const Clock& clock, gizmo::Angles angles);

/// "21 March 2026, 08:30".
QString textOf(const almanac::WallTime& time);

}  // namespace airlight::editor
