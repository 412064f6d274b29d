#include "api/loaded_state.h"
#include "assets/fitting.h"
#include "assets/framing.h"
#include "assets/picking.h"
#include "core/failure.h"

namespace airlight {

bool LoadedScene::State::belongsTo(const Instance& instance, const ObjectRef& object) const {
    if (object.empty()) return true;
    if (instance.outlinesTerrain) return object.table == "terrain";
    if (instance.owner != object.index || object.table != (instance.node >= 0 ? "model" : "shape")) return false;
    if (object.partKind == "material") return flatScene->surfaces[instance.surface].name == object.partName;
    for (int node = instance.node; object.partKind == "node" && node >= 0;) {
        const ModelNode& ancestor = models[object.index]->nodes[node];
        if (ancestor.name == object.partName) return true;
        node = ancestor.parent;
    }
    return !object.isPart();
}

std::vector<Instance> LoadedScene::State::instancesOf(const ObjectRef& object) const {
    std::vector<Instance> found;
    std::ranges::copy_if(flatScene->instances, std::back_inserter(found),
                         [&](const Instance& instance) { return belongsTo(instance, object); });
    return found;
}

LoadedScene::LoadedScene() : state_(std::make_shared<State>()) {}
LoadedScene::LoadedScene(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Result<LoadedScene> LoadedScene::create(const Scene& scene, const Assets& assets, const LoadedScene* previous) {
    return capture([&] {
        AssetLibrary& library = libraryOf(assets);
        State state{assets, library.revision(), unwrap(momentOf(scene, assets))};
        const State* last = previous != nullptr ? previous->state_.get() : nullptr;
        if (last != nullptr && (&libraryOf(last->assets) != &library || last->revision != state.revision))
            last = nullptr;
        state.flatScene = last != nullptr && sameFlatScene(state.moment, last->moment)
                              ? last->flatScene
                              : std::make_shared<FlatScene>(buildFlatScene(
                                    state.moment, library, last != nullptr ? last->flatScene.get() : nullptr));
        for (const Model& placed : state.moment.models) {
            const bool known = !placed.hidden || library.holds({.models = {{.file = placed.file}}});
            state.models.push_back(known ? library.model(placed.file) : nullptr);
        }
        return LoadedScene(std::make_shared<State>(std::move(state)));
    });
}

const Scene& LoadedScene::moment() const { return state_->moment; }
const Warnings& LoadedScene::warnings() const { return state_->flatScene->warnings; }
Bounds LoadedScene::bounds() const { return state_->flatScene->bounds; }
bool LoadedScene::hasModelCameras() const { return !state_->flatScene->cameras.empty(); }

std::optional<ModelInfo> LoadedScene::model(std::size_t index) const {
    if (index >= state_->models.size() || !state_->models[index]) return std::nullopt;
    return ModelInfo(state_->models[index]);
}

std::size_t LoadedScene::instanceCount(const ObjectRef& object) const {
    return std::ranges::count_if(state_->flatScene->instances,
                                 [&](const Instance& instance) { return state_->belongsTo(instance, object); });
}

Bounds LoadedScene::boundsOf(const ObjectRef& object) const {
    Bounds box;
    for (const Instance& instance : state_->instancesOf(object)) box.add(airlight::boundsOf(instance));
    return box;
}

std::optional<glm::dmat4> LoadedScene::boxOf(const ObjectRef& object) const {
    const std::vector<Instance> instances = state_->instancesOf(object);
    if (instances.empty()) return std::nullopt;
    Bounds box;
    const bool alone = instances.size() == 1;
    for (const Instance& instance : instances)
        box.add(alone ? instance.mesh->bounds : instance.mesh->bounds.transformed(instance.transform));
    return (alone ? instances[0].transform : glm::dmat4(1)) * placement(box.centre(), Vec3(0), box.size());
}

Viewpoint LoadedScene::framed(Viewpoint view, const ObjectRef& object) const {
    const std::vector<Instance> instances = state_->instancesOf(object);
    if (!instances.empty()) frame(view, instances, boundsOf(object).centre());
    return view;
}

std::vector<LoadedScene::Texture> LoadedScene::texturesOf(const ObjectRef& object) const {
    constexpr std::array roles{"base colour", "emission", "metal and roughness", "normal",
                               "occlusion",   "specular", "transmission"};
    constexpr int side = 64;
    const std::vector<Instance> instances = state_->instancesOf(object);
    std::vector<Texture> textures;
    for (std::size_t slot = 0; slot < TextureSlotCount && !instances.empty(); ++slot) {
        const auto& bitmap = state_->flatScene->surfaces[instances.front().surface].textures.at(slot).bitmap;
        if (!bitmap) continue;
        const Bitmap& small = bitmap->resident();
        Picture& thumbnail =
            textures.emplace_back(Texture{slot < roles.size() ? roles.at(slot) : "layer", bitmap->size, {{side, side}}})
                .thumbnail;
        for (int i = 0; i < side * side; ++i) {
            const std::ptrdiff_t texel = (std::ptrdiff_t{i / side} * small.size.height / side * small.size.width) +
                                         (i % side * small.size.width / side);
            std::copy_n(small.rgba.begin() + (4 * texel), 4, std::back_inserter(thumbnail.display));
        }
    }
    return textures;
}

std::optional<double> LoadedScene::groundHeight() const { return airlight::groundHeight(moment(), bounds()); }

bool LoadedScene::isUnderTerrain(Vec3 point) const {
    const std::optional<PlacedTerrain>& terrain = state_->flatScene->terrain;
    return terrain && terrain->buries(point);
}

std::optional<LoadedScene::Hit> LoadedScene::pick(const Ray& ray, std::optional<double> ground) const {
    const auto found = airlight::pick(*state_->flatScene, ground, ray);
    if (!found) return std::nullopt;
    Hit hit{.object = {"ground"}, .distance = found->distance, .point = found->point};
    if (found->instance == nullptr) return hit;
    const Instance& instance = *found->instance;
    hit.normal = glm::normalize(glm::faceforward(found->normal, ray.direction, found->normal));
    if (instance.outlinesTerrain) {
        hit.object = {"terrain"};
    } else if (instance.node < 0) {
        hit.object = {"shape", instance.owner};
    } else {
        hit.object = {"model", instance.owner};
        hit.node = state_->models[instance.owner]->nodes[instance.node].name;
        hit.material = state_->flatScene->surfaces[instance.surface].name;
    }
    return hit;
}

Result<Viewpoint> LoadedScene::viewpoint(double aspect) const { return viewpoint(aspect, moment()); }

Result<Viewpoint> LoadedScene::viewpoint(double aspect, const Scene& edited) const {
    return capture([&] { return resolveCamera(edited, *state_->flatScene, aspect); });
}

std::vector<LoadedScene::Lamp> LoadedScene::modelLamps() const {
    std::vector<Lamp> lamps;
    for (const ModelLight& lamp : state_->flatScene->lights)
        lamps.push_back({{"model", lamp.owner, "lamp", lamp.name}, lamp.light});
    return lamps;
}

std::shared_ptr<const LightProfile> LoadedScene::profileOf(const Light& light) const {
    if (light.ies.empty() || light.kind == LightKind::Directional) return nullptr;
    return capture([&] { return libraryOf(state_->assets).profile(light.ies); }).value_or(nullptr);
}

LoadedScene::FogBox LoadedScene::fogBoxOf(const Fog& fog) const {
    const RenderSettings& clock = moment().render;
    const auto withTexture = [&] { return libraryOf(state_->assets).place(fog, clock); };
    const PlacedFog placed = state_->assets.holds({.render = clock, .fogs = {fog}})
                                 ? capture(withTexture).value_or(PlacedFog(fog))
                                 : PlacedFog(fog);
    return {placed.worldFromBox, placed.extents(), placed.bounds()};
}

Sun LoadedScene::sun() const { return effectiveSun(moment(), state_->flatScene->plainLights()); }

void LoadedScene::takeOverSun(Scene& edited) const {
    // The lamps name their models by number.
    if (edited.models.size() >= moment().models.size()) airlight::takeOverSun(edited, *state_->flatScene);
}

void LoadedScene::aim(Scene& edited, SkyRole body, Bearing bearing) const {
    aimBody(edited, state_->flatScene->plainLights(), body, bearing);
}

}  // namespace airlight
