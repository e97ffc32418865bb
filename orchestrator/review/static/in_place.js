// Asks the server for a part of the page, and puts it in place without losing what was typed.

export const $ = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
// A paragraph of the reader, a term of the glossary, or another part that stands by itself.
export const ITEM = ".row, .term, [data-item]";
export const words = $("#toast").dataset;
const TYPED = ".editor textarea, .term input:not([type=hidden])";
const FORBIDDEN = 403, LOGGED_OUT = 401;

// By each item whose form is on its way: what its fields held, and whether to send it once more.
const saves = new Map();
const requests = new Set();

export const saving = (item) => saves.has(item);
export const saveAgain = (item) => (saves.get(item).again = true);

export async function settled() {
  while (requests.size) await Promise.allSettled(requests);
}

export function complain(message) {
  $("#toast").textContent = message ?? "";
  $("#toast").hidden = !message;
}

export function localTimes(within) {
  const { lang } = document.documentElement;
  const format = { dateStyle: "medium", timeStyle: "short" };
  for (const time of all("time", within)) {
    time.textContent = new Date(time.dateTime).toLocaleString(lang === "en" ? "en-GB" : lang, format);
  }
}

async function answer(address, options) {
  const response = await fetch(address, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  localTimes(page);
  return { page, status: response.status };
}

// Throws if Wavebook does not answer, also where a proxy says so with a page of its own.
export async function load(address) {
  const { page, status } = await answer(address);
  if (status >= 500) throw new Error(`status ${status}`);
  return page;
}

// A new login has made the page's forms stale. They take the new one's secret, and need no reload.
async function send(address, options) {
  const ask = () => answer(address, { ...options, headers: { "X-In-Place": "1" } });
  const first = await ask();
  const secret = first.status === FORBIDDEN && $("[name=csrf]", await load(location.href))?.value;
  if (!secret) return first;
  for (const field of all("[name=csrf]")) field.value = secret;
  options.body?.set("csrf", secret);
  return ask();
}

function typedSince(item) {
  const sent = [...(saves.get(item)?.sent ?? [])];
  return sent.filter(([field, value]) => field.value !== value).map(([field]) => field);
}

// With `sinceSent`, what is on its way to the server counts as saved.
export function unsaved(within, sinceSent = false) {
  if (sinceSent && saving(within)) return typedSince(within).length > 0;
  const typed = (field) => field.value !== field.defaultValue || field.form.matches("[data-unsaved]");
  return all(TYPED, within).some(typed);
}

export function mayDrop(item) {
  return saving(item) || !unsaved(item) || confirm(words.drop);
}

export function focus(item) {
  const field = $("textarea", item);
  (field ?? $("summary", item) ?? item).focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

// Returns the item that took the place of the origin's, or nothing if none did.
export async function swap(origin, address, options = {}) {
  const item = origin.closest(ITEM);
  if (item.ariaBusy) return null;
  item.ariaBusy = "true";
  const save = { sent: new Map(all(TYPED, item).map((field) => [field, field.value])) };
  if (options.body) saves.set(item, save);
  item.toggleAttribute("data-saving", saving(item));
  const request = replace(item, address, options);
  requests.add(request);
  const fresh = await request.finally(() => requests.delete(request));
  item.ariaBusy = null;
  item.removeAttribute("data-saving");
  saves.delete(item);
  if (fresh === item && save.again) origin.requestSubmit();
  return fresh;
}

async function replace(item, address, options) {
  const { page, status } = await send(address, options).catch(() => ({}));
  const fresh = page?.getElementById(item.id);
  if (!fresh) {
    const said = status === LOGGED_OUT ? words.loggedOut : page && $("#problem", page)?.textContent;
    complain(said ?? words.noAnswer);
    return null;
  }
  complain(null);
  const typed = typedSince(item);
  const active = document.activeElement;
  const stayed = item.contains(active) || active === document.body;
  const twin = (field) => $(`[name="${field.name}"]:not([type=hidden])`, fresh);
  const goesOn = typed.some((field) => !twin(field)) && "version" in fresh.dataset;
  for (const part of [...page.body.children]) {
    const old = document.getElementById(part.id);
    if (old === item ? goesOn : !old || unsaved(old) || old.ariaBusy) continue;
    if (old.open) part.open = true;
    old.replaceWith(part);
  }
  if (goesOn) return keepEditing(item, fresh.dataset.version);
  if (stayed) focus(fresh);
  for (const field of typed.filter(twin)) {
    twin(field).value = field.value;
    if (field === active) twin(field).focus();
  }
  return fresh;
}

// The text that was sent is saved, and the person has typed on.
function keepEditing(item, version) {
  for (const [field, value] of saves.get(item).sent) field.defaultValue = value;
  for (const field of all(".editor [name=seen]", item)) field.value = version;
  $(".editor", item).removeAttribute("data-unsaved");
  $(".notice", item)?.remove();
  return item;
}
