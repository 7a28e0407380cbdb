// Speckle-reducing anisotropic diffusion, with one fused kernel for each step. The speckle is not
// measured but follows a schedule, so a step needs no sum over the image and a tile can keep its
// coefficients in shared memory. Tukey's biweight stops the diffusion entirely at strong edges.

#include "support.h"

constexpr float kTimeStep = 0.2f;
constexpr float kFirstCutoff = 0.5f;  // The variation from which a pixel counts as an edge.
constexpr float kCutoffDecay = 0.98f;

// A bright disc on a dark ground, under multiplicative noise.
Grid<float> make_image(int size) {
  Random random;
  Grid<float> image(size, size);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const bool in_disc = square(row - size / 2) + square(column - size / 2) < square(size / 3);
      image.at(row, column) = (in_disc ? 180.0f : 60.0f) * random.between(0.7f, 1.3f);
    }
  }
  return image;
}

HOST_DEVICE inline float coefficient(Cross pixel, float cutoff) {
  const float mean = (pixel.north + pixel.south + pixel.west + pixel.east) / 4.0f;
  const float gradient = square(pixel.north - pixel.centre) + square(pixel.south - pixel.centre) +
                         square(pixel.west - pixel.centre) + square(pixel.east - pixel.centre);
  const float variation = (gradient / 2.0f - square(mean - pixel.centre)) / square(mean);
  return square(larger(0.0f, 1.0f - variation / cutoff));
}

// Two pixels exchange brightness at the mean of their coefficients, which favours no direction.
HOST_DEVICE inline float diffused(Cross pixel, Cross coefficients) {
  const float inflow = (coefficients.north + coefficients.centre) * (pixel.north - pixel.centre) +
                       (coefficients.south + coefficients.centre) * (pixel.south - pixel.centre) +
                       (coefficients.west + coefficients.centre) * (pixel.west - pixel.centre) +
                       (coefficients.east + coefficients.centre) * (pixel.east - pixel.centre);
  return pixel.centre + kTimeStep / 2.0f * inflow;
}

#ifdef __CUDACC__

// A pixel needs its neighbours' coefficients, and those need their own neighbours: hence a halo of
// one for the coefficients and of two for the pixels. Coefficients beyond the edge of the image
// differ from the host's, but are only ever multiplied by zero.
__global__ void diffuse_tiles(View<const float> image, float cutoff, View<float> next) {
  constexpr int kSide = kTile + 2;
  __shared__ float shared_pixels[kSide + 2][kSide + 2];
  __shared__ float shared_coefficients[kSide][kSide];
  const View<const float> pixels = load_tile(shared_pixels, image);
  for (int i = threadIdx.y * kTile + threadIdx.x; i < kSide * kSide; i += kTile * kTile) {
    const int row = i / kSide;
    const int column = i % kSide;
    shared_coefficients[row][column] = coefficient(cross_at(pixels, row + 1, column + 1), cutoff);
  }
  __syncthreads();

  if (thread_row() >= image.rows || thread_column() >= image.columns) return;
  const View<const float> coefficients{&shared_coefficients[0][0], kSide, kSide};
  next(thread_row(), thread_column()) =
      diffused(cross_at(pixels, threadIdx.y + 2, threadIdx.x + 2),
               cross_at(coefficients, threadIdx.y + 1, threadIdx.x + 1));
}

Grid<float> despeckle(const Grid<float>& noisy, int steps) {
  const int size = noisy.rows();
  DeviceGrid<float> image(noisy);
  DeviceGrid<float> next(size, size);
  float cutoff = kFirstCutoff;
  for (int step = 0; step < steps; ++step) {
    launch(diffuse_tiles, tiles_for(size, size), kTileThreads, image.view(), cutoff,
           next.mutable_view());
    std::swap(image, next);
    cutoff *= kCutoffDecay;
  }
  return image.to_host();
}

#else

Grid<float> despeckle(Grid<float> image, int steps) {
  const int size = image.rows();
  Grid<float> coefficients(size, size);
  Grid<float> next(size, size);
  float cutoff = kFirstCutoff;
  for (int step = 0; step < steps; ++step) {
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        coefficients.at(row, column) = coefficient(cross_at(image.view(), row, column), cutoff);
      }
    }
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        next.at(row, column) = diffused(cross_at(image.view(), row, column),
                                        cross_at(coefficients.view(), row, column));
      }
    }
    std::swap(image, next);
    cutoff *= kCutoffDecay;
  }
  return image;
}

#endif

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"SIZE", "STEPS"});
  const int steps = arguments.number("STEPS");
  const Grid<float> noisy = make_image(arguments.number("SIZE"));

  const Grid<float> image = timed("compute time: ", [&] { return despeckle(noisy, steps); });
  if (std::getenv("OUTPUT")) print_cells(image);
}
