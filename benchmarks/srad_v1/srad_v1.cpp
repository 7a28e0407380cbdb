// Speckle-reducing anisotropic diffusion, in separate passes. Each step measures the speckle over
// the whole image, stores a diffusion coefficient for each pixel, and then diffuses. Variation
// beyond that of the speckle is taken for an edge, and slows the diffusion there.

#include "support.h"

constexpr float kTimeStep = 0.125f;

// Bright and dark squares under multiplicative noise.
Grid<float> make_image(int rows, int columns) {
  Random random;
  Grid<float> image(rows, columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const float echo = (row / 12) % 2 == (column / 12) % 2 ? 150.0f : 90.0f;
      image.at(row, column) = echo * random.between(0.6f, 1.4f);
    }
  }
  return image;
}

struct Moments {
  double sum;
  double sum_of_squares;
};

// Summing down each column and then across fixes the order, and so the rounding, on every device.
HOST_DEVICE inline Moments column_moments(View<const float> image, int column) {
  Moments moments{};
  for (int row = 0; row < image.rows; ++row) {
    moments.sum += image(row, column);
    moments.sum_of_squares += square<double>(image(row, column));
  }
  return moments;
}

// The variance over the squared mean.
HOST_DEVICE inline float speckle_variation(const Moments* begin, const Moments* end, int pixels) {
  Moments total{};
  for (const Moments* column = begin; column != end; ++column) {
    total.sum += column->sum;
    total.sum_of_squares += column->sum_of_squares;
  }
  return static_cast<float>(total.sum_of_squares * pixels / square(total.sum) - 1.0);
}

HOST_DEVICE inline float coefficient(Cross pixel, float speckle) {
  const float north = pixel.north - pixel.centre;
  const float south = pixel.south - pixel.centre;
  const float west = pixel.west - pixel.centre;
  const float east = pixel.east - pixel.centre;
  const float gradient = square(north) + square(south) + square(west) + square(east);
  const float laplacian = north + south + west + east;
  const float variation =
      (gradient / 2.0f - square(laplacian) / 16.0f) / square(pixel.centre + laplacian / 4.0f);
  return smaller(1.0f, speckle * (1.0f + speckle) / (variation + square(speckle)));
}

// Two pixels both use the coefficient of the southern or eastern one, so brightness is conserved.
HOST_DEVICE inline float diffused(Cross pixel, Cross coefficients) {
  const float inflow = coefficients.centre * (pixel.north - pixel.centre) +
                       coefficients.south * (pixel.south - pixel.centre) +
                       coefficients.centre * (pixel.west - pixel.centre) +
                       coefficients.east * (pixel.east - pixel.centre);
  return pixel.centre + kTimeStep * inflow;
}

#ifdef __CUDACC__

__global__ void sum_columns(View<const float> image, Moments* moments) {
  const int column = thread_index();
  if (column < image.columns) moments[column] = column_moments(image, column);
}

// One thread does this little work so that no step has to wait for a copy to the host.
__global__ void measure_speckle(const Moments* moments, int rows, int columns, float* speckle) {
  *speckle = speckle_variation(moments, moments + columns, rows * columns);
}

__global__ void find_coefficients(View<const float> image, const float* speckle,
                                  View<float> coefficients) {
  const int row = thread_row();
  const int column = thread_column();
  if (row >= image.rows || column >= image.columns) return;
  coefficients(row, column) = coefficient(cross_at(image, row, column), *speckle);
}

__global__ void diffuse_pixels(View<const float> image, View<const float> coefficients,
                               View<float> next) {
  const int row = thread_row();
  const int column = thread_column();
  if (row >= image.rows || column >= image.columns) return;
  next(row, column) = diffused(cross_at(image, row, column), cross_at(coefficients, row, column));
}

Grid<float> despeckle(const Grid<float>& noisy, int steps) {
  const int rows = noisy.rows();
  const int columns = noisy.columns();
  const dim3 tiles = tiles_for(rows, columns);
  DeviceGrid<float> image(noisy);
  DeviceGrid<float> coefficients(rows, columns);
  DeviceGrid<float> next(rows, columns);
  DeviceBuffer<Moments> moments(columns);
  DeviceBuffer<float> speckle(1);
  for (int step = 0; step < steps; ++step) {
    launch(sum_columns, blocks_for(columns), kBlock, image.view(), moments.data());
    launch(measure_speckle, 1, 1, moments.data(), rows, columns, speckle.data());
    launch(find_coefficients, tiles, kTileThreads, image.view(), speckle.data(),
           coefficients.mutable_view());
    launch(diffuse_pixels, tiles, kTileThreads, image.view(), coefficients.view(),
           next.mutable_view());
    std::swap(image, next);
  }
  return image.to_host();
}

#else

Grid<float> despeckle(Grid<float> image, int steps) {
  const int rows = image.rows();
  const int columns = image.columns();
  Grid<float> coefficients(rows, columns);
  Grid<float> next(rows, columns);
  std::vector<Moments> moments(columns);
  for (int step = 0; step < steps; ++step) {
    for (int column = 0; column < columns; ++column) {
      moments.at(column) = column_moments(image.view(), column);
    }
    const float speckle =
        speckle_variation(moments.data(), moments.data() + columns, rows * columns);
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        coefficients.at(row, column) = coefficient(cross_at(image.view(), row, column), speckle);
      }
    }
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        next.at(row, column) = diffused(cross_at(image.view(), row, column),
                                        cross_at(coefficients.view(), row, column));
      }
    }
    std::swap(image, next);
  }
  return image;
}

#endif

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"ROWS", "COLUMNS", "STEPS"});
  const int steps = arguments.number("STEPS");
  const Grid<float> noisy = make_image(arguments.number("ROWS"), arguments.number("COLUMNS"));

  show("pixels", timed("compute time: ", [&] { return despeckle(noisy, steps); }));
}
