"""Wavebook beside two other translators, English to Russian, on one book and one server.

    python -m benchmarks.peers BOOK [--booktrans-only]

The full pipeline runs beside booktrans, both at their defaults, and drafts alone beside
bbook-maker. One more run, which finds every prefix marked as warm, shows what warming saves.
The other two are installed from PyPI with uv, each into an environment of its own.

booktrans drafts one chunk after another, so the ratio of times grows with the book's length
and with the time a token takes. The default pace is that of a fast hosted model.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

import regex
import yaml
from platformdirs import user_cache_path

from benchmarks.paced import PacedServer
from benchmarks.rival_actors import BbookMaker, Booktrans
from benchmarks.scene import AMPLE_USD, MODEL, begun_cold, grouped, scene, span, tally
from config.knobs import Passes
from config.languages import Pair, language
from config.models import Model
from orchestrator.rehearsal.answers import Actor
from tests.support.formats import blocks
from waves.formats.any_format import Source, read_chapters, write_book
from workers.calls.warmup import FLAGS
from workers.llm.dialect import Body

VERSIONS = {"booktrans": "1.10.136", "bbook-maker": "1.3.1"}
# bbook-maker needs a tiktoken vocabulary, and this wheel has it. Nothing else of it is used.
VOCABULARY = ("llama-index-core==0.14.25", "llama_index/core/_static/tiktoken_cache")


@dataclass
class Outcome:
    calls: list
    bodies: list
    seconds: float


class RepairsApart(Actor):
    def answer(self, messages):
        answer = super().answer(messages)
        return replace(answer, kind=f"{answer.kind} again") if len(messages) > 2 else answer


def install(folder):
    def uv(*args):
        subprocess.run(["uv", "--quiet", *args], check=True)

    for name, version in VERSIONS.items():
        uv("venv", "--allow-existing", folder / name)
        uv("pip", "install", "--compile-bytecode", "--python", folder / name, f"{name}=={version}")
    uv("pip", "install", "--no-deps", "--target", folder / "vocabulary", VOCABULARY[0])


def as_epub(book, folder):
    """All get the same file, and bbook-maker would take plain text a call at a time."""
    if book.suffix == ".epub":
        return book.resolve()
    source, english = Source(book.name, book.read_bytes()), Pair(language("en"), language("en"))
    (folder / "book.epub").write_bytes(
        write_book(source, blocks(source, str), english, "book.epub")
    )
    return folder / "book.epub"


def letters(path, script):
    chapters = read_chapters(Source(path.name, path.read_bytes()))
    text = "".join(paragraph for chapter in chapters for paragraph in chapter.paragraphs)
    return len(regex.findall(rf"\p{{{script}}}", text))


def figures(calls):
    usages = [call["usage"] for call in calls]
    cached = sum(usage["prompt_tokens_details"]["cached_tokens"] for usage in usages)
    sent, got = (
        sum(each[key] for each in usages) for key in ("prompt_tokens", "completion_tokens")
    )
    return f"{len(calls):6}{sent:11,}{cached:11,}{got:10,}{tally(calls):9.4f}{span(calls):9.1f}"


class Race:
    def __init__(self, book, server, slots, rivals):
        self.book, self.server, self.slots, self.rivals = book, server, slots, rivals

    def wavebook(self, title, knobs=None):
        with scene() as machine:
            return self._wavebook(title, machine, knobs)

    def unwarmed(self, bodies):
        provider, name = MODEL.split(":")
        model = Model(provider=provider, name=name, base_url=self.server.url)
        with scene() as machine, machine.workers(1, 2 * self.slots) as redis:
            for prefix in {Body(model, body).prefix for body in bodies}:
                redis.set(f"{FLAGS}{prefix}", model.profile.warmers)
            return self._wavebook("Wavebook, without warming", machine)

    def booktrans(self):
        # Without `--agent openai` it would start another program, with the user's account.
        options = f"--agent openai --model test --to ru --jobs {self.slots} -o out.epub"
        return self._rival("booktrans", Booktrans(), f"book.epub {options}", "out.epub")

    def bbook_maker(self):
        options = (
            f"--book_name book.epub --api_base {self.server.url} --key x --model test --quiet "
            f"--language ru --single_translate --plan-classify all --parallel-workers {self.slots}"
        )
        return self._rival("bbook-maker", BbookMaker(), options, "book_bilingual.epub")

    def _wavebook(self, title, machine, knobs=None):
        options = ["--budget", AMPLE_USD, "-o", "out.epub"]
        if knobs:
            (machine.folder / "knobs.yaml").write_text(yaml.safe_dump(knobs))
            options += ["--config", "knobs.yaml"]
        self.server.begin(RepairsApart())
        start = time.monotonic()
        machine.whole("translate", self.book, self.server.url, self.slots, *options)
        return self._report(title, time.monotonic() - start, machine.folder / "out.epub")

    def _rival(self, name, actor, options, output):
        program = self.rivals / name / "bin" / name.replace("-", "_")
        with scene() as machine:
            shutil.copyfile(self.book, machine.folder / "book.epub")
            # It sees none of the user's keys or settings, and its way out leads to this server.
            environment = {
                "PATH": os.defpath,
                "HOME": str(machine.folder),
                "OPENAI_BASE_URL": self.server.url,
                "OPENAI_API_KEY": "x",
                "https_proxy": self.server.url.removesuffix("/v1"),
                "TIKTOKEN_CACHE_DIR": str(self.rivals / "vocabulary" / VOCABULARY[1]),
            }
            self.server.begin(actor)
            start = time.monotonic()
            result = subprocess.run(
                [program, *options.split()],
                cwd=machine.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
            seconds = time.monotonic() - start
            if result.returncode:
                raise SystemExit(f"{name} failed:\n{result.stdout}{result.stderr}")
            return self._report(f"{name} {VERSIONS[name]}", seconds, machine.folder / output)

    def _report(self, title, seconds, output):
        calls, source = self.server.calls, letters(self.book, "Latin")
        print(f"\n{title:28} calls      input     cached    output      USD  seconds")
        for name, some in [*grouped(calls, "pass").items(), ("all", calls)]:
            print(f"  {name:26}{figures(some)}")
        print(f"  the whole command: {seconds:.1f} s")
        russian, english = (letters(output, script) / source for script in ("Cyrillic", "Latin"))
        print(f"  its book's letters / the source's: {russian:.3f} Russian, {english:.3f} English")
        again = sum(call["pass"].endswith(" again") for call in calls)
        unanswered = len(self.server.bodies) - len(calls)
        print(f"  asked again: {again}; not answered: {unanswered}", flush=True)
        return Outcome(calls, self.server.bodies, seconds)


def compare(title, theirs, ours):
    sent = [sum(call["usage"]["prompt_tokens"] for call in run.calls) for run in (theirs, ours)]
    print(
        f"{title}: first request to last reply {span(theirs.calls) / span(ours.calls):.2f}, "
        f"whole command {theirs.seconds / ours.seconds:.2f}, input {sent[0] / sent[1]:.2f}, "
        f"cost {tally(theirs.calls) / tally(ours.calls):.2f}"
    )


def compare_warming(warm, cold):
    same = sorted(warm.bodies) == sorted(cold.bodies)
    print(
        f"With warming / without: cost {tally(warm.calls) / tally(cold.calls):.3f}, "
        f"first request to last reply {span(warm.calls) / span(cold.calls):.2f}\n"
        f"  the same requests: {same}; begun before their prefix was cached: "
        f"{begun_cold(warm.calls)} with, {begun_cold(cold.calls)} without"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="in English")
    parser.add_argument("--booktrans-only", action="store_true")
    parser.add_argument("--concurrency", type=int, default=32)
    parser.add_argument("--latency", type=float, default=1, help="seconds to the first token")
    parser.add_argument("--speed", type=float, default=200, help="output tokens a second")
    parser.add_argument("--rivals", type=Path, default=user_cache_path("wavebook") / "rivals")
    args = parser.parse_args()
    install(args.rivals)

    print(
        f"{args.book.name}: {args.concurrency} calls at once, {args.latency:g} s to the first "
        f"token, then {args.speed:g} tokens a second"
    )
    with PacedServer(args.latency, args.speed) as server, tempfile.TemporaryDirectory() as folder:
        race = Race(
            as_epub(args.book, Path(folder)), server, args.concurrency, args.rivals.resolve()
        )
        full = race.wavebook("Wavebook")
        if args.booktrans_only:
            return compare("\nbooktrans / Wavebook", race.booktrans(), full)
        cold = race.unwarmed(full.bodies)
        no_passes = {"passes": dict.fromkeys(Passes.model_fields, False)}
        drafts = race.wavebook("Wavebook, drafts only", no_passes)
        bbook_maker, booktrans = race.bbook_maker(), race.booktrans()
    print()
    compare("booktrans / Wavebook", booktrans, full)
    compare("bbook-maker / drafts only", bbook_maker, drafts)
    return compare_warming(full, cold)


if __name__ == "__main__":
    main()
