#pragma once

#include "sched/sorted_queue.hpp"
#include "sched/task.hpp"
#include "sched/trace.hpp"

namespace sched {

class Scheduler {
public:
    explicit Scheduler(Trace& trace) : trace_(trace) {}

    bool add(const Task& task);
    void run_until(Tick end);
    Tick now() const { return now_; }

private:
    static constexpr std::size_t kMaxTasks = 16;

    SortedQueue<Task, kMaxTasks> pending_;
    Trace& trace_;
    Tick now_ = 0;
};

}  // namespace sched
