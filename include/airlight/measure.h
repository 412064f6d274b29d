// Lux, daylight factor, a year's daylight, glare and hours of sun. They are traced on the CPU, and need no Vulkan.
#pragma once

#include <airlight/assets.h>
#include <airlight/picture.h>
#include <airlight/scene.h>

#include <array>
#include <memory>

namespace airlight {

enum class Metric {
    Lux,             ///< From the scene's own sun, sky and lamps.
    DaylightFactor,  ///< Under the CIE overcast sky, with the lamps off.
    Annual,          ///< From 8:00 to 18:00 on each day of `place.weather`, with the lamps off.
    Glare,           ///< From the scene's camera.
    SunHours,
};

/// As the command spells them.
constexpr std::array<std::string_view, 5> metricNames{"lux", "daylight-factor", "annual", "glare", "sun-hours"};

/// The scene's points are always measured. `plane` and `area` imply a work plane, and so does `grid` without
/// `surfaces`.
struct MeasureOptions {
    Metric metric = Metric::Lux;
    bool workPlane = false;
    std::optional<double> plane{};  ///< Its y. Unset is 0.8 m over the largest floor.
    std::optional<double> grid{};   ///< Metres between sensors. Unset is 0.5, or more for a large site.
    /// x and z of two corners. Unset takes the rooms that the plane cuts, or if there are none, all of the site.
    std::optional<std::array<double, 4>> area{};
    std::vector<std::string> surfaces{};  ///< Names of shapes, or of a model's nodes or materials.
    bool windows = false;                 ///< Adds windowsOf() to the points.
    std::vector<std::string> dates{};     ///< Of sun hours, as in StudyOptions.
    /// The standard error at which a value is done, as a share of it. Unset is 0.005 at points, and 0.02 on a grid.
    std::optional<double> error{};
    std::optional<int> paths{};         ///< The most for each sensor.
    std::optional<double> timeLimit{};  ///< Seconds.
    std::optional<Scene> before{};      ///< Is measured at the same sensors, for comparison.
    std::string title{};
};

/// One sensor. Of its values, only those of the metric are set.
struct Reading {
    std::string name{};
    Vec3 position{0}, normal{0, 1, 0};
    int column = 0, row = 0;  ///< On a grid,
    double area = 0;          ///< and the square metres that it stands for.
    double lux = 0;    ///< For a year, the mean of its hours. For the daylight factor, under a sky of 10,000 lux.
    double error = 0;  ///< The standard error of `lux`.
    double daylightFactor = 0;
    double autonomy = 0;          ///< Percent of the hours with 300 lux or more,
    double useful = 0;            ///< and with 100 to 3,000.
    double sunHours = 0;          ///< A day's mean. For a year, all the hours with over 1,000 lux of direct sun.
    std::vector<float> hourly{};  ///< Lux at a point, for each of Measurement::hours.
};

/// A number that sums up a grid or a view, such as "sda".
struct Figure {
    std::string key{}, title{}, unit{};
    double value = 0;
};

/// Sensors in rows, on a work plane or on one side of a surface. A cell may have none.
struct Grid {
    std::string name{};
    Size cells{};
    Vec3 corner{0}, across{1, 0, 0}, down{0, 0, 1};  ///< Its first cell's outer corner, and a cell's two sides.
    std::vector<Reading> readings{};
    std::vector<Figure> figures{};
    std::vector<std::array<Vec3, 2>> section{};  ///< The lines along which a work plane cuts the scene.
};

struct Glare {
    std::vector<Figure> figures{};  ///< "dgp", "vertical_lux" and their errors.
    std::string rating{};           ///< From "imperceptible" to "intolerable".
    int side = 0;
    std::vector<float> luminance{};  ///< A square fisheye of 180 degrees, in cd/m2.
};

struct Measurement {
    Metric metric = Metric::Lux;
    std::vector<Reading> points{};
    std::vector<Grid> grids{};
    std::optional<Glare> glare{};
    std::vector<std::string> hours{};  ///< The middle of each hour of a year, as "03-21 08:30" in standard time.
    std::shared_ptr<const Measurement> before{};
    Warnings warnings{};

    // For a sheet.
    std::string title{}, place{}, method{};
    double north = 0;
    Grid plan{};  ///< Round the points, with no readings.
};

/// With nothing else to measure, it lays a work plane.
Result<Measurement> measure(const Scene& scene, const MeasureOptions& options = {}, const Assets& assets = {},
                            const Progress& progress = {});

/// A PDF or PNG gets the sheet, a CSV a row for each sensor, and an EXR the grids' numbers.
Result<void> saveMeasurement(const Measurement& measurement, const std::filesystem::path& file);
/// Fails unless saveMeasurement() writes that kind of file.
Result<void> checkMeasurementFile(const std::filesystem::path& file);

/// A table for people, and the same in full as JSON.
std::string describe(const Measurement& measurement);
std::string measurementJson(const Measurement& measurement);

/// A point on the outside of each pane of glass, in its middle, facing out.
Result<std::vector<Point>> windowsOf(const Scene& scene, const Assets& assets = {});

/// Bands of colour for a map.
struct Legend {
    std::vector<double> bounds{};  ///< Rising.
    std::vector<Color> colors{};   ///< One more than there are bounds, in linear light.

    /// Round numbers that span the values.
    static Legend spanning(std::vector<double> values);
    Color colorOf(double value) const;
};

/// measure() a step at a time, for a viewport. One scene and seed give the same values on any number of threads.
/// One thread may use it at a time, but any may call sees().
class LightMeter {
public:
    /// It takes no `before` and no `timeLimit`.
    static Result<LightMeter> create(const Scene& scene, const MeasureOptions& options = {}, const Assets& assets = {});
    LightMeter(LightMeter&&) noexcept;
    LightMeter& operator=(LightMeter&&) noexcept;
    ~LightMeter();

    /// Traces for a fraction of a second.
    Result<void> refine();
    bool finished() const;
    Result<Measurement> measurement() const;

    /// The lux anywhere, to 1% or for as long as refine() takes.
    Result<Reading> luxAt(Vec3 position, Vec3 normal) const;
    /// Whether nothing opaque lies between.
    bool sees(Vec3 from, Vec3 to) const;

private:
    class State;
    friend Result<Measurement> measure(const Scene&, const MeasureOptions&, const Assets&, const Progress&);
    explicit LightMeter(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace airlight
