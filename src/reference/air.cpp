#include "reference/air.h"

#include <array>
#include <numeric>

#include "reference/directions.h"

namespace airlight::reference {
namespace {

constexpr double seaLevel = 1e3 * AirOptics::planetRadius;
constexpr double thickness = 1e3 * AirOptics::top;

/// Over this length, the density half way is the mean to three parts in 100,000.
constexpr double evenRay = 30;

Vec3 densitiesAt(double altitude) {
    const auto km = static_cast<float>(glm::max(altitude, 0.0) / 1000);
    return {std::exp(-km / AirOptics::rayleighHeight), std::exp(-km / AirOptics::aerosolHeight),
            glm::max(1 - (std::abs(km - AirOptics::ozonePeak) / AirOptics::ozoneHalfWidth), 0.0F)};
}

/// The column from a point to space, along rays that do not descend. The first two parts are kept over the density at
/// the point, which makes them smooth.
class ColumnTable {
public:
    ColumnTable() {
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                values_.emplace_back(
                    integrate(thickness * squared(row / (side - 1.0)), squared(column / (side - 1.0))));
            }
        }
    }

    Vec3 at(double radius, double cosine) const {
        if (radius >= seaLevel + thickness) return Vec3(0);
        if (radius < seaLevel) {
            const double rising = std::sqrt(squared(seaLevel) - (squared(radius) * (1 - squared(cosine))));
            return at(seaLevel, rising / seaLevel) + Vec3(1, 1, 0) * (rising - (radius * cosine));
        }
        const Vec2 place =
            glm::sqrt(Vec2(glm::clamp(cosine, 0.0, 1.0), (radius - seaLevel) / thickness)) * (side - 1.000001);
        const glm::vec2 share = glm::fract(place);
        const glm::vec3* low = &values_[(static_cast<int>(place.y) * side) + static_cast<int>(place.x)];
        const Vec3 relative =
            glm::mix(glm::mix(low[0], low[1], share.x), glm::mix(low[side], low[side + 1], share.x), share.y);
        return relative * Vec3(Vec2(densitiesAt(radius - seaLevel)), 1);
    }

private:
    static constexpr int side = 128;

    static Vec3 integrate(double altitude, double cosine) {
        constexpr int steps = 256;
        const Vec3 from(0, seaLevel + altitude, 0);
        const Vec3 along(std::sqrt(1 - squared(cosine)), cosine, 0);
        const double length = glm::max(spanInSphere(from, along, seaLevel + thickness).y, 0.0);
        Vec3 sum(0);
        for (int i = 0; i < steps; ++i) {
            const double x = (i + 0.5) / steps;
            sum += densitiesAt(glm::length(from + along * (length * x * x)) - seaLevel) * (2 * x * length / steps);
        }
        return sum / Vec3(Vec2(densitiesAt(altitude)), 1);
    }

    std::vector<glm::vec3> values_;
};

const ColumnTable& columns() {
    static const ColumnTable table;
    return table;
}

double aerosolShare(const AirScattering& scattering) {
    return scattering.aerosol[2] / (scattering.aerosol[2] + scattering.rayleigh[2]);
}

}  // namespace

Air::Air(const Sky& sky, Vec3 eye, double altitude)
    : optics_(opticsOf(sky)),
      albedo_(sky.aerosolAlbedo),
      anisotropy_(sky.aerosolAnisotropy),
      centre_(eye.x, -seaLevel - altitude, eye.z),
      planet_(seaLevel + glm::clamp(eye.y + altitude - 1, -1e6, 0.0)) {}

double Air::altitudeOf(Vec3 point) const { return glm::distance(point, centre_) - seaLevel; }

double Air::distanceToPlanet(const Ray& ray) const {
    const Vec3 from = ray.origin - centre_;
    if (glm::dot(from, ray.direction) >= 0) return infinity;
    return spanInSphere(from, ray.direction, glm::min(planet_, glm::length(from) - 0.01)).x;
}

Vec3 Air::columnBetween(const Ray& ray, double near, double far) const {
    const auto at = [&](double t) { return ray.origin + t * ray.direction; };
    if (far - near < evenRay) return densitiesAt(altitudeOf(at((near + far) / 2))) * (far - near);
    if (far - near < shortRay) {
        const double node = (far - near) / std::sqrt(12.0);
        return (densitiesAt(altitudeOf(at(((near + far) / 2) - node))) +
                densitiesAt(altitudeOf(at(((near + far) / 2) + node)))) *
               ((far - near) / 2);
    }
    // A ray is symmetric about its lowest point, so one that descends is looked up backward.
    const double lowest = glm::dot(centre_ - ray.origin, ray.direction);
    const auto outward = [&](double t) {
        const double radius = glm::distance(at(t), centre_);
        return t < infinity ? columns().at(radius, std::abs(t - lowest) / radius) : Vec3(0);
    };
    if (near >= lowest || far <= lowest) return glm::abs(outward(near) - outward(far));
    return glm::max(2.0 * outward(lowest) - outward(near) - outward(far), 0.0);
}

Bands Air::transmittance(const Ray& ray, double far) const {
    const Vec3 km = columnBetween(ray, 0, far) / 1000.0;
    const Bands depth = optics_.rayleigh * km.x + optics_.aerosol * km.y + optics_.ozone * km.z;
    // For thin air, the series is both quicker and closer than floats.
    if (depth.x + depth.y + depth.z + depth.w < 0.04) return 1.0 - depth * (1.0 - depth * (0.5 - depth * (1.0 / 6)));
    return glm::exp(-glm::vec4(depth));
}

AirScattering Air::scatteringAt(Vec3 point) const {
    const Vec3 perMetre = densitiesAt(altitudeOf(point)) / 1000.0;
    return {optics_.rayleigh * perMetre.x, optics_.aerosol * (albedo_ * perMetre.y)};
}

/// Rayleigh's, and Cornette and Shanks's.
Bands Air::scattered(const AirScattering& scattering, double cosine) const {
    return (scattering.rayleigh * (3 / (16 * pi)) +
            scattering.aerosol * (1.5 * henyeyGreenstein(cosine, anisotropy_) / (2 + squared(anisotropy_)))) *
           (1 + squared(cosine));
}

double Air::directionDensity(const AirScattering& scattering, double cosine) const {
    return glm::mix(1 / (4 * pi), henyeyGreenstein(cosine, anisotropy_), aerosolShare(scattering));
}

Vec3 Air::sampleDirection(const AirScattering& scattering, Vec3 travel, Vec2 u) const {
    const double share = aerosolShare(scattering);
    if (u.x < share) return sampleHenyeyGreenstein(travel, anisotropy_, {u.x / share, u.y});
    return sampleHenyeyGreenstein(travel, 0, {(u.x - share) / (1 - share), u.y});
}

Air::Flight Air::sampleFlight(const Ray& ray, double far, Vec3 toLight, double u) const {
    const Vec2 span = overlap({0, far}, spanInSphere(ray.origin - centre_, ray.direction, seaLevel + thickness));
    if (span.x >= span.y) return {};
    const auto middle = [&](Vec2 piece) { return ray.origin + (piece.x + piece.y) / 2 * ray.direction; };
    const auto depthOver = [&](Vec2 piece) {
        const AirScattering scattering = scatteringAt(middle(piece));
        return (scattering.rayleigh[1] + scattering.aerosol[1]) * (piece.y - piece.x);
    };
    if (span.y - span.x < shortRay)
        return {glm::mix(span.x, span.y, u), 1 / (span.y - span.x), 1 - std::exp(-depthOver(span))};

    // Pieces crowd round the lowest point.
    constexpr int count = 12;
    const double nearest = glm::dot(centre_ - ray.origin, ray.direction);
    const double lowest = glm::clamp(nearest, span.x, span.y);
    const Vec2 roots(-std::cbrt(lowest - span.x), std::cbrt(span.y - lowest));
    const auto pieceOf = [&](int i) {
        const Vec2 root = roots.x + (roots.y - roots.x) * Vec2(i, i + 1) / static_cast<double>(count);
        return lowest + root * root * root;
    };
    // Under a high sun, all the air in sight is lit about alike.
    const bool isTwilight = glm::dot(upAt(ray.origin + lowest * ray.direction), toLight) < 0.2;
    const double missSquared = squared(glm::length(glm::cross(centre_ - ray.origin, ray.direction)));
    std::array<double, count> scattered{};
    for (int i = 0; i < count; ++i) {
        const Vec2 piece = pieceOf(i);
        const Vec3 densities =
            densitiesAt(std::sqrt(missSquared + squared(((piece.x + piece.y) / 2) - nearest)) - seaLevel);
        scattered[i] = ((optics_.rayleigh[1] * densities.x) + (optics_.aerosol[1] * albedo_ * densities.y)) *
                       ((piece.y - piece.x) / 1000);
    }
    std::array<double, count> lit{};
    double depth = 0;
    for (int i = 0; i < count; ++i) {
        const double more = scattered[i];
        // Red light reaches farther than the band that is counted here.
        scattered[i] = std::exp(static_cast<float>(-depth / 2)) * more / (1 + more);
        lit[i] = isTwilight ? scattered[i] * skyTransmittance({middle(pieceOf(i)), toLight})[2] : scattered[i];
        depth += more;
    }
    // Unlit air still glows with light that has scattered before.
    const double allLit = std::accumulate(lit.begin(), lit.end(), 1e-300);
    const double allScattered = std::accumulate(scattered.begin(), scattered.end(), 1e-300);
    for (int i = 0; i < count; ++i) lit[i] = (lit[i] * (1 / allLit)) + (scattered[i] * (0.5 / allScattered)) + 1e-3;
    const double total = std::accumulate(lit.begin(), lit.end(), 0.0);
    int chosen = 0;
    for (u *= total; chosen + 1 < count && u >= lit[chosen]; ++chosen) u -= lit[chosen];
    const Vec2 piece = pieceOf(chosen);
    return {glm::mix(piece.x, piece.y, u / lit[chosen]), lit[chosen] / total / (piece.y - piece.x),
            1 - std::exp(-depth)};
}

}  // namespace airlight::reference
