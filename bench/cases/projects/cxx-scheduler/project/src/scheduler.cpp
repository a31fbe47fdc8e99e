#include "sched/scheduler.hpp"

namespace sched {

bool Scheduler::add(const Task& task) {
    if (task.action == nullptr || task.due < now_) return false;
    return pending_.push(task);
}

void Scheduler::run_until(Tick end) {
    while (!pending_.empty() && pending_.top().due <= end) {
        Task task = pending_.top();
        pending_.pop();

        now_ = task.due;
        task.action(now_);
        trace_.record(task, now_);

        if (task.repeats()) {
            task.due += task.period;
            add(task);
        }
    }
    now_ = end;
}

}  // namespace sched
