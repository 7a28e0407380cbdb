// Follows points on the wall of a beating heart through a synthetic ultrasound video. The patch
// around a point in one frame is the template that is searched for, nearby, in the next.

#include "support.h"

using Pixel = unsigned char;

constexpr int kPatchRadius = 7;
constexpr int kReach = 3;  // The furthest that a point can move along each axis in one frame.
constexpr int kWindowRadius = kPatchRadius + kReach;
constexpr int kShiftsPerAxis = 2 * kReach + 1;
constexpr int kShifts = kShiftsPerAxis * kShiftsPerAxis;

struct Point {
  int row;
  int column;
  int error{};  // Of the match that put it here.
};

int wall_radius(int size) { return size * 2 / 5; }

// A bright ring under speckle. The speckle moves with the tissue, which makes it trackable.
Grid<Pixel> make_tissue(int size, Random& random) {
  const int radius = wall_radius(size);
  Grid<Pixel> tissue(size, size);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const int off_wall = square(row - size / 2) + square(column - size / 2) - square(radius);
      tissue.at(row, column) = larger(0, 140 - 8 * std::abs(off_wall) / size) + random.below(100);
    }
  }
  return tissue;
}

// The tissue shrinks towards its centre and relaxes again, every eight frames, under fresh noise.
// Its width changes by `stroke` pixels from one frame to the next.
Grid<Pixel> make_frame(View<const Pixel> tissue, int frame, int stroke, Random& random) {
  const int size = tissue.rows;
  const int contraction = 4 - std::abs(frame % 8 - 4);
  const auto source = [&](int position) {
    return position + (position - size / 2) * contraction * stroke / size;
  };
  Grid<Pixel> image(size, size);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      image.at(row, column) = tissue.clamped(source(row), source(column)) + random.below(16);
    }
  }
  return image;
}

// Turning by the angle of a 3-4-5 triangle never repeats, and needs no sine from libm.
std::vector<Point> place_on_wall(int size, int count) {
  std::vector<Point> points(count);
  float x = wall_radius(size);
  float y = 0.0f;
  for (Point& point : points) {
    point = {size / 2 + static_cast<int>(y), size / 2 + static_cast<int>(x)};
    const float turned_x = 0.6f * x - 0.8f * y;
    y = 0.8f * x + 0.6f * y;
    x = turned_x;
  }
  return points;
}

// The sum of squared differences and the shift, as one number. No two shifts tie, so the least is
// the same in whatever order they are compared.
HOST_DEVICE inline long long rate_shift(View<const Pixel> patch, View<const Pixel> window,
                                        int shift) {
  const int top = shift / kShiftsPerAxis;
  const int left = shift % kShiftsPerAxis;
  int error = 0;
  for (int row = 0; row < patch.rows; ++row) {
    for (int column = 0; column < patch.columns; ++column) {
      error += square(window(top + row, left + column) - patch(row, column));
    }
  }
  return static_cast<long long>(error) * kShifts + shift;
}

HOST_DEVICE inline Point moved(Point point, long long rating) {
  const int shift = rating % kShifts;
  return {point.row + shift / kShiftsPerAxis - kReach,
          point.column + shift % kShiftsPerAxis - kReach, static_cast<int>(rating / kShifts)};
}

#ifdef __CUDACC__

// A block for each point, and a thread for each shift.
__global__ void match_patches(View<const Pixel> before, View<const Pixel> after, Point* points,
                              Point* found) {
  __shared__ Pixel patch_pixels[2 * kPatchRadius + 1][2 * kPatchRadius + 1];
  __shared__ Pixel window_pixels[2 * kWindowRadius + 1][2 * kWindowRadius + 1];
  __shared__ long long best;
  const int shift = threadIdx.y * kShiftsPerAxis + threadIdx.x;
  const Point point = points[blockIdx.x];
  if (shift == 0) best = LLONG_MAX;
  const View<const Pixel> patch =
      load_square(patch_pixels, before, point.row - kPatchRadius, point.column - kPatchRadius);
  const View<const Pixel> window =
      load_square(window_pixels, after, point.row - kWindowRadius, point.column - kWindowRadius);
  atomicMin(&best, rate_shift(patch, window, shift));
  __syncthreads();
  if (shift == 0) points[blockIdx.x] = found[blockIdx.x] = moved(point, best);
}

std::vector<Point> track(const std::vector<Grid<Pixel>>& host_video,
                         const std::vector<Point>& start) {
  const std::vector<DeviceGrid<Pixel>> video(host_video.begin(), host_video.end());
  DeviceBuffer<Point> points(start);
  DeviceBuffer<Point> tracks((video.size() - 1) * start.size());
  for (std::size_t frame = 1; frame < video.size(); ++frame) {
    launch(match_patches, start.size(), dim3(kShiftsPerAxis, kShiftsPerAxis),
           video[frame - 1].view(), video[frame].view(), points.data(),
           tracks.data() + (frame - 1) * start.size());
  }
  return tracks.to_host();
}

#else

Grid<Pixel> cut_square(const Grid<Pixel>& image, Point centre, int radius) {
  const int side = 2 * radius + 1;
  Grid<Pixel> cut(side, side);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      cut.at(row, column) =
          image.view().clamped(centre.row - radius + row, centre.column - radius + column);
    }
  }
  return cut;
}

std::vector<Point> track(const std::vector<Grid<Pixel>>& video, std::vector<Point> points) {
  std::vector<Point> tracks;
  for (std::size_t frame = 1; frame < video.size(); ++frame) {
    for (Point& point : points) {
      const Grid<Pixel> patch = cut_square(video[frame - 1], point, kPatchRadius);
      const Grid<Pixel> window = cut_square(video[frame], point, kWindowRadius);
      long long best = LLONG_MAX;
      for (int shift = 0; shift < kShifts; ++shift) {
        best = smaller(best, rate_shift(patch.view(), window.view(), shift));
      }
      point = moved(point, best);
      tracks.push_back(point);
    }
  }
  return tracks;
}

#endif

void print_item(Point point) {
  std::printf(" row %d column %d error %d", point.row, point.column, point.error);
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"SIZE", "FRAMES", "STROKE", "POINTS"});
  const int size = arguments.number("SIZE");
  const int frames = arguments.number("FRAMES");

  Random random;
  const Grid<Pixel> tissue = make_tissue(size, random);
  std::vector<Grid<Pixel>> video;
  video.reserve(frames);
  for (int frame = 0; frame < frames; ++frame) {
    video.push_back(make_frame(tissue.view(), frame, arguments.number("STROKE"), random));
  }
  const std::vector<Point> points = place_on_wall(size, arguments.number("POINTS"));

  print_checksum("tissue", tissue.cells());
  show("matches", timed("compute time: ", [&] { return track(video, points); }));
}
