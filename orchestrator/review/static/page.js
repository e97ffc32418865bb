// Every link and form works without this. It spares the reloads, and adds the keys.

const $ = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const POLL_MILLISECONDS = 1500;
// A paragraph of the reader, or a term of the glossary.
const ITEM = ".row, .term";

function complain(message) {
  $("#toast").textContent = message ?? "";
  $("#toast").hidden = !message;
}

function localTimes(within) {
  const format = { dateStyle: "medium", timeStyle: "short" };
  for (const time of all("time", within)) {
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", format);
  }
}

async function load(address, options = {}) {
  const response = await fetch(address, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  localTimes(page);
  return page;
}

function unsaved(within) {
  const typed = (field) => field.value !== field.defaultValue || field.form.matches("[data-unsaved]");
  return all(".editor textarea, .term input:not([type=hidden])", within).some(typed);
}

// Putting parts in place

// Returns the item that took the place of the origin's, or nothing if the server refused.
async function swap(origin, address, options) {
  const item = origin.closest(ITEM);
  if (item.ariaBusy) return null;
  item.ariaBusy = "true";
  try {
    const page = await load(address, { ...options, headers: { "X-In-Place": "1" } });
    complain($("#problem", page)?.textContent);
    if (!page.getElementById(item.id)) return null;
    for (const part of [...page.body.children]) {
      const old = document.getElementById(part.id);
      if (old && (old === item || !unsaved(old))) {
        if (old.open) part.open = true;
        old.replaceWith(part);
      }
    }
    const fresh = document.getElementById(item.id);
    focus(fresh);
    return fresh;
  } catch {
    complain("Wavebook does not answer. What you typed is still here: try again when it is back.");
    return null;
  } finally {
    item.ariaBusy = null;
  }
}

function focus(item) {
  const field = $("textarea", item);
  (field ?? $("summary", item) ?? item).focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

async function edit(link, caret) {
  // An editor in which nothing was typed has only been looked at.
  const idle = all(".row.open").filter((row) => !unsaved(row));
  for (const row of idle) await swap(row, $("[data-close]", row).href);
  const row = await swap(link, link.href);
  if (row && caret !== undefined) $("textarea", row)?.setSelectionRange(caret, caret);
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
  const undoes = form.matches(".history") && unsaved(form.closest(ITEM));
  if (undoes && !confirm("Drop what you have typed in this paragraph?")) return;
  const body = new URLSearchParams(new FormData(form, submitter));
  const item = await swap(form, form.action, { method: "POST", body });
  if (item && form.matches("[data-advance]")) {
    item.open = false;
    if (item.nextElementSibling.matches(".disputed")) focus(item.nextElementSibling);
  }
});

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a");
  const text = event.target.closest("[data-text]");
  if (link?.matches("[data-in-place]")) {
    event.preventDefault();
    if (link.matches("[data-edit]")) edit(link);
    else swap(link, link.href);
  } else if (link?.dataset.flag) {
    if (step(".flagged", Number(link.dataset.flag))) event.preventDefault();
  } else if (link?.matches("[data-keep-place]")) {
    link.hash = place()?.id ?? "";
  } else if (text && getSelection().isCollapsed) {
    edit($("[data-edit]", text.closest(ITEM)), caretIn(text));
  }
});

document.addEventListener("change", ({ target: field }) => {
  if (!field.dataset.most) return;
  const over = field.files[0]?.size > Number(field.dataset.most);
  field.setCustomValidity(over ? `A file may have at most ${field.dataset.most / 2 ** 20} MiB.` : "");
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

function whileTyping({ key, target: field }) {
  if (key === "Enter" && field.form?.matches(".editor")) return press($("button", field.form));
  const item = key === "Escape" && field.closest(ITEM);
  if (!item) return false;
  if (item.matches(".term")) return focus(item) ?? true;
  if (unsaved(item) && !confirm("Drop what you have typed in this paragraph?")) return true;
  return press($("[data-close]", item));
}

function whileReading({ code, key, target }) {
  const item = target.closest(ITEM);
  if (code === "KeyJ" || code === "KeyK") return step("*", code === "KeyJ" ? 1 : -1);
  if (code === "KeyE" || (key === "Enter" && target.matches(".row"))) {
    const chosen = item ?? place()?.closest(ITEM);
    return chosen && press($("[data-edit]", chosen));
  }
  if (code === "KeyA") return item && press($("[data-accept]", item));
  if (key === "?") return press($(".keys"));
  return press(all("[data-key]").findLast((control) => control.dataset.key === code));
}

document.addEventListener("keydown", (event) => {
  const saves = event.key === "Enter" && event.target.matches("textarea");
  if (event.isComposing || event.altKey || ((event.ctrlKey || event.metaKey) && !saves)) return;
  const typing = event.target.matches("input, textarea, select");
  if ((typing ? whileTyping : whileReading)(event)) event.preventDefault();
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
  complain(page === undefined ? "Wavebook does not answer. Still trying." : null);
  if (page && !$("[data-state=running]", page)) return location.reload();
  for (const part of page ? all("[data-live]", page) : []) {
    const old = document.getElementById(part.id);
    if (!old.isEqualNode(part) && !old.contains(document.activeElement)) old.replaceWith(part);
  }
  setTimeout(poll, POLL_MILLISECONDS);
}

localTimes(document);
if ($("[data-state=running]")) setTimeout(poll, POLL_MILLISECONDS);
if ($(".row:target")) {
  focus($(".row:target"));
  $(".row:target").scrollIntoView({ block: "center" });
}
