#include <airlight/shapes.h>

#include "api/loaded_state.h"
#include "core/failure.h"
#include "optics/cloud_layer.h"
#include "scene/tables.h"

namespace airlight {
namespace {

/// Reads a key of a lone struct, through the table that `path` leads to.
Value valueIn(void* object, std::initializer_list<std::string_view> path, std::string_view key) {
    const FieldTable* table = &sceneFields();
    for (const std::string_view step : path) table = findField(*table, step).children.table;
    return Record{table, object}.get(key);
}

Value fromModelFile(const ModelAsset& asset, const Model& model, const ObjectRef& part, std::string_view key) {
    if (const auto lamp = std::ranges::find(asset.lights, part.partName, &ModelLight::name);
        part.partKind == "lamp" && lamp != asset.lights.end()) {
        Light light = lamp->light;
        light.shadows = model.lightShadows;
        return valueIn(&light, {"light"}, key);
    }
    const auto surface = std::ranges::find(asset.surfaces, part.partName, &Surface::name);
    if (part.partKind != "material" || surface == asset.surfaces.end()) return {};
    Material material = surface->material;
    material.ambient = material.ambient.value_or(material.baseColor);
    return valueIn(&material, {"shape", "material"}, key);
}

Value fromCamera(const LoadedScene& loaded, std::string_view key) {
    const Size size = loaded.moment().render.size;
    const Viewpoint view = unwrap(loaded.viewpoint(static_cast<double>(size.width) / size.height));
    Camera camera = cameraOf(view, glm::max(glm::distance(view.position, loaded.bounds().centre()), 1e-3));
    camera.projection = view.projection;
    camera.near = view.near;
    return valueIn(&camera, {"camera"}, key);
}

Value fromFog(const LoadedScene& loaded, const Fog& fog, std::string_view key) {
    if (key == "extinction") return fullExtinction(fog);
    if (key == "visibility") return visibilityOf(fog);
    if (key != "size") return {};
    const Vec3 size = loaded.fogBoxOf(fog).extents;
    return Numbers{size.x, size.y, size.z};
}

Value fromLight(const LoadedScene& loaded, const Light& light, std::string_view key) {
    const auto profile = loaded.profileOf(light);
    const double intensity = profile ? intensityOf(light, *profile)
                                     : (loaded.moment().render.classic ? intensityOf(light, 1) : intensityOf(light));
    if (key == "attenuation") return Numbers{0, 0, 1};
    // A cone holds less than that, which would mislead.
    if (key == "lumens" && light.kind == LightKind::Spot && !profile) return {};
    if (key == "lumens") return (profile ? profile->solidAngle : 4 * pi) * intensity;
    return key == "intensity" ? Value(intensity) : Value();
}

Value fromShape(Shape shape, std::string_view key) {
    shape.segments = smoothSegments(shape.kind);
    if (key == "segments") return valueIn(&shape, {"shape"}, key);
    return key == "material.ambient" ? valueIn(&shape.material, {"shape", "material"}, "base_color") : Value();
}

Value fromBody(Bearing angles, SkyRole role, std::string_view key) {
    const Vec3 own = bodyColor(role);
    if (key == "color") return Numbers{own.r, own.g, own.b};
    if (key == "azimuth") return angles.azimuth;
    return key == "elevation" ? Value(angles.elevation) : Value();
}

Value fromMoon(const Moon& moon, std::string_view key) {
    if (key == "phase") return moon.phase.value_or(1);
    return key == "illuminance" ? illuminanceOf(moon) : fromBody(anglesOf(moon), SkyRole::Moon, key);
}

Value fromTerrain(Vec3 size, std::string_view key) {
    if (key == "size") return Numbers{size.x, size.z};
    return key == "height" ? Value(size.y) : Value();
}

Value fromTable(const LoadedScene& loaded, const ObjectRef& object, std::string_view key) {
    const Scene& scene = loaded.moment();
    const std::string& table = object.table;
    if (table == "camera") return fromCamera(loaded, key);
    if (table == "sun") return fromBody(anglesOf(loaded.sun()), SkyRole::Sun, key);
    if (table == "moon") return fromMoon(scene.moon.value_or(Moon{}), key);
    if (Place place = scene.place.value_or(Place{}); table == "place") return valueIn(&place, {"place"}, key);
    if (table == "fog") return fromFog(loaded, scene.fogs[object.index], key);
    if (table == "cloud") {
        Cloud cloud = withDefaults(scene.clouds[object.index]);
        return valueIn(&cloud, {"cloud"}, key);
    }
    if (table == "light") return fromLight(loaded, scene.lights[object.index], key);
    if (table == "shape") return fromShape(scene.shapes[object.index], key);
    if (const auto height = loaded.groundHeight(); height && table == "ground" && key == "height") return *height;
    return {};
}

}  // namespace

Result<Value> LoadedScene::valueInEffect(const ObjectRef& object, std::string_view key) const {
    return capture([&]() -> Value {
        const Field& table = findField(sceneFields(), object.table);
        if (table.kind == FieldKind::List && object.index >= table.children.count(&moment()))
            reject("the scene has no {}.{}", object.table, object.index);
        if (object.table == "model" && object.isPart() && state_->models[object.index])
            return fromModelFile(*state_->models[object.index], moment().models[object.index], object, key);
        const std::optional<PlacedTerrain>& terrain = state_->flatScene->terrain;
        if (object.table == "terrain" && terrain) return fromTerrain(terrain->bounds.size(), key);
        return fromTable(*this, object, key);
    });
}

}  // namespace airlight
