#include "host/instance.h"

#include <gtest/gtest.h>

#include "core/failure.h"

namespace airlight::gpu {
namespace {

TEST(DeviceChoice, PrefersTheLargestUsableDiscreteGpu) {
    const std::vector<DeviceInfo> devices{
        {.index = 0, .type = DeviceType::Cpu, .memoryBytes = 90},
        {.index = 1, .type = DeviceType::Integrated, .memoryBytes = 50},
        {.index = 2, .type = DeviceType::Discrete, .memoryBytes = 4},
        {.index = 3, .type = DeviceType::Discrete, .memoryBytes = 8},
        {.index = 4, .type = DeviceType::Discrete, .memoryBytes = 16, .missing = "Vulkan 1.3"}};
    EXPECT_EQ(chooseDevice(devices, "auto").index, 3);
    EXPECT_EQ(chooseDevice(devices, "GPU").index, 3);
    EXPECT_EQ(chooseDevice(devices, "cpu").index, 0);
    EXPECT_EQ(chooseDevice(devices, "1").index, 1);
    for (const char* choice : {"4", "5", "gpuu"}) EXPECT_THROW(chooseDevice(devices, choice), Failure) << choice;
    EXPECT_THROW(chooseDevice({devices[0]}, "gpu"), Failure);
}

TEST(DeviceChoice, RaysGoToAGpuThatCanTraceThemUnlessToldOtherwise) {
    const DeviceInfo able{.type = DeviceType::Integrated, .rayTracing = true};
    const DeviceInfo unable{.type = DeviceType::Discrete};
    const DeviceInfo software{.type = DeviceType::Cpu, .rayTracing = true};
    EXPECT_TRUE(tracesRays(able, Rays::Auto));
    EXPECT_FALSE(tracesRays(able, Rays::Cpu));
    EXPECT_FALSE(tracesRays(unable, Rays::Auto));
    EXPECT_FALSE(tracesRays(software, Rays::Auto));
    EXPECT_TRUE(tracesRays(software, Rays::Device));
    EXPECT_THROW(tracesRays(unable, Rays::Device), Failure);
}

}  // namespace
}  // namespace airlight::gpu
