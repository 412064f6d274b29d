// Usage: airlight_windows_tests EMBED_EXE
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <numeric>

namespace {

std::string example;

/// The mean of the picture that the example saves with these settings.
double meanOfExample(const std::string& settings) {
    constexpr int values = 3 * 320 * 180;
    const std::filesystem::path file = std::filesystem::temp_directory_path() / "embed.pfm";
    std::filesystem::remove(file);
    const std::string command =
        "\"\"" + std::filesystem::absolute(example).string() + "\" --save \"" + file.string() + "\" " + settings + "\"";
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    std::vector<float> picture(values);
    std::ifstream stream(file, std::ios::binary);
    stream.seekg(-std::streamoff{sizeof(float)} * values, std::ios::end);
    EXPECT_TRUE(stream.read(reinterpret_cast<char*>(picture.data()), sizeof(float) * values).good());
    return std::accumulate(picture.begin(), picture.end(), 0.0) / values;
}

TEST(EmbedExample, ShowsGlowingFogAtItsOwnLuminanceThroughAResize) {
    EXPECT_NEAR(meanOfExample("--black sky.model=none sun.illuminance=0 fog.0.height=1000 fog.0.visibility=0.5 "
                              "fog.0.albedo=0 fog.0.emission=700"),
                700, 3);
}

}  // namespace

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    if (argc != 2) return 2;
    example = argv[1];
    return RUN_ALL_TESTS();
}
