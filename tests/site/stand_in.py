"""Run a script for a few steps on torch's lazy device.

It stands in for a GPU: it computes on the CPU, but refuses mixed devices and
.numpy(). The few things that it cannot do at all are worked round here.
"""

import ast
import os
import sys
from itertools import islice
from pathlib import Path

import matplotlib.pyplot as plt
import torch
import torch._lazy
import torch._lazy.ts_backend
import torch.nn.functional as F
from torch.optim.optimizer import register_optimizer_step_post_hook
from torch.utils._pytree import tree_map_only

import edubook
from bookbuild.running.sample import load_sample

STEPS = 2  # of each training loop
UNSUPPORTED = {"fused": False, "label_smoothing": 0.0}
real_affine_grid, real_save, real_load = F.affine_grid, torch.save, torch.load
real_chunk, real_lstm = torch.Tensor.chunk, torch._VF.lstm
step_devices = []


class Shorten(ast.NodeTransformer):
    def visit_keyword(self, node):
        if node.arg in UNSUPPORTED:
            node.value = ast.Constant(UNSUPPORTED[node.arg])
        return self.generic_visit(node)

    def visit_For(self, node):
        own = [ast.unparse(s) for s in node.body if isinstance(s, ast.Expr)]
        if any(statement.endswith(".backward()") for statement in own):
            arguments = [node.iter, ast.Constant(STEPS)]
            node.iter = ast.Call(
                ast.Name("_islice", ast.Load()), arguments, []
            )
        return self.generic_visit(node)


def affine_grid(theta, *arguments, **options):
    return real_affine_grid(theta.cpu(), *arguments, **options).to(
        theta.device
    )


def chunk(tensor, *arguments, **options):
    """The product of two lazy chunks would claim to be on the CPU."""
    parts = real_chunk(tensor.cpu(), *arguments, **options)
    return tuple(part.contiguous().to(tensor.device) for part in parts)


def lstm(X, states, weights, *options):
    devices = {tensor.device.type for tensor in (X, *states, *weights)}
    assert len(devices) == 1, f"an LSTM got tensors on {devices}"
    moved = tree_map_only(torch.Tensor, torch.Tensor.cpu, (X, states, weights))
    return tuple(part.to(X.device) for part in real_lstm(*moved, *options))


def save(content, path):
    real_save(tree_map_only(torch.Tensor, torch.Tensor.cpu, content), path)


def load(path, *, map_location, **options):
    """As on a laptop, where a GPU's file needs a map_location."""
    content = real_load(path, **options)
    return tree_map_only(torch.Tensor, lambda t: t.to(map_location), content)


def after_step(optimizer, *_):
    step_devices.append(optimizer.param_groups[0]["params"][0].device.type)
    torch._lazy.mark_step()


if __name__ == "__main__":
    torch._lazy.ts_backend.init()
    os.environ["EDUBOOK_DEVICE"] = "lazy"
    edubook.load_mnist = lambda: tuple(part[:1200] for part in load_sample())
    F.affine_grid, torch.save, torch.load = affine_grid, save, load
    torch.Tensor.chunk, torch._VF.lstm = chunk, lstm
    torch.inference_mode = torch.no_grad
    plt.show = lambda: plt.close("all")
    register_optimizer_step_post_hook(after_step)
    tree = Shorten().visit(ast.parse(Path(sys.argv[1]).read_bytes()))
    code = compile(ast.fix_missing_locations(tree), sys.argv[1], "exec")
    exec(code, {"_islice": islice})
    print(step_devices.count("lazy"))
