"""One program for each row, which it holds in registers, so that x is read only once."""

import torch
import triton
import triton.language as tl


@triton.jit
def normalize_row(x, weight, out, width, epsilon, BLOCK: tl.constexpr):
    start = tl.program_id(0).to(tl.int64) * width
    columns = tl.arange(0, BLOCK)
    inside = columns < width
    row = tl.load(x + start + columns, mask=inside, other=0.0)
    scale = tl.rsqrt(tl.sum(row * row) / width + epsilon)
    tl.store(out + start + columns, row * scale * tl.load(weight + columns, mask=inside), inside)


def run(x: torch.Tensor, weight: torch.Tensor, epsilon: float) -> torch.Tensor:
    rows, width = x.shape
    out = torch.empty_like(x)
    block = triton.next_power_of_2(width)
    warps = min(max(block // 512, 1), 32)
    normalize_row[(rows,)](x, weight, out, width, epsilon, BLOCK=block, num_warps=warps)
    return out
