// Ticking a whole page, and editing a list's cells in place. Without this file, a record's own form does the same.

document.addEventListener("DOMContentLoaded", () => {
  const table = document.querySelector("table[data-editable]");
  if (!table) return;

  const all = table.querySelector("[data-tick-all]");
  all.hidden = false;
  all.addEventListener("change", () => table.querySelectorAll("[name=ids]").forEach((box) => (box.checked = all.checked)));

  const fields = [...table.tHead.rows[0].cells].map((head) => head.dataset.field);
  const rows = [...table.tBodies[0].rows].map((row) => [...row.cells].filter((cell) => fields[cell.cellIndex]));
  if (!rows[0].length) return;
  rows.flat().forEach((cell) => (cell.tabIndex = -1));
  rows[0][0].tabIndex = 0;
  document.getElementById("keys").hidden = false;

  // What a cell showed before its editor opened.
  const before = new Map();
  // One call at a time, so that an editor opens on what the last has saved. Keys that are pressed meanwhile wait their turn.
  let turn = Promise.resolve();
  let busy = 0;
  const inTurn = (work) => {
    busy++;
    turn = turn.then(work).finally(() => busy--);
  };

  const addressOf = (cell) => `${cell.parentElement.querySelector("th a").pathname}/cell/${fields[cell.cellIndex]}`;
  const inputOf = (cell) => cell.querySelector(".field :is(input:not([type=hidden]), select, textarea)");
  const current = () => table.querySelector("td[tabindex='0']");

  function focus(cell) {
    current().tabIndex = -1;
    cell.tabIndex = 0;
    (inputOf(cell) ?? cell).focus();
  }

  function move(cell, down, right) {
    const row = rows[cell.parentElement.sectionRowIndex];
    const cells = rows.flat();
    focus((down ? rows[cell.parentElement.sectionRowIndex + down]?.[row.indexOf(cell)] : cells[cells.indexOf(cell) + right]) ?? cell);
  }

  // Tells whether the reply is a part for the cell. A whole page is a refusal or the sign-in, and only its words are shown.
  async function call(cell, options) {
    const reply = await fetch(addressOf(cell), { ...options, headers: { "HX-Request": "true" } }).catch(() => null);
    const html = (await reply?.text()) ?? "";
    cell.querySelector(":scope > .error")?.remove();
    if (!html.trim() ? !reply?.ok : /<!doctype/i.test(html)) {
      const words = new DOMParser().parseFromString(html, "text/html").querySelector("main p")?.textContent;
      cell.append(Object.assign(document.createElement("span"), { className: "error", textContent: words ?? "The server did not take this. Reload the page." }));
      return false;
    }
    cell.innerHTML = html.trim();
    htmx.process(cell);
    return true;
  }

  async function open(cell, typed) {
    if (!before.has(cell)) {
      const shown = [...cell.childNodes].filter((node) => !node.matches?.(".error"));
      if (!(await call(cell))) return;
      before.set(cell, shown);
    }
    const input = inputOf(cell);
    input.focus();
    if (input.type === "text" && !input.readOnly) typed ? (input.value = typed) : input.select();
  }

  function cancel(cell) {
    cell.replaceChildren(...before.get(cell));
    before.delete(cell);
  }

  // Tells whether the cell is done with. One that is refused keeps its editor, with the reason.
  async function save(cell) {
    const form = cell.querySelector("form");
    if (inputOf(cell).readOnly) {
      cancel(cell);
      return true;
    }
    if (inputOf(cell).validity.badInput) return inputOf(cell).reportValidity();
    if ((await call(cell, { method: "POST", body: new URLSearchParams(new FormData(form)) })) && !cell.querySelector("form")) {
      before.delete(cell);
      return true;
    }
    focus(cell);
    return false;
  }

  const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  async function press({ key, shiftKey }) {
    const cell = current();
    const step = shiftKey ? -1 : 1;
    if (!before.has(cell)) {
      if (ARROWS[key]) move(cell, ...ARROWS[key]);
      else if (key === "Tab") move(cell, 0, step);
      else if (key === "Enter" || key === "F2" || key.length === 1) await open(cell, key.length === 1 ? key : "");
    } else if (key === "Escape") {
      cancel(cell);
      focus(cell);
    } else if (key === "Enter" || key === "Tab") {
      if (await save(cell)) move(cell, key === "Enter" ? step : 0, step);
    } else if (inputOf(cell).type === "text" && !inputOf(cell).readOnly) {
      const input = inputOf(cell);
      if (key === "Backspace") input.value = input.value.slice(0, -1);
      else if (key.length === 1) input.setRangeText(key, input.selectionStart, input.selectionEnd, "end");
    }
  }

  // The document listens, since focus is nowhere for a moment while a cell is replaced.
  document.addEventListener("keydown", (event) => {
    const cell = event.target.closest("td[tabindex]");
    if (event.ctrlKey || event.metaKey || event.isComposing || !(cell || (busy && event.target === document.body))) return;
    const ours = before.has(cell)
      ? event.key === "Escape" || (event.key === "Tab" && !cell.querySelector("fieldset")) || (event.key === "Enter" && !event.target.matches("textarea"))
      : event.target === cell && (ARROWS[event.key] || event.key === "Enter" || event.key === "F2" || event.key.length === 1);
    if (ours || busy) {
      event.preventDefault();
      inTurn(() => press(event));
    }
  });

  // Going to another cell saves the open one first.
  table.addEventListener("click", ({ target, detail }) => {
    const cell = target.closest("td[tabindex]");
    if (!cell || before.has(cell) || target.closest("a")) return;
    inTurn(async () => {
      if (before.has(current()) && current() !== cell && !(await save(current()))) return;
      focus(cell);
      if (detail === 2) await open(cell, "");
    });
  });
  table.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("beforeunload", (event) => {
    const changed = (cell) => !inputOf(cell).readOnly && inputOf(cell).value !== cell.querySelector("[name^='was.']").value;
    if ([...before.keys()].some(changed)) event.preventDefault();
  });
});
