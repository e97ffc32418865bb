// What was typed or chosen on a card is saved before a button approves the rest.

import { $, all, settled, swap } from "./in_place.js";

function changed(form) {
  const differs = (name) => form.elements[name].value !== form.elements[`was_${name}`].value;
  return ["target", "kind", "gender", "note"].some(differs);
}

const changedCards = () => all("form[data-card]").filter(changed);

document.addEventListener("submit", async (event) => {
  if (!event.target.matches("[data-saves-cards]") || !changedCards().length) return;
  event.preventDefault();
  await settled();
  // Saving a card may put new cards in place of its aliases', so all are read first.
  const cards = changedCards().map((form) => [form.closest(".term").id, new FormData(form)]);
  for (const [id, fields] of cards) {
    const form = $("form[data-card]", document.getElementById(id));
    if (!(await swap(form, form.action, { method: "POST", body: new URLSearchParams(fields) }))) {
      form.closest(".term").open = true;
      return form.scrollIntoView({ block: "center" });
    }
  }
  $("[data-saves-cards]")?.submit();
});

document.addEventListener("click", (event) => {
  if (!event.target.matches("[data-withdraws]")) return;
  event.preventDefault();
  event.target.closest("form").remove();
});

addEventListener("beforeunload", (event) => {
  if (changedCards().length) event.preventDefault();
});
