// The cache of pipelines stays small, and never takes one from under recorded commands.
#include <gmock/gmock.h>

#include <array>
#include <cstring>

#include "host/host.h"
#include "shaders/specialized_comp.h"

namespace airlight::gpu {
namespace {

class PipelineCache : public testing::Test {
protected:
    std::weak_ptr<const Owned<VkPipeline>> specialized(std::int32_t value) {
        return twoKept.compute(shaders::specialized_comp, twoKept.layout(bindings), std::array{value});
    }

    Host host{{.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }}};
    Buffer results{host.device(), 5 * sizeof(std::int32_t), Memory::Readback};
    Bindings bindings{storage(0, results.range())};
    Pipelines twoKept{host.device(), 2};
};

TEST_F(PipelineCache, DropsTheLongestUnused) {
    const auto first = specialized(1);
    const auto second = specialized(2);
    EXPECT_EQ(specialized(1).lock(), first.lock());
    const auto third = specialized(3);
    EXPECT_FALSE(first.expired());
    EXPECT_TRUE(second.expired());
    EXPECT_FALSE(third.expired());
}

TEST_F(PipelineCache, KeepsAllOfAFrameUntilItHasRun) {
    Recorder recorder(host.device(), twoKept, Recorder::Timing::Off);
    const auto first = specialized(0);
    host.run([&](Recorder& owner) {
        recorder.begin(owner.commands());
        for (std::int32_t value = 0; value < 5; ++value) {
            recorder.dispatch(shaders::specialized_comp, std::array{value}, bindings, Threads{});
            recorder.barrier();
        }
    });
    std::array<std::int32_t, 5> written{};
    std::memcpy(written.data(), results.data(), results.size());
    EXPECT_THAT(written, testing::ElementsAre(0, 1, 2, 3, 4));
    EXPECT_FALSE(first.expired());

    recorder.begin(VK_NULL_HANDLE);
    specialized(5);
    EXPECT_TRUE(first.expired());
}

}  // namespace
}  // namespace airlight::gpu
