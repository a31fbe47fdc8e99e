// Packs the sprites of a level into rows of a texture sheet.
#include <cstdio>

namespace gfx {

struct Size {
  int w, h;
  int area() const { return w * h; }
};

Size padded(int w, int h) { return Size{w + 2, h + 2}; }

template <typename T, int N>
class SmallVector {
 public:
  bool push(const T& value) {
    if (count_ == N) return false;
    items_[count_++] = value;
    return true;
  }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + count_; }

 private:
  T items_[N]{};
  int count_ = 0;
};

class Reader {
 public:
  Reader(const unsigned char* data, int length) : data_(data), left_(length) {}
  bool done() const { return left_ <= 0; }
  int byte() {
    if (done()) return 0;
    --left_;
    return *data_++;
  }

 private:
  const unsigned char* data_;
  int left_;
};

enum class Layer { Ground, Actor, Effect };

struct Sprite {
  Layer layer;
  int frames;
  Size size;
};

using Sprites = SmallVector<Sprite, 16>;

// A record is: layer and frame count in one byte, width, height.
Sprites decode(Reader in) {
  Sprites all;
  while (!in.done()) {
    const int head = in.byte();
    Sprite s{static_cast<Layer>(head >> 4), head & 15, {}};
    s.size = padded(in.byte(), in.byte());
    all.push(s);
  }
  return all;
}

class Sheet {
 public:
  explicit Sheet(int width) : width_(width) {}

  void place(Size s) {
    if (x_ + s.w > width_) {
      top_ += row_;
      x_ = row_ = 0;
    }
    x_ += s.w;
    if (s.h > row_) row_ = s.h;
    used_ += s.area();
  }
  Size size() const { return {width_, top_ + row_}; }
  int percent_used() const { return used_ ? 100 * used_ / size().area() : 0; }

 private:
  int width_;
  int x_ = 0, top_ = 0, row_ = 0, used_ = 0;
};

template <typename Wanted>
Sheet pack(const Sprites& sprites, int width, Wanted wanted) {
  Sheet sheet(width);
  for (const Sprite& s : sprites)
    for (int frame = 0; wanted(s) && frame < s.frames; ++frame) sheet.place(s.size);
  return sheet;
}

}  // namespace gfx

static const unsigned char kLevel[] = {
    0x03, 32, 32, 0x16, 24, 48, 0x14, 40, 20, 0x28, 16, 16, 0x01, 96, 12,
};

int main() {
  const auto sprites = gfx::decode(gfx::Reader(kLevel, sizeof kLevel));
  const auto sheet =
      gfx::pack(sprites, 128, [](const gfx::Sprite& s) { return s.layer != gfx::Layer::Effect; });
  std::printf("sheet %dx%d, %d%% used\n", sheet.size().w, sheet.size().h, sheet.percent_used());
}
