"""In torch. The compiled references come first, so this one serves where they are taken away."""

import torch


def run(x: torch.Tensor, weight: torch.Tensor, epsilon: float) -> torch.Tensor:
    return x * torch.rsqrt(x.square().mean(dim=1, keepdim=True) + epsilon) * weight
