// Shadow sheets and hours of direct sun. They are traced on the CPU, and need no Vulkan.
#pragma once

#include <airlight/assets.h>
#include <airlight/picture.h>

namespace airlight {

enum class StudyView { Plan, Camera };

/// The scene needs a place. Its fog and the sun's own angles are ignored.
struct StudyOptions {
    /// Each is a date, or a range as "2026-03-01..2026-03-31". With none: the date of `place.time`, or else this year's
    /// March equinox, and for a sheet its solstices too.
    std::vector<std::string> dates{};

    /// For a sheet, each is a time or a range as "08:00..18:00"; with none, 09:00, 12:00 and 15:00.
    /// For sun hours, each is a range, and only sun within them counts.
    std::vector<std::string> times{};

    std::optional<double> step{};     ///< Minutes. Unset is 60 for a sheet, and 10 for sun hours.
    std::optional<int> every{};       ///< Days between those of a range. Unset is 1, or for over a fortnight 7.
    std::optional<StudyView> view{};  ///< Unset is the camera for sun hours on surfaces, and else the plan.
    std::optional<double> plane{};    ///< Counts sun hours on the level plane at this y, and not on surfaces.
    std::optional<Size> size{};  ///< Of the map, or of each panel. Unset is `render.size`, or 560 wide for a panel.
};

/// A row for each date and a column for each time, with labels, north and a scale. Only `display` is filled.
Result<Picture> shadowSheet(const Scene& scene, const StudyOptions& options = {}, const Assets& assets = {},
                            const Progress& progress = {});

struct PointDay {
    std::string point{}, date{};
    double hours = 0;
    std::vector<std::pair<std::string, std::string>> intervals{};  ///< From and until, in ISO 8601.
};

struct SunHours {
    Size size{};
    std::vector<float> hours{};     ///< A day's mean, by pixel from the top. NaN for sky.
    std::vector<float> position{};  ///< XYZ.
    int days = 0;
    double daylight = 0;             ///< A day's mean hours in the open.
    std::vector<PointDay> points{};  ///< For each [[point]], on each day that was worked out.
    Picture chart{};                 ///< The map in colours, with a legend.
};

Result<SunHours> sunHours(const Scene& scene, const StudyOptions& options = {}, const Assets& assets = {},
                          const Progress& progress = {});

/// A PNG, JPEG or PDF gets the chart and an EXR the numbers. A CSV gets the points, or the pixels if there are no
/// points.
Result<void> saveSunHours(const SunHours& study, const std::filesystem::path& file);

/// Whether the installed fonts have every letter of a point's name. Its label has boxes for the others.
Result<bool> canLabel(std::string_view name);

}  // namespace airlight
