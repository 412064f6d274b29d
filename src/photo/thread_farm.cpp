#include "photo/thread_farm.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace airlight {
namespace {

class TaskPool {
public:
    TaskPool(const Tasks& tasks, std::size_t threads) : tasks_(tasks), working_(threads) {}

    void work(const std::function<TaskRunner()>& makeRunner) {
        guarded([&] {
            const TaskRunner run = makeRunner();
            std::unique_lock lock(mutex_);
            while (!error_ && next_ < tasks_.count) {
                const std::size_t index = next_++;
                const std::string task = tasks_.taskAt(index);
                lock.unlock();
                std::string answer = run(task);
                lock.lock();
                answers_.emplace_back(index, std::move(answer));
                changed_.notify_one();
            }
        });
        const std::lock_guard lock(mutex_);
        --working_;
        changed_.notify_one();
    }

    void deliverAll() {
        for (bool more = true; more;) {
            std::unique_lock lock(mutex_);
            changed_.wait_for(lock, std::chrono::milliseconds(100), [&] { return !answers_.empty() || working_ == 0; });
            const auto ready = std::exchange(answers_, {});
            more = working_ > 0;
            lock.unlock();
            for (const auto& answer : ready) guarded([&] { tasks_.deliver(answer.first, answer.second); });
            if (ready.empty() && more && tasks_.idle) guarded(tasks_.idle);
        }
        if (error_) std::rethrow_exception(error_);
    }

private:
    /// The first error stops new tasks, and is thrown at the end.
    void guarded(const std::function<void()>& step) try { step(); } catch (...) {
        const std::lock_guard lock(mutex_);
        if (!error_) error_ = std::current_exception();
    }

    const Tasks& tasks_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t next_ = 0, working_;
    std::vector<std::pair<std::size_t, std::string>> answers_;
    std::exception_ptr error_;
};

}  // namespace

Farm threadFarm(std::size_t threads, std::function<TaskRunner()> makeRunner) {
    return [threads, makeRunner = std::move(makeRunner)](const Tasks& tasks) {
        const std::size_t count = std::min(threads, tasks.count);
        TaskPool pool(tasks, count);
        std::vector<std::jthread> running;
        for (std::size_t i = 0; i < count; ++i) running.emplace_back([&] { pool.work(makeRunner); });
        pool.deliverAll();
    };
}

}  // namespace airlight
