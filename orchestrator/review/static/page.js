// Every link and form works without this. It spares the reloads, and adds the keys.

import {
  $, ITEM, all, complain, focus, load, localTimes, mayDrop, saveAgain, saving, settled, swap, unsaved, words,
} from "./in_place.js";

const POLL_MILLISECONDS = 1500;
const MOVES = ["KeyJ", "KeyK", "KeyN", "KeyP", "BracketLeft", "BracketRight"];

// Editing

// What is typed while an editor is on its way, and whether Enter has followed.
let ahead = null;

async function edit(link, caret) {
  link.closest(ITEM).focus({ preventScroll: true });
  // An editor in which nothing was typed has only been looked at.
  const idle = all(".row.open").filter((row) => !unsaved(row) && !row.ariaBusy);
  for (const row of idle) swap(row, $("[data-close]", row).href);
  const early = (ahead = { text: "", saves: false });
  const row = await swap(link, link.href);
  if (ahead === early) ahead = null;
  const field = row && $("textarea", row);
  if (!field) return;
  const at = caret ?? field.value.length;
  field.setRangeText(early.text, at, at, "end");
  if (early.saves) field.form.requestSubmit();
}

function caretIn(paragraph) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!paragraph.contains(anchorNode)) return undefined;
  const range = new Range();
  range.setStart(paragraph, 0);
  range.setEnd(anchorNode, anchorOffset);
  return range.toString().length;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (submitter?.dataset.busy) {
    submitter.textContent = submitter.dataset.busy;
    submitter.ariaBusy = "true";
  }
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  if (form.matches(".history") && !mayDrop(form.closest(ITEM))) return;
  const body = new URLSearchParams(new FormData(form, submitter));
  const item = await swap(form, form.action, { method: "POST", body });
  if (item && form.matches("[data-advance]") && !unsaved(item)) {
    item.open = false;
    if (item.nextElementSibling?.matches(".disputed")) focus(item.nextElementSibling);
  }
});

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a");
  // The first click opened the editor, which has moved a link under the second.
  if (link?.closest(".row.open") && event.detail > 1) return event.preventDefault();
  const text = event.target.closest("[data-text]");
  if (link?.matches("[data-in-place]")) {
    event.preventDefault();
    if (link.matches("[data-edit]")) edit(link);
    else if (mayDrop(link.closest(ITEM))) swap(link, link.href);
  } else if (link?.dataset.flag && step(".flagged", Number(link.dataset.flag))) {
    event.preventDefault();
  } else if (link && $("[data-saving]")) {
    event.preventDefault();
    settled().then(() => unsaved(document) || link.click());
  } else if (link?.matches("[data-keep-place]")) {
    link.hash = place()?.id ?? "";
  } else if (text && getSelection().isCollapsed) {
    edit($("[data-edit]", text.closest(ITEM)), caretIn(text));
  }
});

document.addEventListener("change", ({ target: field }) => {
  if (!field.dataset.most) return;
  const over = field.files[0]?.size > Number(field.dataset.most);
  field.setCustomValidity(over ? words.tooLarge : "");
  field.reportValidity();
});

addEventListener("beforeunload", (event) => {
  if (unsaved(document)) event.preventDefault();
});

// Moving about

// The stop that the person was last at. A click on a button takes the focus, but not this.
let last = null;
document.addEventListener("focusin", ({ target }) => {
  const item = target.closest(ITEM);
  last = (item && $("summary", item)) ?? target.closest("[data-stop]") ?? last;
});

function inSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > ($(".bar")?.getBoundingClientRect().bottom ?? 0) && top < innerHeight;
}

function place() {
  return last?.isConnected && inSight(last) ? last : all("[data-stop]").find(inSight);
}

// Go to the nearest stop that matches, in a direction. Returns it, if there is one.
function step(selector, direction) {
  const stops = direction > 0 ? all("[data-stop]") : all("[data-stop]").reverse();
  const from = place();
  const next = stops.slice(stops.indexOf(from) + (from === last)).find((s) => s.matches(selector));
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: selector === "*" ? "nearest" : "center" });
  return next;
}

function press(control) {
  if (!control) return false;
  if (control.matches("input")) {
    control.closest("details")?.setAttribute("open", "");
    control.focus();
  } else control.click();
  return true;
}

function whileTyping(event) {
  const { key, code, shiftKey, target: field } = event;
  const item = field.closest(ITEM);
  const editing = field.form?.matches(".editor");
  if (editing && saving(item)) {
    // The person takes it as saved. A key that moves on does so, and any other is more text.
    if (!unsaved(item, true) && MOVES.includes(code)) return whileReading(event) || true;
    if (key === "Escape") return true;
    if (key === "Enter" && !shiftKey) return saveAgain(item);
  }
  // After a conflict there is no such button, so that no key saves over a text unread.
  if (key === "Enter" && editing) return !shiftKey && (press($("[data-save]", item)) || true);
  if (key !== "Escape" || !item) return false;
  return item.matches(".term") ? (focus(item) ?? true) : press($("[data-close]", item));
}

function whileOpening({ key }) {
  if (key === "Enter") ahead.saves ||= ahead.text !== "";
  else if (key === "Backspace") ahead.text = [...ahead.text].slice(0, -1).join("");
  else if ([...key].length === 1) ahead.text += key;
  else return false;
  return true;
}

function whileReading({ code, key, target }) {
  const item = target.closest(ITEM);
  if (code === "KeyJ" || code === "KeyK") return step("*", code === "KeyJ" ? 1 : -1);
  if (code === "KeyE" || (key === "Enter" && target.matches(".row"))) {
    const chosen = item ?? place()?.closest(ITEM);
    return chosen && press($("[data-edit]", chosen));
  }
  if (code === "KeyA") return item && press($("[data-accept]", item));
  if (key === "Escape") return item && press($("[data-close]", item));
  if (key === "?") return press($(".keys"));
  return press(all("[data-key]").findLast((control) => control.dataset.key === code));
}

document.addEventListener("keydown", (event) => {
  const saves = event.key === "Enter" && event.target.matches("textarea");
  if (event.isComposing || event.altKey || ((event.ctrlKey || event.metaKey) && !saves)) return;
  const typing = event.target.matches("input, textarea, select");
  if ((ahead ? whileOpening : typing ? whileTyping : whileReading)(event)) event.preventDefault();
});

// Where the person left off, in this browser

const reading = $("[data-reading]")?.dataset.reading;
if (reading) {
  const remember = () => localStorage.setItem(reading, `${location.pathname}#${place()?.id ?? ""}`);
  addEventListener("pagehide", remember);
  document.addEventListener("visibilitychange", remember);
}
for (const link of all("[data-bookmark]")) {
  link.href = localStorage.getItem(link.dataset.bookmark) ?? "";
  link.parentElement.hidden = !link.getAttribute("href");
}

// Live progress

async function poll() {
  const page = document.hidden ? null : await load(location.href).catch(() => undefined);
  complain(page === undefined ? words.stillTrying : null);
  const ended = page && !$("[data-state=running]", page);
  // A reload would empty a field, such as that of the chapters to download.
  const typed = all("main input").some((field) => field.value !== field.defaultValue && field.type === "text");
  if (ended && !typed) return location.reload();
  for (const part of page ? all("[data-live]", page) : []) {
    const old = document.getElementById(part.id);
    if (!old.isEqualNode(part) && !old.contains(document.activeElement)) old.replaceWith(part);
  }
  if (!ended) setTimeout(poll, POLL_MILLISECONDS);
}

localTimes(document);
if ($("[data-state=running]")) setTimeout(poll, POLL_MILLISECONDS);
if ($(".row:target")) {
  focus($(".row:target"));
  $(".row:target").scrollIntoView({ block: "center" });
}
