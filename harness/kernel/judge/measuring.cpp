#include "kernel/judge/measuring.h"

#include "kernel/judge/tolerance.h"

namespace assay::kernel {
namespace {

// A small result needs several moves, since its few values tell little from one.
uint64_t least_moves(const std::vector<Tensor>& results) {
  return std::ranges::min(results, {}, &Tensor::values).values() < 64 ? 4 : 1;
}

}  // namespace

void measure_in_float64(const Workload& workload, const Call& call, Runner& reference,
                        CallAnswers& answers) {
  const std::vector<Tensor> results = workload.results();
  const std::vector<std::string_view> corrections = reference.widen(call, {});
  for (size_t i = 0; i < results.size(); ++i) {
    Answer& answer = answers.results[i];
    if (can_be_measured(workload, results[i].dtype))
      answer.exact.emplace(TensorValues{results[i].dtype, answer.bytes}, corrections[i]);
  }
  Widening how;
  for (size_t i = 0; i < workload.inputs.size(); ++i) {
    how.moved_inputs |= uint32_t{is_moved(workload.inputs[i])} << i;
    how.seed += call.draws[i].seed + call.windows[i];
  }
  // Each move is made both ways, which is sure to reorder a tie of two values. In a tie of three,
  // the middle one keeps its place one time in three, so the moves go on until this many in a row
  // have found nothing new.
  constexpr uint64_t kMovesWithoutChange = 14;
  constexpr uint64_t kMostMoves = 64;
  for (uint64_t move = 0, moves = least_moves(results); move < std::min(moves, kMostMoves);
       ++move) {
    how.seed = random_bits(how.seed, move);
    for (const int direction : {1, -1}) {
      how.direction = direction;
      const std::vector<std::string_view> differences = reference.widen(call, how);
      for (size_t i = 0; i < results.size(); ++i) {
        std::optional<ExactValues>& exact = answers.results[i].exact;
        if (exact && exact->add_move(differences[i])) moves = move + kMovesWithoutChange;
      }
    }
  }
}

void measure_by_last_bits(const Workload& workload, const Call& call, Runner& reference,
                          CallAnswers& answers) {
  const std::vector<Tensor> results = workload.results();
  Call moved = call;
  for (uint64_t move = 1; move <= least_moves(results); ++move) {
    for (size_t i = 0; i < workload.inputs.size(); ++i)
      moved.draws[i].last_bits =
          is_moved(workload.inputs[i]) || workload.inputs[i].origin == Origin::kDrawn ? move : 0;
    const CallOutcome outcome = reference.run(moved);
    for (size_t i = 0; i < results.size(); ++i) {
      if (!is_float(results[i].dtype)) continue;
      Answer& answer = answers.results[i];
      const TensorValues expected = {results[i].dtype, answer.bytes};
      const TensorValues got = {results[i].dtype, outcome.results[i]};
      std::string difference(2 * expected.count(), '\0');
      if (move == 1) answer.exact.emplace(expected, difference);
      for (uint64_t value = 0; value < expected.count(); ++value)
        store_element(Dtype::kBfloat16, got[value] - expected[value], &difference[2 * value]);
      answer.exact->add_move(difference);
    }
  }
}

std::vector<double> measure_fan_in(const Workload& workload, const Call& call, Runner& reference,
                                   const CallAnswers& answers) {
  // A prime, so that the values that change lie in every column.
  constexpr uint64_t kWidestStride = 65'521;
  Widening how;
  uint64_t most = 0;
  for (uint32_t i = 0; i < workload.inputs.size(); ++i) {
    const WorkloadInput& input = workload.inputs[i];
    if (!is_moved(input) || input.tensor.elements() <= most) continue;
    most = input.tensor.elements();
    how = {.probed_input = i, .probe_stride = static_cast<uint32_t>(std::min(most, kWidestStride))};
  }
  std::vector<double> fan_ins(answers.results.size(), 1);
  if (most == 0) return fan_ins;
  const std::vector<std::string_view> differences = reference.widen(call, how);
  for (size_t i = 0; i < fan_ins.size(); ++i) {
    if (const auto& exact = answers.results[i].exact)
      fan_ins[i] = how.probe_stride * exact->share_changed_in(differences[i]);
  }
  return fan_ins;
}

}  // namespace assay::kernel
