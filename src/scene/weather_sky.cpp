#include "scene/weather_sky.h"
#include <mutex>
#include "optics/air_optics.h"
#include "optics/cloud_tracker.h"
#include "optics/fog_density.h"
#include "scene/cloud_site.h"
#include "scene/daylight.h"
#include "scene/illumination.h"

namespace airlight {

namespace {

/// The sine of its elevation.
constexpr double lowestFittedSun = -0.05;

/// All that the fit depends on.
struct Hour {
    Sky sky;
    Vec3 site, toSun;
    double altitude, hazeDepth, groundAlbedo;
    double cover, opaqueCover, ceiling;
    double direct, diffuse;  ///< Over the sun's lux above the air. Both are 0 if they are unknown.

    bool operator==(const Hour&) const = default;
};

struct FittedSky {
    std::vector<Cloud> clouds;
    double gain = 1;
};

/// Light on its way down, for a lux above the air.
struct Downwelling {
    double beam;  ///< Square to the sun, with what has scattered only a little.
    double diffuse;
    double reflectance;  ///< Of all that it has passed, to light from below.

    /// Eddington's solution for a sheet that absorbs nothing. `transport` is its optical depth times 1 - g.
    void pass(double transport, double height) {
        const double left = std::exp(-transport / height);
        const double passed = (2 + (3 * height) + ((2 - (3 * height)) * left)) / (4 + (3 * transport));
        diffuse = (diffuse / (1 + (0.75 * transport))) + (beam * height * (passed - left));
        beam *= left;
        reflect(transport / (transport + (4.0 / 3)));
    }

    void reflect(double share) {
        reflectance = (reflectance + share - (2 * reflectance * share)) / (1 - (reflectance * share));
    }
};

class SkyFitter {
public:
    explicit SkyFitter(const Hour& hour) : hour_(hour), height_(glm::max(hour.toSun.y, 0.01)) {
        const AirOptics optics = opticsOf(hour.sky);
        const double km = glm::max(hour.altitude, 0.0) / 1000;
        // The air masses of layers of these scale heights.
        const auto slant = [&](double scale) {
            return 1 / std::sqrt((height_ * height_) + (2 * scale / (pi * AirOptics::planetRadius)));
        };
        const double rayleigh =
            optics.rayleigh[2] * AirOptics::rayleighHeight * std::exp(-km / AirOptics::rayleighHeight);
        const double aerosol = optics.aerosol[2] * AirOptics::aerosolHeight * std::exp(-km / AirOptics::aerosolHeight);
        const double byOzone = optics.ozone[2] * AirOptics::ozoneHalfWidth * slant(pi * AirOptics::ozonePeak);
        const double byAerosol = aerosol * (1 - hour.sky.aerosolAlbedo) * slant(AirOptics::aerosolHeight);
        const double scattering = aerosol * hour.sky.aerosolAlbedo;
        clearDirect_ = std::exp(-byOzone - byAerosol - (rayleigh * slant(AirOptics::rayleighHeight)) -
                                ((scattering + hour.hazeDepth) * slant(AirOptics::aerosolHeight)));
        clear_ = {std::exp(-byOzone), 0, 0};
        clear_.pass(rayleigh + (scattering * (1 - hour.sky.aerosolAnisotropy)), 1 / slant(AirOptics::rayleighHeight));
        // The aerosol lies under most of the air.
        clear_.beam *= std::exp(-byAerosol);
        rayleighLoss_ = rayleigh * slant(AirOptics::rayleighHeight);
        aerosolLoss_ = byAerosol + (scattering * (1 - hour.sky.aerosolAnisotropy) * slant(AirOptics::rayleighHeight));
        // Twilight halves with each degree.
        clear_.diffuse *= std::exp2(glm::degrees(glm::min(hour.toSun.y - height_, 0.0)));
    }

    FittedSky fit() {
        const double global = (hour_.direct * glm::max(hour_.toSun.y, 0.0)) + hour_.diffuse;
        const bool measured = global > 0 && hour_.toSun.y > lowestFittedSun;
        const bool sunny = hour_.direct > 0.15 * clearDirect_ || hour_.opaqueCover == 0;
        // What let no sun through all hour was not thin, whatever the observer made of it.
        const double seen = sunny ? glm::min(hour_.opaqueCover, 0.85) : hour_.cover;
        if (hour_.opaqueCover > 0) low_ = lowLayer(measured ? seen : hour_.opaqueCover);
        if (measured && low_) {
            slideOver(*low_, hour_.site, hour_.toSun, sunny ? Sunshine::Gap : Sunshine::Shade);
            survey();
            for (int round = 0; round < 3 && !sunny; ++round) thickenToward(global);
        }
        if (hour_.cover > 0 && measured && sunny) fitVeil(hour_.direct / global);

        FittedSky sky;
        if (low_) sky.clouds.push_back(*low_);
        if (veilDepth_ > 0) {
            sky.clouds.push_back(veil());
        } else if (hour_.cover > hour_.opaqueCover && (sunny || !measured)) {
            sky.clouds.push_back({.kind = CloudKind::Cirrus,
                                  .cover = hour_.cover - hour_.opaqueCover,
                                  .opticalDepth = 0.1,
                                  .name = "Weather, thin"});
        }
        // An hour's mean may be what no instant of it was.
        if (measured) {
            sky.gain = std::pow(glm::clamp(global / onGround(), 0.2, 4.0),
                                glm::min(2 * (1 - (hour_.toSun.y / lowestFittedSun)), 1.0));
        }
        return sky;
    }

private:
    Cloud lowLayer(double cover) const {
        CloudKind kind = cover < 0.55 ? CloudKind::Cumulus : CloudKind::Stratocumulus;
        if (hour_.ceiling > 2500) kind = CloudKind::Altocumulus;
        if (hour_.ceiling > 0 && hour_.ceiling < 700 && cover > 0.85) kind = CloudKind::Stratus;
        Cloud cloud = withDefaults({.kind = kind, .cover = cover, .name = "Weather"});
        cloud.base = hour_.site.y + (hour_.ceiling > 0 ? glm::max(hour_.ceiling, 60.0) : *cloud.base);
        return cloud;
    }

    Cloud veil() const {
        const double lowest = low_ ? *low_->base + *low_->thickness : 0;
        Cloud cloud{.kind = CloudKind::Cirrus,
                    .cover = 1,
                    .base = glm::max(hour_.site.y + 8000, lowest),
                    .opticalDepth = veilDepth_,
                    .detail = 0.8,
                    .name = "Weather, thin"};
        return cloud;
    }

    void survey() {
        const PlacedCloud placed(*low_, hour_.sky, 0);
        under_ = lightUnder(placed, hour_.site, hour_.toSun);
        gap_ = cloudTransmittance(std::span(&placed, 1), {hour_.site, hour_.toSun});
        reflectance_ = placed.fit.reflectance;
        constexpr int rays = 24;
        gapsAround_ = 0;
        for (int i = 0; i < rays; ++i) {
            const Bearing sun = bearingOf(hour_.toSun);
            const Vec2 aside = 25.0 * (i + 0.5) / rays * Vec2(std::cos(2.4 * i), std::sin(2.4 * i));
            gapsAround_ +=
                cloudTransmittance(
                    std::span(&placed, 1),
                    {hour_.site, directionOf({sun.azimuth + aside.x, glm::max(sun.elevation + aside.y, 1.0)})}) /
                rays;
        }
    }

    /// A sheet passes about 1 / (1 + k depth).
    void thickenToward(double global) {
        constexpr double k = 0.11;
        const double depth = (((1 + (k * *low_->opticalDepth)) * onGround() / global) - 1) / k;
        low_->opticalDepth = std::round(glm::clamp(depth, 4.0, 300.0));
        survey();
    }

    /// Thin cloud turns direct light into diffuse light, until their shares are the file's.
    void fitVeil(double directShare) {
        veilDepth_ = 1;
        veilAtSun_ =
            CloudTracker(PlacedCloud(veil(), hour_.sky, 0), hour_.site).opticalDepth({hour_.site, hour_.toSun}) *
            height_;
        Vec2 range(0, 1.5);
        for (int halving = 0; halving < 10; ++halving) {
            veilDepth_ = (range.x + range.y) / 2;
            (directUnderVeil() * gap_ > directShare * onGround() ? range.x : range.y) = veilDepth_;
        }
        veilDepth_ = veilDepth_ < 0.05 ? 0 : std::round(100 * veilDepth_) / 100;
    }

    double directUnderVeil() const { return clearDirect_ * std::exp(-veilDepth_ * veilAtSun_ / height_); }

    double onGround() const {
        Downwelling light = clear_;
        light.pass(0.25 * veilDepth_ * (1 + veilAtSun_) / 2, height_);
        // The beam is stronger at the clouds than on the ground, by what the air between takes.
        const double km = low_ ? glm::max(*low_->base + *low_->thickness - hour_.site.y, 0.0) / 1000 : 0;
        const double aloft = light.beam * std::expm1((rayleighLoss_ * -std::expm1(-km / AirOptics::rayleighHeight)) +
                                                     (aerosolLoss_ * -std::expm1(-km / AirOptics::aerosolHeight)));
        // What has scattered forward comes from round the sun, and not through its gap.
        light = {glm::mix(light.beam * gapsAround_, light.beam * gap_, glm::min(directUnderVeil() / light.beam, 1.0)),
                 ((light.diffuse - (0.5 * height_ * aloft)) * under_.fromSky) + (0.5 * height_ * aloft * gapsAround_) +
                     ((light.beam + aloft) * under_.fromSun),
                 light.reflectance};
        // The air sends back some of what the clouds reflect.
        light.diffuse /= 1 - (light.reflectance * reflectance_);
        light.reflect(reflectance_);
        light.pass(0.25 * hour_.hazeDepth, height_);
        return ((light.beam * height_) + light.diffuse) / (1 - (hour_.groundAlbedo * light.reflectance));
    }

    Hour hour_;
    double height_;
    Downwelling clear_{};
    double clearDirect_, rayleighLoss_, aerosolLoss_;
    std::optional<Cloud> low_;
    LightUnderClouds under_{.fromSky = 1};
    double gap_ = 1, gapsAround_ = 1, reflectance_ = 0, veilDepth_ = 0;
    double veilAtSun_ = 1;  ///< Its depth there, over its mean.
};

/// Each frame of an editor asks for it again.
FittedSky rememberedSkyOf(const Hour& hour) {
    static std::mutex mutex;
    static std::optional<std::pair<Hour, FittedSky>> last;
    const std::scoped_lock lock(mutex);
    if (!last || last->first != hour) last.emplace(hour, SkyFitter(hour).fit());
    return last->second;
}

}  // namespace

void addWeatherSky(Scene& scene, const almanac::SkyReport& report, Vec3 site, double hazeDepth) {
    const Sun sun = effectiveSun(scene, {});
    const Vec3 toSun = beamOf(sun, northOf(scene)).toLight;
    const std::optional<Daylight> lux = report.daylight(toSun.y);
    if (isStandard(scene.sky) && lux) {
        if (scene.sky.diffuseHorizontal == Sky{}.diffuseHorizontal) scene.sky.diffuseHorizontal = lux->diffuse;
        if (scene.sky.directNormal == Sky{}.directNormal) scene.sky.directNormal = lux->direct;
    }
    if (scene.sky.model != SkyModel::Atmosphere || !scene.clouds.empty()) return;

    const Daylight share{lux ? lux->direct / Sun{}.illuminance : 0, lux ? lux->diffuse / Sun{}.illuminance : 0};
    // Without a report of the cover, the want of direct light tells of it.
    const double guess = lux && toSun.y > 0.1 ? std::round(10 * glm::clamp(1 - (lux->direct / 7e4), 0.0, 1.0)) / 10 : 0;
    const double opaque = report.opaqueCover.value_or(report.cover.value_or(guess));
    const FittedSky fitted = rememberedSkyOf(
        {scene.sky, site, toSun, altitudeOf(scene) + site.y, hazeDepth,
         luminanceOf(toVector(scene.ground.enabled ? scene.ground.material.baseColor : scene.sky.groundAlbedo)),
         glm::max(report.cover.value_or(0), opaque), opaque, report.ceiling.value_or(0), share.direct, share.diffuse});
    scene.clouds = fitted.clouds;
    // The hour's light holds for every frame.
    for (Cloud& cloud : scene.clouds) cloud.wind = Vec3(0);
    if (scene.sun && scene.sun->illuminance == Sun{}.illuminance) scene.sun->illuminance *= fitted.gain;
}

}  // namespace airlight
