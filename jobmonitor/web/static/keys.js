// Keys, and marking without leaving the page. Every page works without this script.
"use strict";

const isTyping = (element) => element.matches("input, textarea, select");

function step(by) {
  const rows = [...document.querySelectorAll(".entry")];
  const at = rows.indexOf(document.activeElement.closest(".entry"));
  const row = at < 0 ? rows.find((each) => each.getBoundingClientRect().top > 0) : rows[at + by];
  row?.querySelector(".title").focus();
}

// What a key presses: a control of the row in focus, or of the posting whose page this is.
function controlFor(key) {
  if (key === "u") return document.querySelector("#last button");
  const scope = document.activeElement.closest(".entry") ?? document.getElementById("mark");
  return [...(scope?.querySelectorAll("[data-key]") ?? [])].find((each) => each.dataset.key === key);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
  const control = controlFor(event.key);
  if (event.key === "j" || event.key === "k") {
    step(event.key === "j" ? 1 : -1);
  } else if (event.key === "/") {
    document.querySelector("[role=search] [name=q]")?.focus();
  } else if (control?.matches("textarea")) {
    control.closest("details")?.setAttribute("open", "");
    control.focus();
  } else if (control && !event.repeat) {
    control.click();
  } else {
    return;
  }
  event.preventDefault();
});

// The second click of a double click would land on whatever the first one put there.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")) event.preventDefault();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const row = form.closest(".entry");
  // "Not this company" takes other rows away too, so the whole page is fetched anew.
  if (!row || form.dataset.plain || event.submitter?.closest(".not-this")) return;
  event.preventDefault();
  if (row.ariaBusy) return;
  row.ariaBusy = "true";
  const body = new URLSearchParams(new FormData(form, event.submitter));
  body.set("in_place", "1");
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const reply = await fetch(action, { method: "POST", body }).catch(() => null);
  const changed = reply?.ok && (await reply.json());
  row.ariaBusy = null;
  if (!changed) {
    form.dataset.plain = "1"; // Sent the ordinary way, it gets a page that says what went wrong.
    form.requestSubmit(event.submitter);
    return;
  }
  if (form.contains(document.activeElement)) row.querySelector(".title").focus();
  row.querySelector(".marking").outerHTML = changed.marking;
  document.getElementById("last").outerHTML = changed.last;
  for (const [id, count] of Object.entries(changed.counts)) document.getElementById(id).textContent = count;
  const said = row.querySelector("[role=alert]") ?? document.querySelector("#last p");
  document.getElementById("said").textContent = said?.textContent ?? "";
});

// Back may bring a page out of the browser's memory, with the marks and the words of that time.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("#last, form[role=search].filters")) location.reload();
});

// On a phone the filters and the facets would push the results off the screen. The facets stay open
// from one choice to the next.
const facets = document.getElementById("facets");
if (matchMedia("(max-width: 40rem)").matches) {
  document.querySelector(".more-filters:not([data-stays-open])")?.removeAttribute("open");
}
if (facets && matchMedia("(max-width: 60rem)").matches) {
  facets.open = sessionStorage.getItem("narrowing") === location.search;
  facets.addEventListener("click", (event) => {
    const link = event.target.closest("li a");
    if (link) sessionStorage.setItem("narrowing", link.search);
  });
}

// Under a box that takes a list: how each term is understood, as it is typed.
for (const list of document.querySelectorAll(".understood")) {
  const box = document.getElementById(list.dataset.box);
  let timer;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const text = box.value;
      const asked = new URLSearchParams({ key: list.dataset.keyOfTerms, text: text.slice(0, 2000) });
      const reply = await fetch(`/terms?${asked}`).catch(() => null);
      const meanings = reply?.ok ? await reply.text() : "";
      if (box.value === text) list.innerHTML = meanings.trim();
    }, 250);
  });
}

// A browser suggests for a field's whole text. Where commas part its terms, suggest for the last.
for (const field of document.querySelectorAll("input[data-suggests]")) {
  const names = [...field.list.options].map((option) => option.value);
  field.addEventListener("input", () => {
    const [, earlier, typed] = field.value.match(/^(.*[,;]\s*)?(.*)$/);
    const fitting = names.filter((name) => name.includes(typed.toLowerCase())).slice(0, 20);
    field.list.replaceChildren(...fitting.map((name) => new Option("", (earlier ?? "") + name)));
  });
}
