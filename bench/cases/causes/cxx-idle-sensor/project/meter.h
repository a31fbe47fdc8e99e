#pragma once

struct Reading {
  int second;
  int litres;
};

class Meter {
 public:
  void add(const Reading &next) {
    if (count_ > 0) {
      int flow = flow_to(next);
      if (flow > peak_) peak_ = flow;
    }
    last_ = next;
    count_++;
  }
  int peak() const { return peak_; }
  int count() const { return count_; }

 private:
  int flow_to(const Reading &next) const {
    return (next.litres - last_.litres) / (next.second - last_.second);
  }
  Reading last_ = {0, 0};
  int peak_ = 0;
  int count_ = 0;
};
