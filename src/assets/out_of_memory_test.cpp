#include <stb_image_write.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "support/gltf_builder.h"
#include "support/models.h"
#include "support/photos.h"

namespace airlight::test {
namespace {

/// While it lives, the process can map only so much more.
class AddressSpaceLimit {
public:
    explicit AddressSpaceLimit(std::size_t megabytes) {
        std::size_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        getrlimit(RLIMIT_AS, &before_);
        const rlimit lowered{(pages * getpagesize()) + (megabytes << 20U), before_.rlim_max};
        setrlimit(RLIMIT_AS, &lowered);
    }
    AddressSpaceLimit(const AddressSpaceLimit&) = delete;
    AddressSpaceLimit& operator=(const AddressSpaceLimit&) = delete;
    ~AddressSpaceLimit() { setrlimit(RLIMIT_AS, &before_); }

private:
    rlimit before_{};
};

class OutOfMemory : public ModelTest {
protected:
    void SetUp() override {
#ifdef __has_feature
#if __has_feature(address_sanitizer)
        GTEST_SKIP() << "ASan ends a program whose allocation fails";
#endif
#endif
    }

    /// The limit rises in steps, so that the decoder's own allocations fail as well as the project's.
    static void expectWholeOrOutOfMemory(const fs::path& file) {
        // This also starts the threads.
        ASSERT_TRUE(loadModel(file).surfaces.at(0).textures[BaseColorMap].bitmap) << file;
        for (const std::size_t megabytes : {16, 72, 100}) {
            const Result<ModelAsset> model = capture([&] {
                const AddressSpaceLimit limit(megabytes);
                return loadModel(file);
            });
            if (model) {
                EXPECT_GT(megabytes, 64);
                EXPECT_TRUE(model->surfaces.at(0).textures[BaseColorMap].bitmap) << file << megabytes;
            } else {
                EXPECT_EQ(model.error().code, ErrorCode::Internal) << describe(model.error());
                EXPECT_THAT(describe(model.error()), testing::ContainsRegex("big\\..*out of memory"));
            }
        }
    }

    /// 64 MiB, which is more than malloc keeps spare.
    const Pixels big{{4096, 4096}, 4, SampleType::Uint8, std::vector<std::uint8_t>(std::size_t{64} << 20U, 255)};
};

TEST_F(OutOfMemory, NoTextureIsLeftOutForIt) {
    stbi_write_tga((folder / "big.tga").c_str(), 4096, 4096, 4, big.bytes.data());
    for (const std::string name : {"big.png", "big.jpg", "big.tif", "big.tga"}) {
        if (name != "big.tga") savePixels(folder / name, big);
        folder.write("a.mtl", "newmtl m\nd 0.5\nmap_Kd " + name);
        expectWholeOrOutOfMemory(folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"));
    }
    GltfBuilder gltf;
    const int texture = gltf.add("textures", {{"source", gltf.add("images", {{"uri", folder / "big.png"}})}});
    const Json material{{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", texture}}}}}};
    gltf.rootNode({{"mesh", gltf.mesh(gltf.square(material))}});
    expectWholeOrOutOfMemory(gltf.write());
}

}  // namespace
}  // namespace airlight::test
