"""SOAP (Vyas et al., 2024) for the weights that many inputs share, and AdamW for the rest."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pytorch_optimizer import SOAP
from torch import Tensor, nn

from azul_engine.training.settings import Optimiser

# Of the learning rate. Adam moves a rare input's own row as fast as any, and so learns its noise.
OWN_ROW_SHARE = 0.1
WARM_UP_STEPS = 50  # the first steps are large, and would undo what a parent knew
STEPS_PER_BASIS = 32  # between SOAP's updates of its eigenvectors, which are slow
LARGEST_BASIS = 600
LEAST_GRADIENT = 1e-6  # above the rounding of its rotations, which would move weights at random
LAYOUT = "optimisers"  # the stored array that holds their state, with a name for each tensor


class Optimisers:
    def __init__(self, model: nn.Module, settings: Optimiser) -> None:
        named = [(name, one) for name, one in model.named_parameters() if one.numel()]
        betas = settings.beta1, settings.beta2
        self.soap = SOAP(
            [one for name, one in named if not name.endswith(".own")],
            betas=betas,
            weight_decay=settings.weight_decay,
            precondition_frequency=STEPS_PER_BASIS,
            max_precondition_dim=LARGEST_BASIS,
            eps=LEAST_GRADIENT,
        )
        self.adam = torch.optim.AdamW(
            [one for name, one in named if name.endswith(".own")],
            betas=betas,
            weight_decay=settings.weight_decay,
            fused=True,
        )

    def descend(self, loss: Tensor, rate: float) -> None:
        loss.backward()  # type: ignore[no-untyped-call]
        rate *= min((self.soap.param_groups[0].get("step", 0) + 1) / WARM_UP_STEPS, 1)
        for optimiser, share in (self.soap, 1), (self.adam, OWN_ROW_SHARE):
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
            optimiser.zero_grad()

    def arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = {}

        def set_aside(tensor: Tensor) -> dict[str, str]:
            name = f"{LAYOUT}.{len(arrays)}"
            arrays[name] = tensor.cpu().numpy()
            return {"tensor": name}

        layout = json.dumps([self.soap.state_dict(), self.adam.state_dict()], default=set_aside)
        return arrays | {LAYOUT: np.frombuffer(layout.encode(), np.uint8)}

    def restore(self, arrays: Mapping[str, NDArray[Any]], prefix: str) -> None:
        def revive(table: dict[str, Any]) -> object:
            if "tensor" in table:
                return torch.from_numpy(arrays[prefix + table["tensor"]])
            return {int(key) if key.isdigit() else key: value for key, value in table.items()}

        soap, adam = json.loads(arrays[prefix + LAYOUT].tobytes(), object_hook=revive)
        self.soap.load_state_dict(soap)
        self.adam.load_state_dict(adam)
