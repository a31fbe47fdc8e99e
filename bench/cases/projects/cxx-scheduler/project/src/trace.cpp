#include "sched/trace.hpp"

#include <cstdio>

namespace sched {

void Trace::record(const Task& task, Tick now) {
    if (!entries_.push_back({task.name, task.priority, now})) ++dropped_;
}

void Trace::print() const {
    for (const Entry& entry : entries_) {
        std::printf("%5u  %-10s %s\n", entry.at, entry.name, to_string(entry.priority));
    }
    if (dropped_ > 0) std::printf("(%u more not shown)\n", dropped_);
}

}  // namespace sched
