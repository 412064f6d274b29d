// Moving a scene's sun: by its angles, or by the clock of its place.
#pragma once

#include <airlight/assets.h>
#include <airlight/math.h>

#include <chrono>

namespace airlight {

inline bool hasTime(const Scene& scene) { return scene.place && !scene.place->time.empty(); }

/// Degrees, clockwise from -Z.
inline double northOf(const Scene& scene) { return scene.place ? scene.place->north : 0; }

/// The keys that hold the sun or the moon away from where the time puts it.
std::vector<std::string> keysAgainstTime(const Scene& scene);

/// Clears those, and their keyframes.
void followTime(Scene& scene);

/// The [[light]] that is the sun or the moon, or null.
const Light* lightInRole(const Scene& scene, SkyRole role);

/// Points the sun from true north, wherever the scene takes it from, in place of any keyframes of its direction. Its
/// strength and colour stay.
Result<void> aimSun(Scene& scene, Bearing bearing, const Assets& assets);

/// The share of the sun's or the moon's lux that comes through the air, fog aside, to the height `y` of a momentOf().
double directTransmittance(const Scene& moment, double y, double elevationDegrees);

struct SunVisits;

/// A moment at a place, as its clocks show it.
class LocalTime {
public:
    using Date = std::chrono::year_month_day;

    /// The scene's `place.time`, or else today's noon there. The place must give its position and its zone.
    static Result<LocalTime> of(const Scene& scene, const Assets& assets);

    Date date() const { return date_; }
    double secondsOfDay() const { return seconds_; }

    /// "2026-03-21", "21 March 2026" and "08:30".
    std::string isoDate() const;
    std::string longDate() const;
    std::string clock() const;

    bool sameDayAndPlace(const LocalTime& other) const;

    /// At the same place. Of a time that the clocks show twice it takes the first, and of one that they skip the jump.
    Result<LocalTime> at(Date date, double secondsOfDay) const;

    /// A time as it was typed, with this date or this time of day if it lacks one.
    std::string completed(const std::string& typed) const;

    /// Writes it into `place.time`, to the nearest minute. The sun and the moon then follow it.
    Result<void> applyTo(Scene& scene) const;

    /// Where the sun is seen from here, every 20 minutes from 12 hours before that date's noon to 12 after.
    Result<std::vector<Bearing>> sunPath(Date date) const;

    Result<SunVisits> visitsTo(Bearing bearing) const;

private:
    struct Locality;
    LocalTime(std::shared_ptr<const Locality> locality, double instant);

    std::shared_ptr<const Locality> locality_;
    double instant_, seconds_;
    Date date_;
};

/// The two moments of a year at which the sun is seen nearest to a bearing.
struct SunVisits {
    LocalTime first, second;
    LocalTime nearest;  ///< Of those, the one between the same two solstices as the time that was asked.
    bool reached;       ///< False if it stays farther off than its own radius.
};

}  // namespace airlight
