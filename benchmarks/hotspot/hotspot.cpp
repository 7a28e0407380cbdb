// The temperature of a chip, by explicit time steps on a square grid. Each cell is heated by its
// own power draw, exchanges heat with its four neighbours and loses heat to the air.

#include "support.h"

constexpr float kAirKelvin = 300.0f;
constexpr float kStepOverCapacity = 0.3f;
constexpr float kVerticalConductance = 0.55f;
constexpr float kHorizontalConductance = 0.7f;
constexpr float kAirConductance = 0.05f;

HOST_DEVICE inline float next_temperature(Cross cell, float power) {
  const float vertical = cell.north + cell.south - 2.0f * cell.centre;
  const float horizontal = cell.west + cell.east - 2.0f * cell.centre;
  const float inflow = power + kVerticalConductance * vertical +
                       kHorizontalConductance * horizontal +
                       kAirConductance * (kAirKelvin - cell.centre);
  return cell.centre + kStepOverCapacity * inflow;
}

#ifdef __CUDACC__

__global__ void conduct_heat(View<const float> temperature, View<const float> power,
                             View<float> next) {
  __shared__ float shared[kTile + 2][kTile + 2];
  const View<const float> tile = load_tile(shared, temperature);
  const int row = thread_row();
  const int column = thread_column();
  if (row >= next.rows || column >= next.columns) return;
  next(row, column) =
      next_temperature(cross_at(tile, threadIdx.y + 1, threadIdx.x + 1), power(row, column));
}

Grid<float> simulate(const Grid<float>& start, const Grid<float>& host_power, int steps) {
  const DeviceGrid<float> power(host_power);
  DeviceGrid<float> temperature(start);
  DeviceGrid<float> next(start.rows(), start.columns());
  for (int step = 0; step < steps; ++step) {
    launch(conduct_heat, tiles_for(start.rows(), start.columns()), kTileThreads, temperature.view(),
           power.view(), next.mutable_view());
    std::swap(temperature, next);
  }
  return temperature.to_host();
}

#else

Grid<float> simulate(Grid<float> temperature, const Grid<float>& power, int steps) {
  Grid<float> next(power.rows(), power.columns());
  for (int step = 0; step < steps; ++step) {
    for (int row = 0; row < next.rows(); ++row) {
      for (int column = 0; column < next.columns(); ++column) {
        next.at(row, column) =
            next_temperature(cross_at(temperature.view(), row, column), power.at(row, column));
      }
    }
    std::swap(temperature, next);
  }
  return temperature;
}

#endif

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"SIZE", "STEPS"});
  const int size = arguments.number("SIZE");
  const int steps = arguments.number("STEPS");

  // A rough start is far from equilibrium, so even one step moves it by whole degrees.
  Random random;
  Grid<float> start(size, size);
  for (float& kelvin : start) kelvin = random.between(310.0f, 350.0f);
  Grid<float> power(size, size);
  for (float& watts : power) watts = random.between(0.5f, 4.0f);

  const auto temperature = timed("compute time: ", [&] { return simulate(start, power, steps); });
  if (std::getenv("OUTPUT")) print_cells(temperature);
}
