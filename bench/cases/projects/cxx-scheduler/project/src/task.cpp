#include "sched/task.hpp"

namespace sched {

bool operator>(const Task& a, const Task& b) {
    if (a.due != b.due) return a.due > b.due;
    return a.priority > b.priority;
}

const char* to_string(Priority priority) {
    switch (priority) {
        case Priority::High: return "high";
        case Priority::Normal: return "normal";
        case Priority::Low: return "low";
    }
    return "?";
}

}  // namespace sched
