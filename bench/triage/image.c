// A reader of a binary image format, with five planted bugs. After `IM` come chunks of a tag, a
// length and that many bytes.
#include "harness.h"

typedef struct { int width, height, colours; uint8_t *palette; unsigned sum; } Image;

static void die(void) { abort(); }

static void read_header(Image *image, const uint8_t *data, int size) {
  if (size < 2) return;
  image->width = data[0];
  image->height = data[1];
  // Bug 1: a huge square image aborts, without a word.
  CHECK(image->width <= 200 || image->height <= 200);
  if (image->width > 200 && image->height > 200) die();
}

static void read_palette(Image *image, const uint8_t *data, int size) {
  free(image->palette);
  image->palette = memcpy(malloc(size + 1), data, size);
  image->colours = size;
}

// Bug 2: the palette is dropped, and its pointer stays.
static void read_reset(Image *image) {
  static uint8_t none;
  if (!image->palette) return;
  free(image->palette);
  CHECK_HIDDEN(image->colours <= 1);
  image->sum += image->colours > 1 ? image->palette[0] : none;
  image->palette = NULL;
}

// Bug 3: a run of pixels is written past the row.
static void read_run(Image *image, const uint8_t *data, int size) {
  uint8_t row[64] = {0};
  CHECK(size < 2 || !image->width || data[0] <= 64);
  if (size >= 2 && image->width) memset(row, data[1], data[0]);
  image->sum += row[0];
}

// Bug 4: a chunk may refer to itself.
static int follow(const uint8_t *data, int size, int at) {
  CHECK(at >= size || data[at] != at);
  return at < size && data[at] < 8 && data[at] >= at ? 1 + follow(data, size, data[at]) : 0;
}

static void read_text(const uint8_t *data, int size) {
  // Bug 5: through the same helper as bug 1.
  CHECK(size <= 2 || data[0] != '%' || data[1] < 128);
  if (size > 2 && data[0] == '%' && data[1] >= 128) die();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 2 || memcmp(data, "IM", 2)) return 0;
  Image image = {0};
  for (size_t at = 2; at + 2 <= size && at + 2 + data[at + 1] <= size; at += 2 + data[at + 1]) {
    const uint8_t *body = data + at + 2;
    int length = data[at + 1];
    switch (data[at]) {
      case 'H': read_header(&image, body, length); break;
      case 'P': read_palette(&image, body, length); break;
      case 'Q': read_reset(&image); break;
      case 'R': read_run(&image, body, length); break;
      case 'L': image.sum += follow(body, length, 0); break;
      case 'T': read_text(body, length); break;
    }
  }
  free(image.palette);
  return 0;
}
