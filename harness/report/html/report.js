// The filter, and the opening of results. The page is readable without either.
"use strict";
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const search = document.getElementById("search");
  const chips = all(".chips button");
  document.documentElement.classList.add("scripted");

  // Read on the first use of the filter, to keep it out of the time that the page takes to open.
  let groups;
  function readMatrix() {
    const readCell = (element, name) => ({
      element,
      tags: all("b", element).map((tag) => tag.textContent),
      text: [name, ...[...element.children].map((part) => part.textContent)].join(" ").toLowerCase(),
    });
    const readRow = (element) => ({
      element,
      cells: all(".cell", element).map((cell) => readCell(cell, element.firstChild.textContent)),
    });
    return all(".group").map((element) => ({ element, rows: [...element.children].map(readRow) }));
  }

  // A result must hold every word, and have any one of the chosen tags.
  function applyFilter() {
    groups ??= readMatrix();
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const tags = chips.filter(isPressed).map((chip) => chip.dataset.tag);
    const matches = (cell) =>
      words.every((word) => cell.text.includes(word)) &&
      (tags.length === 0 || tags.some((tag) => cell.tags.includes(tag)));
    let shown = 0;
    let total = 0;
    for (const group of groups) {
      let rowsShown = 0;
      for (const row of group.rows) {
        const matching = row.cells.filter(matches);
        for (const cell of row.cells) cell.element.classList.toggle("dim", !matching.includes(cell));
        row.element.hidden = matching.length === 0;
        rowsShown += matching.length > 0;
        shown += matching.length;
        total += row.cells.length;
      }
      group.element.hidden = rowsShown === 0;
      group.element.style.setProperty("--rows", rowsShown);
    }
    document.getElementById("shown").textContent = shown < total ? `${shown} of ${total}` : "";
    document.getElementById("nothing").hidden = shown > 0;
  }

  function isPressed(chip) {
    return chip.getAttribute("aria-pressed") === "true";
  }

  function clearFilter() {
    search.value = "";
    for (const chip of chips) chip.setAttribute("aria-pressed", false);
    applyFilter();
  }

  function setOpen(detail, open) {
    const source = detail.querySelector("noscript");
    if (open && source) detail.innerHTML = source.textContent;
    detail.classList.toggle("open", open);
    detail.parentNode.querySelector(`[href="#${detail.id}"]`).setAttribute("aria-expanded", open);
  }

  function detailAt(hash) {
    return /^#r\d+$/.test(hash) ? document.getElementById(hash.slice(1)) : null;
  }

  function reveal(detail) {
    if (!detail) return;
    if (detail.parentNode.hidden) clearFilter();
    setOpen(detail, true);
    detail.parentNode.scrollIntoView();
  }

  document.addEventListener("click", (event) => {
    const chip = event.target.closest(".chips button");
    if (chip) {
      chip.setAttribute("aria-pressed", !isPressed(chip));
      applyFilter();
    }
    const link = event.target.closest("a");
    const detail = link && detailAt(link.hash);
    if (!detail || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches(".cell")) setOpen(detail, !detail.matches(".open"));
    else reveal(detail);
    // The address then leads to this result, for passing on.
    if (detail.matches(".open")) history.replaceState(null, "", link.hash);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });
  search.addEventListener("input", applyFilter);
  addEventListener("hashchange", () => reveal(detailAt(location.hash)));
  reveal(detailAt(location.hash));
})();
