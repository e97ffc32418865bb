// Copies a chapter as rich and as plain text at once, and forgets a deleted book's bookmark.

const flavours = (page) => ({
  "text/html": page.getElementById("as-html").value,
  "text/plain": page.getElementById("as-text").value,
});

// The older way needs no secure context, but only works while the click is being handled.
function copyFromThisPage() {
  const fill = (event) => {
    event.preventDefault();
    for (const [type, text] of Object.entries(flavours(document))) event.clipboardData.setData(type, text);
  };
  // Safari copies nothing without a selection, and if the browser refuses, the keys still can.
  getSelection().selectAllChildren(document.getElementById("as-shown"));
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (copied) getSelection().removeAllRanges();
  return copied;
}

// Fails if the browser refuses, or if the page has a warning that must be seen first.
function copyFrom(address) {
  const texts = fetch(address).then(async (response) => {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.getElementById("not-ready")) throw new Error("not ready");
    return flavours(page);
  });
  const blob = (type) => [type, texts.then((all) => new Blob([all[type]], { type }))];
  return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(["text/html", "text/plain"].map(blob)))]);
}

function say(control, words) {
  control.dataset.label ??= control.textContent;
  control.textContent = words;
  setTimeout(() => (control.textContent = control.dataset.label), 3000);
}

for (const button of document.querySelectorAll("button[data-copied]")) {
  button.hidden = false;
  button.addEventListener("click", () => say(button, copyFromThisPage() ? button.dataset.copied : button.dataset.refused));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-copied]");
  if (!link || !window.ClipboardItem || !navigator.clipboard || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  copyFrom(link.href).then(() => say(link, link.dataset.copied), () => location.assign(link.href));
});

document.querySelector("[data-forget]")?.addEventListener("submit", ({ target: form }) => {
  for (const id of form.dataset.forget.split(" ")) localStorage.removeItem(`book-${id}`);
});
