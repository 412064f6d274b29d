// Work that is handed to other processes or machines. A task and its answer are bytes.
#pragma once

#include <airlight/farm.h>

#include <functional>
#include <string>

namespace airlight {

struct Tasks {
    std::size_t count = 0;
    std::function<std::string(std::size_t)> taskAt;

    /// Takes each answer once, in any order, on the thread that called the farm. It throws to stop the rest.
    std::function<void(std::size_t, const std::string& answer)> deliver;

    /// Is called now and then while no answer comes, and may throw too.
    std::function<void()> idle;
};

/// Returns when every task is answered.
using Farm = std::function<void(const Tasks&)>;

/// Empty if the scheduler is.
Farm farmOf(const Scheduler& scheduler);

}  // namespace airlight
