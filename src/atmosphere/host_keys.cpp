#include "atmosphere/host_keys.h"

#include "core/record.h"
#include "core/text.h"
#include "optics/fog_checks.h"
#include "optics/tables.h"

namespace airlight {
namespace {

const FieldTable& hostFields() {
    using namespace tables;
    static const FieldTable render{findField(renderFields(), "quality"), findField(renderFields(), "indirect")};
    static const FieldTable table{
        nested("render", &Scene::render, render),      nested("sun", &Scene::sun, sunFields()),
        nested("moon", &Scene::moon, moonFields()),    nested("sky", &Scene::sky, skyFields()),
        nested("fog", &Scene::fogs, fogFields()),      nested("classic_fog", &Scene::classicFog, classicFogFields()),
        nested("cloud", &Scene::clouds, cloudFields())};
    return table;
}

}  // namespace

void HostKeys::set(std::string_view key, const std::function<Value(const Field&)>& valueFor) {
    located({.key = std::string(key)}, [&] {
        Scene changed = scene_;
        const Slot slot = reach({&hostFields(), &changed}, key);
        if (slot.field->kind == FieldKind::Path) reject("this pass reads no files; airlightSetVolume takes a texture");
        slot.record.set(*slot.field, valueFor(*slot.field));
        if (changed.sky.model >= SkyModel::Hdri) reject("draw your own sky, and set fogOnly");
        if (changed.render.quality == Quality::Reference) reject("the reference does not run on a device");
        limits::require(changed.fogs.size(), limits::fogs, "fogs");
        limits::require(changed.clouds.size(), limits::clouds, "layers of cloud");
        scene_ = std::move(changed);
    });
    volumes_.resize(scene_.fogs.size());
}

void HostKeys::remove(std::string_view table) {
    if (table == "moon") return scene_.moon.reset();
    if (table == "classic_fog") return scene_.classicFog.reset();
    for (std::ptrdiff_t cloud = 0; cloud < std::ssize(scene_.clouds); ++cloud) {
        if (table != fmt::format("cloud.{}", cloud)) continue;
        scene_.clouds.erase(scene_.clouds.begin() + cloud);
        return;
    }
    for (std::ptrdiff_t fog = 0; fog < std::ssize(scene_.fogs); ++fog) {
        if (table != fmt::format("fog.{}", fog)) continue;
        scene_.fogs.erase(scene_.fogs.begin() + fog);
        volumes_.erase(volumes_.begin() + fog);
        return;
    }
    reject("\"{}\" is not moon, classic_fog, or one of the {} clouds or the {} fogs", table, scene_.clouds.size(),
           scene_.fogs.size());
}

void HostKeys::setVolume(std::size_t fog, std::shared_ptr<const DensityGrid> grid) {
    if (fog >= volumes_.size() || scene_.fogs[fog].kind != FogKind::Volume)
        reject("first set fog.{}.kind to volume", fog);
    volumes_[fog] = std::move(grid);
}

FrameParams HostKeys::paramsAt(double seconds) const {
    FrameParams params{.quality = {.level = scene_.render.quality},
                       .indirect = scene_.render.indirect,
                       .sky = scene_.sky,
                       .classicFog = scene_.classicFog};
    params.beams.push_back(beamOf(*scene_.sun, 0));
    params.clouds = placeClouds(scene_.clouds, scene_.sky, seconds);
    if (scene_.moon) params.beams.push_back(beamOf(*scene_.moon, 0));
    std::erase_if(params.beams, [](const DirectionalLight& beam) { return largest(beam.illuminance) <= 0; });
    if (scene_.classicFog) requireCoherent(*scene_.classicFog);
    for (std::size_t i = 0; i < scene_.fogs.size(); ++i) {
        const Fog& fog = scene_.fogs[i];
        requireCoherent(fog, fmt::format("fog.{}", i));
        const auto texture = fog.kind == FogKind::Volume ? volumes_[i] : nullptr;
        if (fog.hidden || fullExtinction(fog) == 0 || (texture && texture->peak == 0)) continue;
        params.fogs.emplace_back(fog, texture, seconds);
    }
    return params;
}

}  // namespace airlight
