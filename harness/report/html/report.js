// The filter, and the opening of results. The page is readable without either. The address holds
// both, as in #result=hotspot:check:clang&filter=words&tags=a,b, so that it can be passed on.
"use strict";
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const search = document.getElementById("search");
  const notice = document.getElementById("notice");
  const chips = all(".chips button");
  const isPressed = (chip) => chip.getAttribute("aria-pressed") === "true";
  const pressedTags = () => chips.filter(isPressed).map((chip) => chip.dataset.tag);
  document.documentElement.classList.add("scripted");

  // Read on the first use of the filter, to keep it out of the time that the page takes to open.
  let groups;
  function readMatrix() {
    const readCell = (element, row) => {
      const label = row.firstChild.textContent;
      const parts = [label, ...[...element.children].map((part) => part.textContent)];
      return {
        element,
        tags: [element.dataset.group, ...all("b", element).map((tag) => tag.textContent)],
        names: [row.dataset.benchmark, ...parts],
        text: parts.join(" ").toLowerCase(),
      };
    };
    const readRow = (element) => ({
      element,
      cells: all(".cell", element).map((cell) => readCell(cell, element)),
    });
    return all(".group").map((element) => ({ element, rows: [...element.children].map(readRow) }));
  }

  // A result must hold every word, be called by every name in quotes, and have one of the tags.
  function applyFilter() {
    const terms = [...search.value.matchAll(/"(.+?)"(?=\s|$)|"?([^\s"]\S*)/g)];
    const tags = pressedTags();
    if (!groups && terms.length + tags.length === 0) return;
    groups ??= readMatrix();
    const matches = (cell) =>
      terms.every(([, name, word]) =>
        name ? cell.names.includes(name) : cell.text.includes(word.toLowerCase()),
      ) &&
      (tags.length === 0 || tags.some((tag) => cell.tags.includes(tag)));
    let shown = 0;
    let total = 0;
    for (const group of groups) {
      let rowsShown = 0;
      for (const row of group.rows) {
        const matching = row.cells.filter(matches);
        for (const cell of row.cells) {
          cell.element.classList.toggle("dim", !matching.includes(cell));
          cell.element.tabIndex = matching.includes(cell) ? 0 : -1;
        }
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

  function setFilter(words, tags) {
    search.value = words;
    for (const chip of chips) chip.setAttribute("aria-pressed", tags.includes(chip.dataset.tag));
    applyFilter();
  }

  const cellOf = (detail) => detail.parentNode.querySelector(`[href="#${detail.id}"]`);

  // One detail of a row at a time, since a second would lie below the first and out of view.
  function setOpen(detail, open) {
    const other = detail.parentNode.querySelector(".detail.open");
    if (open && other && other !== detail) setOpen(other, false);
    const source = detail.querySelector("noscript");
    if (open && source) detail.innerHTML = source.textContent;
    detail.classList.toggle("open", open);
    cellOf(detail).setAttribute("aria-expanded", open);
  }

  // As the page writes it in an id, however a mail program has escaped it since.
  function resultId(name) {
    const escape = (c) => "%" + c.charCodeAt(0).toString(16).toUpperCase();
    const part = (text) => encodeURIComponent(text).replace(/[!'()*]/g, escape).replaceAll("%2F", "/");
    return "result=" + part(name).replaceAll("%3A", ":");
  }

  // The result that the address names, if any.
  let current = null;

  function writeAddress() {
    const tags = pressedTags().join(",");
    const parts = [
      current?.id,
      search.value && "filter=" + encodeURIComponent(search.value),
      tags && "tags=" + tags,
    ].filter(Boolean);
    const address = parts.length > 0 ? "#" + parts.join("&") : location.href.split("#")[0];
    history.replaceState(history.state, "", address);
  }

  function tell(message) {
    notice.textContent = message;
    notice.hidden = !message;
  }

  // Long names make the row of titles taller, and it would cover what is scrolled to.
  function measureHead() {
    const head = document.querySelector(".head");
    document.documentElement.style.setProperty("--head", `${head?.offsetHeight ?? 0}px`);
  }

  function moveTo(element, top) {
    measureHead();
    top.scrollIntoView();
    element.focus({ preventScroll: true });
  }

  function followAddress() {
    const hash = location.hash.slice(1);
    const asked = new URLSearchParams(hash.replaceAll("+", "%2B"));
    const tags = asked.get("tags")?.split(",") ?? [];
    const name = asked.get("result");
    setFilter(asked.get("filter") ?? "", tags);
    if (current) setOpen(current, false);
    current = name && (document.getElementById(hash.split("&")[0]) ?? document.getElementById(resultId(name)));

    const absent = tags.filter((tag) => !pressedTags().includes(tag));
    if (name && !current) tell(`This run has no result “${name.split(":").filter(Boolean).join(", ")}”.`);
    else if (/^r\d+$/.test(hash)) tell("This link is to an older page, and does not say which result it meant.");
    else if (current || absent.length === 0) tell("");
    else if (absent[0].startsWith("group-")) tell("This run has no such group of failures.");
    else tell(`No result of this run is marked “${absent.join(", ")}”.`);

    if (current?.parentNode.hidden) {
      setFilter("", []);
      writeAddress();
    }
    if (current) setOpen(current, true);
    const origin = document.links[history.state?.link];
    if (origin) {
      origin.focus();
    } else if (!notice.hidden) {
      moveTo(notice, notice);
    } else if (current) {
      moveTo(cellOf(current), current.parentNode);
    } else if (asked.has("filter") || asked.has("tags")) {
      moveTo(search, document.getElementById("results"));
    }
  }

  function toggle(cell) {
    const detail = document.getElementById(cell.hash.slice(1));
    const open = !detail.matches(".open");
    // Back then closes it, and returns to the list as it was.
    if (open) {
      history.replaceState({ link: [...document.links].indexOf(cell) }, "");
      history.pushState(null, "");
    }
    setOpen(detail, open);
    if (open || current === detail) current = open ? detail : null;
    writeAddress();
  }

  // Back then returns the focus to this link.
  function follow(link) {
    history.replaceState({ link: [...document.links].indexOf(link) }, "");
    history.pushState(null, "", link.hash);
    followAddress();
  }

  function filterChanged() {
    applyFilter();
    if (current?.parentNode.hidden) current = null;
    writeAddress();
  }

  document.addEventListener("click", (event) => {
    const chip = event.target.closest(".chips button");
    if (chip) {
      chip.setAttribute("aria-pressed", !isPressed(chip));
      filterChanged();
    }
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches(".cell")) toggle(link);
    else follow(link);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });
  document.addEventListener("focusin", (event) => {
    measureHead();
    if (event.target.matches("code")) getSelection().selectAllChildren(event.target);
  });
  search.addEventListener("input", filterChanged);
  addEventListener("popstate", followAddress);
  // After a reload the page may hold other links.
  history.replaceState(null, "");
  followAddress();
  // The browser's own jump to the address comes later, and would take the focus away.
  addEventListener("load", () => current && cellOf(current).focus({ preventScroll: true }));
})();
