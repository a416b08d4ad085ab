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

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const row = form.closest(".entry");
  if (!row || form.dataset.plain) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  body.set("in_place", "1");
  const reply = await fetch(form.getAttribute("action"), { method: "POST", body }).catch(() => null);
  if (!reply?.ok) {
    form.dataset.plain = "1"; // Sent the ordinary way, it gets a page that says what went wrong.
    form.requestSubmit(event.submitter);
    return;
  }
  const buttons = await reply.text();
  if (form.contains(document.activeElement)) row.querySelector(".title").focus();
  row.querySelector(".marking").outerHTML = buttons;
  const mark = row.querySelector(".marking").dataset.mark;
  document.getElementById("said").textContent = mark ? `Marked ${mark}` : "Mark cleared";
});

// After Back, a browser puts the later search's words over the earlier results.
addEventListener("pageshow", (event) => {
  if (event.persisted) document.querySelectorAll("form[role=search]").forEach((form) => form.reset());
});

// On a phone the facets would push the results off the screen.
if (matchMedia("(max-width: 60rem)").matches) document.getElementById("facets")?.removeAttribute("open");
