#include "gpu/graph.h"

#include <gmock/gmock.h>

#include "host/host.h"

namespace airlight::gpu {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class GraphTest : public testing::Test {
protected:
    void pass(char name, std::vector<ResourceId> reads, std::vector<ResourceId> writes, Version inputs = 0) {
        graph.add({std::move(reads), std::move(writes)}, versionOf(name, inputs),
                  [this, name](Recorder&) { ran_.push_back(name); });
    }

    std::string execute(const ResourceId& result) {
        graph.require(result);
        host.run([&](Recorder& recorder) { graph.execute(recorder); });
        return std::exchange(ran_, {});
    }

    Host host{{.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }}};
    Graph graph;
    BufferId a = graph.buffer("a", 16), b = graph.buffer("b", 16), c = graph.buffer("c", 16);

private:
    std::string ran_;
};

TEST_F(GraphTest, RunsWhatAChangeReachesAndNothingElse) {
    const auto frame = [&](Version first, Version second) {
        pass('A', {}, {a}, first);
        pass('B', {}, {b}, second);
        pass('C', {a, b}, {c});
        return execute(c);
    };
    EXPECT_EQ(frame(1, 1), "ABC");
    EXPECT_EQ(frame(1, 1), "");
    EXPECT_EQ(frame(1, 2), "BC");
    EXPECT_EQ(frame(2, 2), "AC");
}

TEST_F(GraphTest, LeavesOutWhatNoResultNeedsUntilOneDoes) {
    const auto frame = [&](const BufferId& result) {
        pass('A', {}, {a});
        pass('B', {}, {b});
        return execute(result);
    };
    EXPECT_EQ(frame(a), "A");
    EXPECT_EQ(frame(b), "B");
}

TEST_F(GraphTest, RemakesWhatAnotherPassOverwrites) {
    const auto frame = [&](Version first) {
        pass('A', {}, {a}, first);
        pass('B', {a}, {b});
        pass('C', {}, {a});
        pass('D', {a, b}, {c});
        return execute(c);
    };
    EXPECT_EQ(frame(1), "ABCD");
    EXPECT_EQ(frame(1), "");
    EXPECT_EQ(frame(2), "ABCD");
}

TEST_F(GraphTest, DoesNotEvenDeclareWhatIsCached) {
    std::vector<Version> declared;
    for (const Version key : {1, 1, 2}) {
        graph.cached({a}, key, [&] {
            declared.push_back(key);
            pass('A', {}, {a}, uniqueVersion());
        });
        execute(a);
    }
    EXPECT_THAT(declared, ElementsAre(1, 2));
}

// The validation layers fail this for a missing barrier.
TEST_F(GraphTest, OrdersCopiesThatDependOnEachOther) {
    const BufferId seen = graph.buffer("seen", 16, Memory::Readback);
    graph.upload(a, blobOf(std::array{1, 2, 3, 4}));
    graph.copy(a, b, {0, 0, 16});
    graph.upload(a, blobOf(std::array{5, 6, 7, 8}));
    graph.copy(a, b, {0, 8, 8});
    graph.copy(b, seen, {0, 0, 16});
    EXPECT_THAT(execute(seen), IsEmpty());
    EXPECT_THAT(seen.mapped<int>(), ElementsAre(1, 2, 5, 6));
}

}  // namespace
}  // namespace airlight::gpu
