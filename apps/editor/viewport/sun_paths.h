// The real sun on the gizmo: its paths, and when it stands at a bearing.
#pragma once

#include <airlight/gizmo.h>

#include "document/clock.h"

namespace airlight::editor {

class SunPaths {
public:
    /// The day's, and the two solstices'.
    std::vector<gizmo::Line> lines(const LocalTime& clock, const gizmo::View& view);

    /// The dates and times at which the sun stands there, or that it never does.
    QString visitsText(const LocalTime& clock, gizmo::Angles angles);

private:
    void follow(const LocalTime& clock);

    std::optional<LocalTime> day_;
    std::array<std::vector<gizmo::Angles>, 3> paths_;
    std::optional<gizmo::Angles> asked_;
    QString answer_;
};

/// "21 March 2026, 08:30".
QString textOf(const LocalTime& time);

}  // namespace airlight::editor
