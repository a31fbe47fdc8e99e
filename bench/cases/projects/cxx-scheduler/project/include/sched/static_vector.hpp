#pragma once

#include <cstddef>

namespace sched {

// A vector whose storage lives inside the object.
template <typename T, std::size_t Capacity>
class StaticVector {
public:
    bool push_back(const T& value) {
        if (size_ == Capacity) return false;
        items_[size_++] = value;
        return true;
    }

    void pop_back() { --size_; }

    T& operator[](std::size_t i) { return items_[i]; }
    const T& operator[](std::size_t i) const { return items_[i]; }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }

private:
    T items_[Capacity]{};
    std::size_t size_ = 0;
};

}  // namespace sched
