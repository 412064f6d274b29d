#pragma once

#include "core/farm.h"

namespace airlight {

using TaskRunner = std::function<std::string(const std::string& task)>;

/// A farm of this process's threads, each with a runner of its own. When it is told to stop, tasks that have begun are
/// finished and delivered first.
Farm threadFarm(std::size_t threads, std::function<TaskRunner()> makeRunner);

}  // namespace airlight
