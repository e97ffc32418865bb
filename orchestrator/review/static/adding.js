// Files may be dropped anywhere on the page. Without this, only on the field itself.

function zoneFor({ target, dataTransfer }) {
  if (!dataTransfer.types.includes("Files") || target.matches("[type=file]:not([multiple])")) return null;
  const zones = [...document.querySelectorAll(".drop")].filter((zone) => !zone.closest("details:not([open])"));
  return target.closest(".drop") ?? (zones.length === 1 ? zones[0] : null);
}

function light(chosen) {
  for (const zone of document.querySelectorAll(".drop")) zone.classList.toggle("over", zone === chosen);
}

document.addEventListener("dragover", (event) => {
  const zone = zoneFor(event);
  light(zone);
  if (zone) event.preventDefault();
});

document.addEventListener("dragleave", () => light(null));

document.addEventListener("drop", (event) => {
  const field = zoneFor(event)?.querySelector("input");
  light(null);
  if (!field) return;
  event.preventDefault();
  // A second drop adds to the first.
  const together = new DataTransfer();
  for (const file of [...field.files, ...event.dataTransfer.files]) together.items.add(file);
  field.files = together.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
