"""Pretrained networks for photos, from the timm collection on Hugging Face."""

from pathlib import Path
from typing import Any

import huggingface_hub as hub
from safetensors import SafetensorError

_WEIGHTS_FILE = "model.safetensors"
_PATIENCE_SECONDS = 5.0


def load_pretrained(name: str, **options: Any) -> Any:
    """Return a network with its pretrained weights, in evaluation mode.

    The weights are downloaded on first use, and kept in Hugging Face's cache
    (``HF_HOME``). After that no network connection is needed.

    Parameters
    ----------
    name : str
        The network's full name at https://huggingface.co/timm.
    **options
        Passed to ``timm.create_model``. With ``num_classes=0`` the network
        comes without its head, and returns features.

    Raises
    ------
    ValueError
        If the weights cannot be had. Random ones never take their place.

    Examples
    --------
    >>> network = load_pretrained("resnet18.a1_in1k")  # doctest: +SKIP
    >>> network.fc  # doctest: +SKIP
    Linear(in_features=512, out_features=1000, bias=True)
    """
    import timm  # takes seconds, which fetch_weights alone need not wait

    if name not in timm.list_pretrained():
        raise ValueError(
            f"timm has no pretrained network named {name!r}. Give a full "
            "name from https://huggingface.co/timm, like 'resnet18.a1_in1k'."
        )
    weights = fetch_weights(name)
    try:
        network = timm.create_model(
            name,
            pretrained=True,
            pretrained_cfg_overlay={"file": str(weights)},
            **options,
        )
    except SafetensorError as error:
        raise ValueError(
            f"The weights of {name} are damaged ({error}). Delete "
            f"{weights.resolve()}, and they will be downloaded again."
        ) from None
    return network.eval()


def fetch_weights(name: str) -> Path:
    """Return the cached file of a network's weights, downloaded if need be."""
    repository = f"timm/{name}"
    cached = hub.try_to_load_from_cache(repository, _WEIGHTS_FILE)
    if isinstance(cached, str):
        return Path(cached)

    url = hub.hf_hub_url(repository, _WEIGHTS_FILE)
    verbosity = hub.logging.get_verbosity()
    hub.logging.set_verbosity_error()  # it urges every reader to sign up
    try:
        # The download retries for minutes, so knock once first.
        hub.get_hf_file_metadata(url, token=False, timeout=_PATIENCE_SECONDS)
        path = hub.hf_hub_download(repository, _WEIGHTS_FILE, token=False)
    except Exception as error:  # its HTTP library differs between versions
        raise ValueError(
            f"The pretrained weights of {name} are not on this computer, and "
            f"could not be downloaded from {url}. Connect to the internet "
            "and run again, or use Colab. They are downloaded only once.\n"
            f"{type(error).__name__}: {error}"
        ) from None
    finally:
        hub.logging.set_verbosity(verbosity)
    return Path(path)
