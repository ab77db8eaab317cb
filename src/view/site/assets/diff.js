// A commit's page: the controls of its diff, and links to lines and to the code of a refactoring. It marks
// nothing itself, and uses site.js's choices. A range is written b3:10-12, for the old side (a for the new) of the third file.
"use strict";

(() => {
  const ONE_COLUMN = "(max-width: 800px)";
  const FEWEST_TO_FILTER = 8;
  const MOST_TO_OPEN = 100;
  const diff = document.getElementById("diff");
  const list = document.getElementById("refactorings");

  function make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function addSwitch(label, className, checked) {
    const box = make("input", { type: "checkbox", checked, autocomplete: "off", name: className });
    const apply = () => diff.classList.toggle(className, box.checked);
    box.addEventListener("change", apply);
    apply();
    diff.querySelector(".key").before(make("label", {}, box, label));
  }

  let numberCells = null; // by side and file, as in "b3"

  function cellsOf(sideAndFile) {
    if (!numberCells) {
      numberCells = new Map();
      for (const file of diff.querySelectorAll(".file")) {
        for (const cell of file.querySelectorAll("th:not(:empty)")) {
          const key = (cell.cellIndex ? "a" : "b") + (cell.dataset.file ?? file.id.slice(1));
          if (!numberCells.has(key)) numberCells.set(key, []);
          numberCells.get(key).push(cell);
        }
      }
    }
    return numberCells.get(sideAndFile) ?? [];
  }

  function cellsIn(range) {
    const [, key, first, last = first] = range.match(/^([ab]\d+):(\d+)(?:-(\d+))?$/) ?? [];
    return cellsOf(key).filter((cell) => +cell.textContent >= +first && +cell.textContent <= +last);
  }

  function reveal(row) {
    const only = diff.querySelector("[name=only-unexplained]");
    if (only?.checked && !row.closest(".hunk.unexplained")) only.click();
    row.closest("details").open = true;
    row.scrollIntoView({ block: "center" });
  }

  // The first picked row of each hunk. A change is a better place to start than its surroundings.
  function stopsOf(cells) {
    const rows = [...diff.querySelectorAll(".picked")].map((cell) => cell.parentElement);
    const stops = rows.filter((row, index) => row.parentElement !== rows[index - 1]?.parentElement);
    const start = cells.find((cell) => cell.classList.length > 1) ?? cells[0];
    return [stops, stops.findIndex((row) => row.parentElement === start.closest("tbody"))];
  }

  function showPicker(item, cells) {
    let [stops, at] = stopsOf(cells);
    const next = make("button", { className: "button", type: "button", hidden: stops.length < 2 });
    const go = (step) => {
      at = (at + step) % stops.length;
      next.textContent = `Next place (${at + 1} of ${stops.length})`;
      reveal(stops[at]);
    };
    next.addEventListener("click", () => go(1));
    const type = item.closest("details")?.dataset.type ?? item.firstElementChild.textContent;
    const words = `${type} ${item.querySelector("p").textContent}`;
    const back = make("a", { href: "#refactorings" }, "Back to the list");
    document.body.append(make("aside", { className: "picker" }, make("p", {}, words), next, back));
    go(0);
    (next.hidden ? back : next).focus({ preventScroll: true });
  }

  function sayLeftOut() {
    const command = diff.querySelector(".left-out code");
    const words = command ? ["This page leaves out those lines. ", command.cloneNode(true), " shows all."] : ["Those lines did not change."];
    document.body.append(make("aside", { className: "picker", role: "status" }, make("p", {}, ...words)));
  }

  function followAddress() {
    const name = location.hash.slice(1);
    const target = document.getElementById(name);
    const group = target?.closest("details");
    if (group) group.open = true;
    if (!diff) return;
    document.querySelector(".picker")?.remove();
    for (const cell of diff.querySelectorAll(".picked")) cell.classList.remove("picked");
    const cells = (target?.dataset.ranges ?? name).split(" ").filter(Boolean).flatMap(cellsIn);
    for (const cell of cells) cell.classList.add("picked");
    if (cells.length && target) showPicker(target, cells);
    else if (cells.length) reveal(cells[0].parentElement);
    else if (target?.dataset.ranges) sayLeftOut();
    else if (/^[ab]\d+:/.test(name)) document.getElementById(`f${parseInt(name.slice(1))}`)?.scrollIntoView();
  }

  // A type's whole name finds that type alone.
  function addFilter() {
    const groups = [...list.querySelectorAll("details")];
    const menu = make("select", { ariaLabel: "type" }, new Option("All types", ""));
    menu.append(...groups.map((group) => new Option(group.dataset.type)));
    groups[0].before(make("div", { className: "tools" }, filterBox("find"), bindToChoice(menu, "only")));
    const apply = () => {
      const words = wordsOf(choices.get("find"));
      for (const group of groups) {
        const isNamed = group.dataset.type.toLowerCase() === words.join(" ");
        for (const item of group.querySelectorAll("li")) {
          const text = item.firstElementChild.textContent.toLowerCase();
          item.hidden = !isNamed && !words.every((word) => text.includes(word));
        }
        const found = group.querySelectorAll("li:not([hidden])").length;
        group.hidden = !found || (menu.value !== "" && menu.value !== group.dataset.type);
        if ((words.length || menu.value) && !group.hidden && found <= MOST_TO_OPEN) group.open = true;
      }
    };
    choiceWatchers.push(apply);
    apply();
  }

  if (list?.querySelectorAll("li").length >= FEWEST_TO_FILTER) addFilter();
  if (diff?.querySelector(".hunk")) {
    addSwitch("One column", "unified", matchMedia(ONE_COLUMN).matches);
    if (diff.querySelector(".unexplained")) addSwitch("Only unexplained", "only-unexplained", false);
  }
  addEventListener("hashchange", followAddress);
  addEventListener("rowshown", followAddress);
  // A link to where the page already is changes no address, but should lead there again.
  addEventListener("click", (event) => {
    if (!location.hash || event.target.closest("a")?.getAttribute("href") !== location.hash) return;
    setTimeout(followAddress);
  });
  whenLoaded(followAddress);
})();
