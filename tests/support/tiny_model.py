"""Converts a small real chat model to GGUF. It runs in llama.cpp, though it cannot translate."""

import json
import struct
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from platformdirs import user_cache_path

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"


def tiny_gguf():
    path = user_cache_path("wavebook-tests", ensure_exists=True) / "smollm2-135m-q8.gguf"
    if not path.exists():
        wanted = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
        partial = path.with_suffix(".part")
        files = [Path(hf_hub_download(REPOSITORY, name)) for name in wanted]
        _convert(files[0].parent, partial)
        partial.rename(path)
    return path


def _convert(folder, path):
    config = json.loads((folder / "config.json").read_bytes())
    heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    kinds = gguf.TokenType
    writer.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in _tensors(folder / "model.safetensors"):
        if count := {"q_proj": heads, "k_proj": kv_heads}.get(name.split(".")[-2]):
            # llama.cpp rotates adjacent pairs, where these weights were trained on halves.
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
        own_name = names.get_name(name, try_suffixes=(".weight",))
        writer.add_tensor(own_name, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensors(path):
    """NumPy has no bfloat16, which is the upper half of a float32."""
    data = path.read_bytes()
    start = 8 + struct.unpack_from("<Q", data)[0]
    for name, info in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = info["data_offsets"]
            halves = np.frombuffer(data[start + first : start + last], dtype="<u2")
            yield name, (halves.astype("<u4") << 16).view("<f4").reshape(info["shape"])
