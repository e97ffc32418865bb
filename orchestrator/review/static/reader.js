// What only the reader does: selected words, and waiting for a new translation.

import { $, all, complain, load, words } from "./in_place.js";

const POLL_MILLISECONDS = 1500;
const LONGEST_SELECTION = 200;

// The side of the book that words are selected on, and those words without their tags.
function selected() {
  const field = document.activeElement;
  if (field.matches(".editor textarea")) {
    return ["target", field.value.slice(field.selectionStart, field.selectionEnd)];
  }
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  const node = range?.commonAncestorContainer;
  const paragraph = (node instanceof Element ? node : node?.parentElement)?.closest(".row .prose");
  if (!paragraph) return [];
  const copy = range.cloneContents();
  for (const tag of all(".tag, button", copy)) tag.remove();
  return [paragraph.closest(".source") ? "source" : "target", copy.textContent];
}

// A term takes two selections, one on each side, so the bar keeps the first.
document.addEventListener("selectionchange", () => {
  const bar = $("#selection");
  const [side, text = ""] = selected();
  if (!text.trim() || text.length > LONGEST_SELECTION) return;
  if (bar.hidden || $(".notice", bar)) {
    $(".notice", bar)?.remove();
    for (const field of all("input:not([type=hidden])", bar)) field.value = "";
  }
  $(`[name=${side}]`, bar).value = text.trim();
  bar.hidden = false;
});

document.addEventListener("click", ({ target }) => {
  const bar = $("#selection");
  if (target.matches("[data-hide]")) bar.hidden = true;
  if (!target.dataset.find) return;
  const phrase = $("[name=target]", bar).value || $("[name=source]", bar).value;
  target.search = new URLSearchParams({ [target.dataset.find]: phrase });
});

// Words were selected in the editor only to be typed over.
document.addEventListener("input", ({ target }) => {
  if (target.matches(".editor textarea")) $("#selection").hidden = true;
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") $("#selection").hidden = true;
});

// The same address leads on to the new text. An open editor is never taken away for it.
async function awaitRedo(failed = false) {
  const page = document.hidden ? null : await load(location.href).catch(() => undefined);
  if (page === undefined || failed) complain(page === undefined ? words.stillTrying : null);
  if (!page || $("[data-redoing]", page) || $(".row.open, .row[aria-busy]")) {
    return setTimeout(awaitRedo, POLL_MILLISECONDS, page === undefined);
  }
  const middle = all(".row").find((row) => row.getBoundingClientRect().bottom > innerHeight / 2);
  const asked = $(".row:target")?.getBoundingClientRect();
  const stays = !scrollY || (asked?.bottom > 0 && asked.top < innerHeight);
  if (middle && !stays) history.replaceState(null, "", `#${middle.id}`);
  location.reload();
}

if ($("[data-redoing]")) setTimeout(awaitRedo, POLL_MILLISECONDS);
