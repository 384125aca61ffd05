// Comforts only: every task works without this file.

// A person's time zone is first taken from their browser.
document.cookie = `interco-zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;

document.addEventListener("DOMContentLoaded", () => {
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = !navigator.clipboard;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
      button.textContent = "Copied";
    });
  }
  for (const part of document.querySelectorAll("[data-only-if]")) {
    const [name, values] = part.dataset.onlyIf.split("=");
    const choice = document.getElementById(name);
    const show = () => (part.hidden = !values.split("|").includes(choice.value));
    choice.addEventListener("change", show);
    show();
  }
  document.querySelector(".errors")?.focus();
});

// While a form waits for its answer, and while long work holds changes up, the page says what is under way.
let waitingUntil = 0;
document.addEventListener("submit", () => (waitingUntil = Date.now() + 600_000));
addEventListener("pageshow", () => (waitingUntil = 0));
setInterval(async () => {
  const part = document.getElementById("under-way");
  if (!part || (Date.now() > waitingUntil && !part.querySelector("p"))) return;
  const reply = await fetch(part.dataset.url, { headers: { "HX-Request": "true" } }).catch(() => null);
  const fresh = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("under-way");
  if (fresh) part.replaceChildren(...fresh.children);
}, 1500);

// A live part is left alone while it says the same, or while someone has something open in it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "live") return;
  const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html").getElementById("live");
  if (!fresh || fresh.textContent === detail.target.textContent || detail.target.querySelector("details[open]")) {
    detail.shouldSwap = false;
  }
});
