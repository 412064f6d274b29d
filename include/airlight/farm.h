// Handing a batch's work to other processes or machines, which see the same files. A task and its answer are bytes.
#pragma once

#include <airlight/diagnostic.h>

#include <functional>
#include <memory>
#include <string_view>

namespace airlight {

/// A scheduler calls these on the thread that called it. On an error it stops, and returns that.
struct TaskList {
    std::size_t count = 0;
    std::function<Result<std::string>(std::size_t index)> taskAt{};

    /// Takes each answer once, in any order.
    std::function<Result<void>(std::size_t index, const std::string& answer)> deliver{};

    /// To be called now and then while no answer comes, so that the batch can be cancelled.
    std::function<Result<void>()> idle{};
};

/// Has workers answer every task, and then returns. An empty one leaves the work to this process.
using Scheduler = std::function<Result<void>(const TaskList&)>;

/// Answers the tasks of sequences and sweeps, and keeps its device and meshes between those of one run. A picture's
/// error is part of its answer. One thread may use it at a time.
class FrameWorker {
public:
    FrameWorker();
    FrameWorker(FrameWorker&&) noexcept;
    FrameWorker& operator=(FrameWorker&&) noexcept;
    ~FrameWorker();

    Result<std::string> answer(std::string_view task);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The same for fogPhotoFiles(). Any thread may call it, and each keeps its buffers and its device for its next task.
Result<std::string> answerPhotoTask(const std::string& task);

}  // namespace airlight
