#include "core/farm.h"

#include "core/failure.h"

namespace airlight {

Farm farmOf(const Scheduler& scheduler) {
    if (!scheduler) return {};
    return [scheduler](const Tasks& tasks) {
        std::size_t answers = 0;
        const auto require = [&](std::size_t index) {
            if (index >= tasks.count) reject("there are {} tasks, so none has the number {}", tasks.count, index);
        };
        const auto taskAt = [&](std::size_t index) {
            return capture([&] {
                require(index);
                return tasks.taskAt(index);
            });
        };
        const auto deliver = [&](std::size_t index, const std::string& answer) {
            return capture([&] {
                require(index);
                tasks.deliver(index, answer);
                ++answers;
            });
        };
        unwrap(scheduler(
            {tasks.count, taskAt, deliver, [&] { return tasks.idle ? capture(tasks.idle) : Result<void>(); }}));
        if (answers != tasks.count) reject("the scheduler answered {} of {} tasks", answers, tasks.count);
    };
}

}  // namespace airlight
