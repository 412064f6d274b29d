#pragma once

#include <ctime>
#include <map>
#include <string>
#include <utility>

namespace airlight {

/// Shares this thread's CPU time out between named stages.
class StageClock {
public:
    /// Gives the time since the last call to `stage`.
    void finished(const std::string& stage) {
        const double time = now();
        seconds[stage] += time - std::exchange(last_, time);
    }

    std::map<std::string, double> seconds;

private:
    static double now() {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) * 1e-9);
    }

    double last_ = now();
};

}  // namespace airlight
