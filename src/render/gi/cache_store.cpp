#include "render/gi/cache_store.h"

#include <tbb/task_arena.h>

#include "optics/air_optics.h"
#include "render/fog/fog_column.h"
#include "render/sky/air_bands.h"

namespace airlight {
namespace {

/// Of the machine's cores, for building beside the frames.
constexpr double shareOfCores = 0.1;

template <class Texel>
gpu::ImageId addTable(gpu::Graph& graph, gi::Table<Texel>& from, VkFormat format) {
    // Each table goes as soon as it is uploaded, which keeps the peak of memory down.
    const auto table = std::make_shared<gi::Table<Texel>>(std::exchange(from, {}));
    const gpu::ImageId image =
        graph.image("", {shared::tableWidth, table->rows(), table->fields(), gpu::ImageShape::Array, format, 0});
    graph.upload(image, gpu::uniqueVersion(), std::span(table->texels()).size_bytes(),
                 [table](std::span<std::byte> bytes) {
                     std::ranges::copy(std::as_bytes(std::span(table->texels())), bytes.begin());
                 });
    graph.require(image);
    return image;
}

/// Only `final` follows noise, so wind alone needs no new cache in a moving picture. Light that crosses many wisps
/// before it turns meets only their mean, and the same goes for fine octaves.
std::vector<gi::TurningFog> turningFogsOf(const FrameParams& params) {
    std::vector<gi::TurningFog> fogs;
    for (const PlacedFog& fog : params.fogs) {
        PlacedFog& kept = fogs.emplace_back(fog, forwardShare(fog, params)).fog;
        if (fog.noise && params.quality.cacheFitsStill && fullExtinction(fog) * fog.noise->scale > 0.5) {
            kept.noise->octaves = std::min(fog.noise->octaves, 2);
            continue;
        }
        kept.noise.reset();
        kept.drift = Vec3(0);
    }
    if (const std::optional<double> top = lowHazeTopOf(params)) {
        Fog haze{.kind = FogKind::Height};
        haze.extinction = opticsOf(params.sky).aerosol[2] / 1000;
        haze.albedo = Color::grey(params.sky.aerosolAlbedo);
        haze.anisotropy = params.sky.aerosolAnisotropy;
        haze.height = -params.altitude;
        haze.scaleHeight = 1000 * AirOptics::aerosolHeight;
        if (haze.extinction > 0) fogs.push_back({PlacedFog(haze), 0, *top});
    }
    return fogs;
}

/// Whether a cache built from `old` is good enough for a moment.
bool resembles(const CacheInputs& old, const CacheInputs& now) {
    const auto near = [](double first, double second) { return first <= 2 * second && second <= 2 * first; };
    const auto alike = [&](const gi::TurningFog& first, const gi::TurningFog& second) {
        return first.fog.kind == second.fog.kind && near(fullExtinction(first.fog), fullExtinction(second.fog));
    };
    const auto middleOf = [](const gi::Region& region) { return region.corner + region.side / 2; };
    return old.geometry->generation == now.geometry->generation && old.ground.has_value() == now.ground.has_value() &&
           std::tie(old.shading, old.bounces) == std::tie(now.shading, now.bounces) &&
           std::ranges::equal(old.fogs, now.fogs, alike) && near(old.region.side, now.region.side) &&
           glm::distance(middleOf(old.region), middleOf(now.region)) < old.region.side / 4;
}

}  // namespace

bool cacheChecksItsFog(const FrameParams& params) {
    const auto isDetailed = [](const PlacedFog& fog) { return fog.noise || fog.texture; };
    return !params.fogs.empty() &&
           ((params.bounds.empty() && params.lamps.empty()) || std::ranges::any_of(params.fogs, isDetailed));
}

CacheInputs::CacheInputs(const FrameParams& params, std::shared_ptr<const TracedGeometry> traced)
    : geometry(std::move(traced)),
      ground(params.ground),
      fogs(turningFogsOf(params)),
      shading(params.shading),
      region(
          gi::regionOf(params, geometry->rays,
                       gi::litBoundsOf(*geometry->flatScene, ground ? std::optional(ground->height) : std::nullopt))),
      budget{params.quality.cacheCells, params.quality.cacheAngle, params.quality.cacheRays},
      bounces(params.indirect),
      keepsMap(params.quality.cacheFitsStill && cacheChecksItsFog(params)) {}

BuiltCache::BuiltCache(CacheInputs from)
    : inputs(std::move(from)),
      scene{*inputs.geometry->flatScene, inputs.geometry->rays, inputs.ground, gi::FogFlights(inputs.fogs),
            inputs.shading},
      emitters(scene, inputs.bounces),
      cache(gi::build(scene, emitters, inputs.region, inputs.budget, inputs.bounces)),
      origin(inputs.geometry->rays.origin()) {
    if (!inputs.keepsMap) cache.map.reset();
    const std::size_t count = std::size_t{2} * shared::tableWidth * cache.surfelFields.rows();
    places.reserve(count);
    for (const gi::MediumSample& surfel : std::exchange(cache.surfels, {}))
        places.insert(places.end(), {{surfel.position - origin, 0}, {surfel.normal, 0}});
    // The table's last row is lit to its end.
    places.resize(count);
}

void CacheStore::adopt(gpu::Graph& graph, const std::shared_ptr<BuiltCache>& built) {
    constexpr VkFormat words = VK_FORMAT_R32G32B32A32_UINT;
    constexpr VkFormat floats = VK_FORMAT_R32G32B32A32_SFLOAT;
    gi::RadianceCache& cache = built->cache;
    graph.label("uploads");
    current_ = {built,
                addTable(graph, cache.surfelFields, floats),
                addTable(graph, cache.surfelLinks, words),
                addTable(graph, cache.probeLinks, words),
                addTable(graph, cache.emitted, floats),
                addTable(graph, cache.hanging, VK_FORMAT_R32_UINT),
                addTable(graph, cache.smoothing, VK_FORMAT_R32_UINT),
                addTable(graph, cache.cells, words),
                graph.keptBuffer("", gpu::blobOf(std::exchange(built->places, {})))};
}

void CacheStore::buildBeside(CacheInputs inputs) {
    awaited_ = inputs;
    building_ = std::async(std::launch::async, [inputs = std::move(inputs)] {
        const int cores = tbb::this_task_arena::max_concurrency();
        const int threads = std::max(cores / 4, 1);
        const Clock::time_point start = Clock::now();
        auto built = tbb::task_arena(threads).execute([&] { return std::make_shared<BuiltCache>(inputs); });
        const auto period = (Clock::now() - start) * (threads / (shareOfCores * cores));
        return std::pair(std::move(built), start + std::chrono::duration_cast<Clock::duration>(period));
    });
}

const DeviceCache& CacheStore::update(gpu::Graph& graph, CacheInputs wanted, Lag lag) {
    if (const auto offered = std::exchange(offered_, nullptr); offered && offered->inputs == wanted)
        adopt(graph, offered);
    const auto isCurrent = [&] { return current_.built && current_.built->inputs == wanted; };
    const auto mayServe = [&](const CacheInputs& inputs) {
        return inputs == wanted || (lag == Lag::Allowed && resembles(inputs, wanted));
    };
    if (awaited_ && (isCurrent() || !mayServe(*awaited_))) awaited_.reset();
    const bool serves = current_.built && mayServe(current_.built->inputs);
    if (building_.valid() &&
        ((awaited_ && !serves) || building_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
        const auto [built, next] = building_.get();
        nextBuild_ = next;
        if (std::exchange(awaited_, std::nullopt)) adopt(graph, built);
    }
    if (!current_.built || !mayServe(current_.built->inputs)) {
        current_ = {};
        adopt(graph, std::make_shared<BuiltCache>(wanted));
    }
    lags_ = !isCurrent();
    if (lags_ && !building_.valid() && Clock::now() >= nextBuild_) buildBeside(std::move(wanted));
    return current_;
}

}  // namespace airlight
