// Loading models that a test writes.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "assets/flat_scene.h"
#include "core/failure.h"
#include "support/files.h"

namespace airlight::test {

class ModelTest : public testing::Test {
protected:
    ModelAsset load(const std::string& name, std::string_view bytes) const {
        return loadModel(folder.write(name, bytes));
    }

    /// Only a fault of the input counts, since those are status 2.
    std::string errorOf(const std::string& name, std::string_view bytes) const {
        const Result<ModelAsset> model = capture([&] { return load(name, bytes); });
        return model || model.error().code == ErrorCode::Internal ? "not refused" : describe(model.error());
    }

    /// The last `spare` bytes are not needed.
    void expectEveryCutRefused(const std::string& name, const std::string& whole, std::size_t spare) const {
        ASSERT_EQ(errorOf(name, whole), "not refused");
        for (std::size_t size = 0; size + spare < whole.size(); ++size)
            ASSERT_THAT(errorOf(name, whole.substr(0, size)), testing::HasSubstr(name)) << size << " bytes";
    }

    static std::vector<std::string> messagesOf(const Warnings& warnings) {
        std::vector<std::string> messages;
        for (const Diagnostic& warning : warnings) messages.push_back(warning.message);
        return messages;
    }

    static void expectBounds(const Bounds& bounds, Vec3 low, Vec3 high) {
        EXPECT_LT(glm::distance(bounds.low, low) + glm::distance(bounds.high, high), 1e-5);
    }

    ScratchFolder folder;
};

}  // namespace airlight::test
