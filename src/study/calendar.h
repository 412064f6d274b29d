// The dates and times that a study asks for.
#pragma once

#include <airlight/study.h>

#include "almanac/locality.h"

namespace airlight::study {

using almanac::Instant;

struct StudiedDay {
    almanac::Date date;
    int days;  ///< That it stands for.
};

class Calendar {
public:
    /// Of a frozen scene.
    Calendar(const Scene& scene, const StudyOptions& options, bool forSheet);

    /// A sheet's columns. One is unset where its event does not happen.
    std::vector<std::optional<Instant>> instantsOn(almanac::Date date) const;

    /// The daylight that counts, in order.
    std::vector<std::pair<Instant, Instant>> spansOn(almanac::Date date) const;

    /// In the world's axes. While the sun's upper limb shows, its light comes from above the horizon.
    Vec3 toSun(Instant instant) const;

    std::string placeText() const;
    std::string datesText() const;

    const almanac::Locality locality;
    const double step;  ///< Seconds.
    std::vector<StudiedDay> days;

private:
    std::vector<std::string> times_;
    std::vector<std::string> dateTexts_;
    double north_;
};

}  // namespace airlight::study
