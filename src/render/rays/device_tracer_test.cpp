// The device's rays find what Embree's do.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "assets/moment.h"
#include "assets/shapes.h"
#include "host/host.h"
#include "render/rays/ray_tracer.h"
#include "support/gltf_builder.h"
#include "support/grid_files.h"
#include "support/moved_room.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using shared::HitData;
using shared::RayData;

/// A GPU filters textures with weights of 8 bits.
bool alike(glm::vec3 first, glm::vec3 second) { return glm::distance(first, second) < 0.02F; }

bool alike(const HitData& a, const HitData& b) {
    if (a.distance < 0 || b.distance < 0) return a.distance == b.distance && alike(a.weight, b.weight);
    const float scale = glm::max(glm::length(a.weight), 1.0F);
    return a.material == b.material && std::abs(a.distance - b.distance) < 1e-3F * (1 + a.distance) &&
           alike(a.weight / scale, b.weight / scale) && alike(a.normal, b.normal) &&
           alike(a.faceNormal, b.faceNormal) && alike(a.color, b.color) && alike(a.emission, b.emission) &&
           alike(glm::vec3(a.roughness, a.metallic, a.transmission), {b.roughness, b.metallic, b.transmission});
}

class DeviceRays : public testing::Test {
protected:
    static constexpr int rayCount = 6000;

    static DeviceOptions optionsFor(Rays rays) {
        DeviceOptions options{.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }};
        options.rays = rays;
        return options;
    }

    void SetUp() override {
        if (!gpu::chooseDevice(unwrap(listDevices()), "auto").rayTracing)
            GTEST_SKIP() << "the device has no ray-tracing pipelines";
        host_.emplace(optionsFor(Rays::Device));
        gpuScene_.emplace(host_->device(), TextureBudget{.bytes = 1U << 30U});
    }

    /// Random texels, from `least` up.
    Json map(int least = 0, const Json& sampler = Json::object()) {
        std::vector<std::uint8_t> rgba(4 * 4 * 4);
        std::ranges::generate(rgba, [&] { return least + (rng_() % (256 - least)); });
        return {{"index", cards.texture({4, 4}, rgba, sampler)}};
    }

    /// Cards of each kind of surface, one behind the other, their mirror image, and some shapes.
    void furnish(Vec3 centre) {
        Json tiled = map(0, {{"wrapS", 33648}, {"wrapT", 33071}, {"magFilter", 9728}});
        tiled["texCoord"] = 1;
        tiled["extensions"]["KHR_texture_transform"] = {{"scale", {2.5, 1.5}}, {"rotation", 0.4}};
        const std::vector<Json> materials{
            {{"pbrMetallicRoughness", {{"baseColorTexture", tiled}, {"metallicRoughnessTexture", map()}}},
             {"normalTexture", map(100)},
             {"emissiveTexture", map()},
             {"emissiveFactor", {1, 1, 1}}},
            {{"alphaMode", "MASK"}, {"pbrMetallicRoughness", {{"baseColorTexture", map()}}}},
            {{"alphaMode", "BLEND"}, {"pbrMetallicRoughness", {{"baseColorTexture", map()}}}},
            {{"pbrMetallicRoughness",
              {{"baseColorTexture", map(150)}, {"metallicFactor", 0.3}, {"metallicRoughnessTexture", map()}}},
             {"extensions",
              {{"KHR_materials_transmission", {{"transmissionFactor", 0.9}, {"transmissionTexture", map(150)}}}}}}};
        for (std::size_t i = 0; i < materials.size(); ++i)
            cards.rootNode({{"mesh", cards.mesh(cards.square(materials[i]))}, {"translation", {0.2 * i, 0, 0.5 * i}}});
        const fs::path file = cards.write();
        scene.models = {{file, centre + Vec3(-1.5, 0, -1), {10, 20, 5}},
                        {file, centre + Vec3(1.5, 0, -1), {0, -15, 30}, {-1, 1.5, 0.7}}};
        scene.shapes = {
            {ShapeKind::Sphere, centre + Vec3(0, 2, 1), {20, 0, 40}, {2, 1, 1.5}, {}, Size{256, 128}},
            {ShapeKind::Box, centre + Vec3(0, -2, 1), {0, 30, 0}, Vec3(1.5), {.opacity = 0.4}},
            {ShapeKind::Torus, centre + Vec3(2, -1, 2), {50, 0, 0}, {2, 0.6, 2}, {.winding = Winding::Clockwise}},
            {ShapeKind::Box, centre + Vec3(-2, 1, 2), Vec3(0), Vec3(1), {.shadows = false}}};
    }

    /// Rays from round `centre` toward it. Returns the materials that they found.
    std::set<int> expectAgreement(Vec3 centre, float radius) {
        const Vec3 eye = centre + Vec3(0.3, 1.1, 7.7);
        std::uniform_real_distribution<float> unit;
        const auto near = [&] {
            return glm::vec3(centre - eye) + radius * (2.0F * glm::vec3{unit(rng_), unit(rng_), unit(rng_)} - 1.0F);
        };
        std::vector<RayData> rays(rayCount);
        for (RayData& ray : rays) {
            const glm::vec3 origin = near();
            ray = {origin, unit(rng_) < 0.3F ? radius : INFINITY, glm::normalize(near() - origin), unit(rng_)};
        }
        rays[0].far = 0;
        rays[1].origin.x = NAN;
        rays[2].direction = glm::vec3(0);

        world_.update(freeze(scene, library_), library_);
        gpuScene_->update(graph_, world_, true);
        traced_ = std::make_shared<TracedGeometry>(world_.geometry(), world_.generation(), traced_.get());
        const auto [hits, visibilities] = trace(*embree_, rays, eye);
        const auto [deviceHits, deviceVisibilities] = trace(*device_, rays, eye);
        std::vector<int> wrongHits;
        std::vector<int> wrongVisibilities;
        std::set<int> materials;
        for (int i = 0; i < rayCount; ++i) {
            if (!alike(hits[i], deviceHits[i])) wrongHits.push_back(i);
            if (!alike(visibilities[i], deviceVisibilities[i])) wrongVisibilities.push_back(i);
            if (deviceHits[i].distance >= 0) materials.insert(deviceHits[i].material);
        }
        // Filtering in 8 bits decides a ray whose alpha is that close to a cutoff, or to its chance.
        EXPECT_THAT(wrongHits, testing::SizeIs(testing::Le(rayCount / 256)));
        EXPECT_THAT(wrongVisibilities, testing::SizeIs(testing::Le(rayCount / 256)));
        for (int i = 0; i < 3; ++i)
            EXPECT_TRUE(deviceHits[i].distance < 0 && deviceVisibilities[i] == glm::vec4(1)) << i;
        return materials;
    }

    Scene scene = darkScene({32, 18});
    GltfBuilder cards;

private:
    std::pair<std::vector<HitData>, std::vector<glm::vec4>> trace(RayTracer& tracer, const std::vector<RayData>& rays,
                                                                  Vec3 eye) {
        const auto buffer = [&](std::size_t bytes) { return graph_.buffer("", bytes, gpu::Memory::Readback); };
        const gpu::BufferId input = buffer(sizeof(RayData) * (rayCount + 10));
        const gpu::BufferId queues = buffer(2 * sizeof(shared::QueueData));
        const gpu::BufferId hits = buffer(sizeof(HitData) * rayCount);
        const gpu::BufferId visibilities = buffer(sizeof(glm::vec4) * rayCount);
        graph_.upload(input, gpu::blobOf(rays));
        graph_.upload(queues,
                      gpu::blobOf(std::vector<shared::QueueData>{{.count = rayCount}, {.count = rayCount / 2}}));
        tracer.update(graph_, *gpuScene_, traced_, traced_);
        tracer.trace(graph_, {{RayBatch::Kind::Nearest, input, hits, queues, 0, 1, eye, rayCount / 3},
                              {RayBatch::Kind::Visibility, input, visibilities, queues, 1, 2, eye, rayCount / 7}});
        graph_.require(hits);
        graph_.require(visibilities);
        host_.value().run([&](gpu::Recorder& recorder) { graph_.execute(recorder); });
        const auto copied = []<class T>(std::span<T> values) { return std::vector(values.begin(), values.end()); };
        return {copied(hits.mapped<HitData>()), copied(visibilities.mapped<glm::vec4>())};
    }

    std::mt19937 rng_{1};
    std::optional<gpu::Host> host_;
    gpu::Graph graph_;
    AssetLibrary library_;
    World world_;
    std::optional<GpuScene> gpuScene_;
    std::shared_ptr<const TracedGeometry> traced_;
    std::unique_ptr<RayTracer> embree_ = makeEmbreeTracer(), device_ = makeDeviceTracer();
};

TEST_F(DeviceRays, AgreeWithEmbreeFarFromTheOriginAndAfterEachKindOfEdit) {
    const Vec3 centre(40'000, 300, -25'000);
    furnish(centre);
    EXPECT_EQ(expectAgreement(centre, 3).size(), 11U) << "all but the box that casts no shadow";
    scene.models[0].position.y += 0.8;
    scene.shapes[0].rotation.z += 50;
    expectAgreement(centre, 3);
    scene.shapes[1].material.opacity = 0.7;
    scene.shapes[2].material.transmission = 0.5;
    expectAgreement(centre, 3);
    scene.shapes[0].segments = Size{5, 4};
    scene.shapes[3].material.shadows = true;
    EXPECT_EQ(expectAgreement(centre, 3).size(), 12U);
    scene.models.clear();
    scene.shapes.clear();
    EXPECT_THAT(expectAgreement(centre, 3), testing::IsEmpty());
}

TEST_F(DeviceRays, AgreeOnAMeshThatIsFlattenedAndOneThatMorphs) {
    Json primitive = cards.square(Json::object());
    const std::size_t vertices = cards.root["accessors"][primitive["attributes"]["POSITION"].get<int>()]["count"];
    std::vector<float> offsets(3 * vertices);
    offsets[2] = 1.5;
    primitive["targets"] = {{{"POSITION", cards.floats(offsets, 3)}}};
    const int node = cards.rootNode({{"mesh", cards.mesh(primitive)}});
    cards.add("animations", {{"samplers", {{{"input", cards.floats({0, 1}, 1)}, {"output", cards.floats({0, 1}, 1)}}}},
                             {"channels", {{{"sampler", 0}, {"target", {{"node", node}, {"path", "weights"}}}}}}});
    cards.rootNode(
        {{"mesh", cards.mesh(cards.square(Json::object()))}, {"translation", {0, 0, -1}}, {"scale", {1, 1, 0}}});
    scene.models = {{.file = cards.write()}};
    for (const int frame : {1, 10, 20}) {
        scene.render.frame = frame;
        EXPECT_THAT(expectAgreement(Vec3(0), 2), testing::Not(testing::IsEmpty()));
    }
}

TEST_F(DeviceRays, AgreeOnAModelOfMeshesThatAreTurnedFlatOrFarFromTheirOwnOrigin) {
    const auto colored = [](double red) {
        return Json{{"pbrMetallicRoughness", {{"baseColorFactor", {red, 1, 1, 1}}}}};
    };
    const auto add = [&](const Json& primitive, Json node) {
        node["mesh"] = cards.mesh(primitive);
        cards.rootNode(node);
    };
    add(cards.square(colored(0.2)),
        {{"translation", {0, 0, 1}}, {"rotation", {0.6, 0, 0, 0.8}}, {"scale", {-1, 2, 1}}});
    add(cards.square(colored(0.4)), {{"translation", {0.5, 0, -1}}, {"scale", {1, 1, 0}}});
    TriangleList far = shapeTriangles(ShapeKind::Box);
    for (glm::vec3& point : far.positions) point.x += 0x1p21F;
    add(cards.primitive(far, colored(0.6)),
        {{"translation", {0.3 - (0.8 * 0x1p21), 0.3, 0}}, {"scale", Json{0.8, 1, 1}}});
    scene.models = {{.file = cards.write()}};
    EXPECT_EQ(expectAgreement(Vec3(0), 2).size(), 3U);
    scene.models[0].rotation.y = 40;
    EXPECT_EQ(expectAgreement(Vec3(0), 2).size(), 3U);
}

TEST_F(DeviceRays, AgreeOnTerrainNaturalOrDraped) {
    const auto hills = [](glm::ivec3 at) { return 30'000 + (25'000 * std::sin(0.4 * at.x) * std::cos(0.3 * at.y)); };
    const fs::path file = writePng16(cards.folder / "hills.png", {37, 22}, gridOf({37, 22, 1}, hills).values);
    scene.terrain = Terrain{.file = file, .size = Vec2(3000, 2000), .height = 1900};
    EXPECT_EQ(expectAgreement({0, 900, 0}, 1800).size(), 1U);
    scene.terrain->image = file;
    scene.terrain->height = 600;
    EXPECT_EQ(expectAgreement({0, 300, 0}, 1800).size(), 1U);
}

TEST_F(DeviceRays, ComputeShadersDrawWhatTheRasterUnitsDo) {
    scene = sceneFrom(R"(
        render = { size = [96, 54], quality = "draft", indirect = false }
        camera = { position = [0.3, 0.2, 7], look_at = [0, 0, 0] }
        sun = { azimuth = 150, elevation = 30 }
        sky = { model = "none" }
        light = [{ position = [0, 1, 4], intensity = 3e5 }])");
    furnish(Vec3(0));
    scene.shapes[0].segments = Size{96, 48};
    // The floor passes under the camera, and so crosses its near plane.
    scene.shapes.push_back({ShapeKind::Box, {0, -3, 0}, Vec3(0), {30, 0.2, 30}});
    const auto rendererWith = [](Raster raster) {
        DeviceOptions options = optionsFor(Rays::Device);
        options.raster = raster;
        return unwrap(Renderer::create(options));
    };
    Renderer units = rendererWith(Raster::Hardware), compute = rendererWith(Raster::Compute);
    const auto expectAlike = [&] {
        const Shot first{unwrap(units.render(scene, PictureContent::Layers))},
            second{unwrap(compute.render(scene, PictureContent::Layers))};
        int unlike = 0;
        for (int i = 0; i < 96 * 54; ++i) {
            const auto apart = [&](std::vector<float> Picture::* layer) {
                return glm::distance(first.at(first.*layer, i % 96, i / 96), second.at(second.*layer, i % 96, i / 96));
            };
            // Snapping a corner by 1/256 of a pixel also moves the depth of a steep face.
            float slope = 0;
            for (const int other : {std::max(i - 96, i % 96), i + 96 < 96 * 54 ? i + 96 : i}) {
                if (alike(first.at(first.normal, i % 96, i / 96), first.at(first.normal, other % 96, other / 96)))
                    slope = std::max(slope, std::abs(first.depth[i] - first.depth[other]));
            }
            const double allowed = 0.01 + (slope / 256);
            unlike +=
                apart(&Picture::normal) > 0.05 || apart(&Picture::albedo) > 0.05 || apart(&Picture::depth) > allowed
                    ? 1
                    : 0;
        }
        // The units snap corners to a grid, which decides a few pixels on edges.
        EXPECT_LT(unlike, 96 * 54 / 200);
        EXPECT_LT(difference(first, second), 0.01);
    };
    expectAlike();
    scene.camera.projection = Projection::Orthographic;
    scene.models[0].position.y += 0.5;
    scene.shapes[0].material.cull = Cull::Front;
    expectAlike();
}

TEST_F(DeviceRays, DrawThePictureThatEmbreeDoes) {
    scene = sceneFrom(R"(
        render = { size = [32, 18], quality = "realtime", samples = 4 }
        camera = { position = [0, 0, 8], look_at = [0, 0, 0] }
        sun = { azimuth = 150, elevation = 30 }
        sky = { model = "none" })");
    furnish(Vec3(0));
    scene.shapes[0].segments.reset();
    scene.shapes[0].material = {.metallic = 1, .roughness = 0};
    scene.shapes.push_back({ShapeKind::Box, {0, 0, -3}, Vec3(0), {16, 10, 0.2}, {.baseColor = Color::grey(0.9)}});
    scene.shapes.push_back(glowing(ShapeKind::Box, {0, 9, 4}, {10, 0.2, 6}, 100'000));
    const auto shoot = [&](Renderer& renderer) { return Shot{unwrap(renderer.render(scene, PictureContent::Layers))}; };
    Renderer onCpu = unwrap(Renderer::create(optionsFor(Rays::Cpu)));
    Renderer onDevice = unwrap(Renderer::create(optionsFor(Rays::Device)));
    const Shot traced = shoot(onDevice);
    EXPECT_LT(difference(shoot(onCpu), traced), 0.005);
    scene.render.indirect = false;
    EXPECT_GT(difference(shoot(onCpu), traced), 0.05) << "the rays must matter to the picture";
}

TEST_F(DeviceRays, KeepTheSunOutOfARoomThatIsBeingMoved) {
    Renderer renderer = unwrap(Renderer::create(optionsFor(Rays::Device)));
    EXPECT_LT(lightInAMovedRoom(renderer), 1.25);
}

}  // namespace
}  // namespace airlight::test
