"""A GGUF model behind llama.cpp's server, on loopback. Run as a module, it is that server."""

import logging
import os
import sys
import threading
from pathlib import Path

from config.errors import InputError
from config.models import Model
from config.network import download_settings
from config.settings import secret

DEFAULT_REPOSITORY = "tencent/Hy-MT2-1.8B-GGUF"
DEFAULT_FILE = "Hy-MT2-1.8B-Q4_K_M.gguf"
DEFAULT_SIZE = "1.1 GB"
KEY_VARIABLE = "WAVEBOOK_LOCAL_KEY"
_CONTEXT_TOKENS = 8192
# An assumption for a model of the default's size. Memory speed limits it past a few cores.
_TOKENS_A_CPU_SECOND, _USEFUL_CORES = 7, 8


def _cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(len(usable) if usable else os.cpu_count() or 1, _USEFUL_CORES)


def tokens_per_second() -> int:
    return _TOKENS_A_CPU_SECOND * _cores()


def weights(model: Model) -> Path:
    """The model's file. The default one is downloaded on first use."""
    if model.name:
        try:
            with Path(model.name).open("rb") as file:
                if file.read(4) != b"GGUF":
                    raise InputError(f"{model.name} is not a GGUF model")
        except OSError as error:
            raise InputError(f"cannot read the model {model.name}: {error.strerror}") from None
        return Path(model.name)

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(DEFAULT_REPOSITORY, DEFAULT_FILE), str):
        return Path(cached)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    hub = secret("HF_ENDPOINT").rstrip("/") or "https://huggingface.co"
    try:
        with download_settings(hub):
            return Path(hf_hub_download(DEFAULT_REPOSITORY, DEFAULT_FILE, endpoint=hub))
    except Exception as error:  # The hub, its HTTP client and the disk each have their own.
        cause = str(error.__cause__ or error).strip().partition("\n")[0][:100]
        raise InputError(
            f"cannot download the default model {DEFAULT_REPOSITORY} ({cause}). Name a mirror in "
            "HF_ENDPOINT, or use a GGUF file with --model local:PATH, a hosted model such as "
            "--model deepseek:deepseek-flash, your own server with --model custom:NAME, "
            "or --model rehearsal for a dry run"
        ) from None


def _serve(path: str) -> None:
    import xllamacpp

    # The first line of standard output tells the parent the address. llama.cpp gets the log.
    announce = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    params = xllamacpp.CommonParams()
    params.model.path = path
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [os.environ[KEY_VARIABLE]]
    params.ui = False
    params.n_ctx = _CONTEXT_TOKENS
    params.n_parallel = 1
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _cores()
    # Requests share no prefix worth keeping, and the default sets 8 GiB aside for them.
    params.cache_ram_mib = 0
    server = xllamacpp.Server(params)
    print(f"{server.listening_address}/v1", file=announce, flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    _serve(sys.argv[1])
