// Sorts and filters tables, and sets code side by side. Text from reports only ever becomes text nodes.
"use strict";

const ROWS_AT_A_TIME = 100;
const FEWEST_ROWS_TO_FILTER = 8;
const CODE_SHOWN_AT_FIRST = 12;
const MAX_ALIGNMENT_CELLS = 250000;
const LEAST_LIKENESS = 45; // percent of words that two lines must share to be versions of one line

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, label, action) {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

function filterBox(onChange) {
  const box = element("input");
  box.type = "search";
  box.placeholder = "Filter";
  box.setAttribute("aria-label", "Filter");
  box.addEventListener("input", onChange);
  return box;
}

const searchTexts = new WeakMap();

function hasWords(node, words) {
  if (!words.length) return true;
  if (!searchTexts.has(node)) {
    const parts = [...node.childNodes].map((child) => child.textContent);
    searchTexts.set(node, [...parts, node.dataset.keywords].join(" ").toLowerCase());
  }
  return words.every((word) => searchTexts.get(node).includes(word));
}

const wordsOf = (box) => box.value.toLowerCase().split(/\s+/).filter(Boolean);

// Differences

// The index pairs, in order, whose scores have the greatest sum. A score of 0 is no pair.
function align(a, b, scoreOf) {
  if (a.length * b.length > MAX_ALIGNMENT_CELLS) return [];
  const best = Array.from({ length: a.length + 1 }, () => new Uint32Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j + 1] + scoreOf(a[i], b[j]), best[i + 1][j], best[i][j + 1]);
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const score = scoreOf(a[i], b[j]);
    if (best[i][j] === best[i + 1][j + 1] + score) {
      if (score) pairs.push([i, j]);
      [i, j] = [i + 1, j + 1];
    } else if (best[i][j] === best[i + 1][j]) i++;
    else j++;
  }
  return pairs;
}

const TOKEN = /^\s*\*.*|\/\/.*|\/\*.*?(?:\*\/|$)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|[\p{L}\p{N}_$]+|\s+|[^]/gu;
const KEYWORDS = new Set(
  `abstract assert boolean break byte case catch char class continue default do double else enum extends final
   finally float for if implements import instanceof int interface long native new package private protected public
   record return short static super switch synchronized this throw throws transient try var void volatile while
   yield`.split(/\s+/),
);

const tokensOf = (code) => code.match(TOKEN) ?? [];

function colourOf(token) {
  if (/^(\/\/|\/\*|\s*\*[ /*])/.test(token)) return "comment";
  if (/^(["'].|\d|(true|false|null)$)/.test(token)) return "literal";
  return KEYWORDS.has(token) ? "keyword" : "";
}

// Marks the tokens whose indexes are not in `kept`, if that is given.
function showTokens(parent, tokens, kept) {
  parent.replaceChildren();
  let mark = null;
  tokens.forEach((token, index) => {
    const colour = colourOf(token);
    if (!kept || kept.has(index)) mark = null;
    else if (!mark && token.trim()) mark = parent.appendChild(element("mark"));
    (mark ?? parent).append(colour ? element("span", colour, token) : token);
  });
}

function showDifference(oldNode, oldCode, newNode, newCode) {
  const before = tokensOf(oldCode);
  const after = tokensOf(newCode);
  const common = align(before, after, (a, b) => Number(a === b));
  showTokens(oldNode, before, new Set(common.map(([i]) => i)));
  showTokens(newNode, after, new Set(common.map(([, j]) => j)));
}

// Tables

function markEdit(row) {
  const cell = row.querySelector(".edit:not(.marked)");
  if (!cell) return;
  const [before, after] = cell.children;
  showDifference(before, before.textContent, after, after.textContent);
  cell.classList.add("marked");
}

function sortRows(rows, column, isNumber, direction) {
  const collator = new Intl.Collator("en");
  const keyed = rows.map((row) => {
    const text = row.cells[column].textContent;
    return { row, key: isNumber ? parseFloat(text.replaceAll(",", "")) || 0 : text };
  });
  keyed.sort((a, b) => direction * (isNumber ? a.key - b.key : collator.compare(a.key, b.key)));
  return keyed.map(({ row }) => row);
}

function enhanceTable(frame) {
  const table = frame.querySelector("table");
  const [body, later] = table.tBodies;
  let rows = [...body.rows, ...(later?.rows ?? [])];
  let limit = ROWS_AT_A_TIME;
  later?.remove();
  if (!rows.length) {
    frame.replaceWith(element("p", "faint", "None were found."));
    return;
  }

  // The overview links here with #with=TYPE, which is one of a commit's keywords.
  let keyword = new URLSearchParams(location.hash.slice(1)).get("with");
  const box = filterBox(() => show(ROWS_AT_A_TIME));
  const status = element("span");
  const more = button("button", "Show more", () => show(limit * 4));
  const tools = element("div", "tools", box, status);
  if (keyword) {
    const chip = button("button", `With ${keyword} ✕`, () => {
      keyword = null;
      chip.remove();
      show(ROWS_AT_A_TIME);
    });
    box.after(chip);
  }

  function show(newLimit) {
    limit = newLimit;
    const words = wordsOf(box);
    const found = rows.filter(
      (row) => (!keyword || row.dataset.keywords?.includes(`;${keyword};`)) && hasWords(row, words),
    );
    const fragment = new DocumentFragment();
    for (const row of found.slice(0, limit)) {
      markEdit(row);
      fragment.append(row);
    }
    body.replaceChildren(fragment);
    const count = (list) => list.length.toLocaleString("en");
    status.textContent = `${found.length < rows.length ? `${count(found)} of ` : ""}${count(rows)} rows`;
    more.hidden = found.length <= limit;
  }

  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    heading.replaceChildren(element("button", "", heading.textContent));
    heading.addEventListener("click", () => {
      const isNumber = heading.classList.contains("n");
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : isNumber;
      headings.forEach((each) => each.removeAttribute("aria-sort"));
      heading.ariaSort = descending ? "descending" : "ascending";
      rows = sortRows(rows, column, isNumber, descending ? -1 : 1);
      show(limit);
    });
  });
  if (rows.length >= FEWEST_ROWS_TO_FILTER || keyword || !frame.previousElementSibling) frame.before(tools);
  frame.after(more);
  show(limit);
}

// Code side by side

const files = new Map();

function fileNumbered(number) {
  if (!files.has(number)) {
    const template = document.getElementById(`file-${number}`);
    const lines = new Map();
    for (const run of template.content.children) {
      const texts = run.textContent.split("\n").slice(0, -1);
      texts.forEach((text, offset) => lines.set(Number(run.dataset.first) + offset, text));
    }
    files.set(number, { path: template.dataset.path, lines });
  }
  return files.get(number);
}

// The ranges' lines in order, each once, with a break where some are left out. A line that is only context is
// never shown as added or removed: the other side's excerpt may just end sooner.
function linesOf(ranges) {
  const byFile = new Map();
  for (const [file, from, first, last, to] of ranges) {
    if (!byFile.has(file)) byFile.set(file, new Map());
    const matters = byFile.get(file);
    for (let number = from; number <= to; number++) {
      matters.set(number, matters.get(number) || (number >= first && number <= last));
    }
  }
  const lines = [];
  for (const [fileNumber, matters] of byFile) {
    const file = fileNumbered(fileNumber);
    [...matters.keys()].sort((a, b) => a - b).forEach((number, index) => {
      if (!matters.has(number - 1)) lines.push({ label: index ? "⋯" : file.path });
      const text = file.lines.get(number);
      lines.push({ number, text, words: new Set(text.match(/[\p{L}\p{N}_$]+/gu)), matters: matters.get(number) });
    });
  }
  const code = lines.filter((line) => line.text?.trim());
  const indent = Math.min(...code.map((line) => line.text.search(/\S/)));
  for (const line of code) line.text = line.text.slice(indent);
  return lines;
}

function likeness(a, b) {
  if (a.label || b.label) return a.label && b.label ? 100 : 0;
  // A lone brace must not pull lines that say more out of line.
  if (a.text.trim() === b.text.trim()) return a.words.size ? 101 : 10;
  const shared = [...a.words].filter((word) => b.words.has(word)).length;
  const percent = Math.round((200 * shared) / (a.words.size + b.words.size));
  return percent >= LEAST_LIKENESS ? percent : 0;
}

function codeRow(before, after, arePaired) {
  const row = element("tr");
  const differs = !arePaired || before.text?.trim() !== after.text?.trim();
  const isEdit = arePaired && differs && (before.matters || after.matters);
  const cells = [before, after].map((line, side) => {
    const isChange = isEdit || (differs && line?.matters && line.text.trim());
    const kind = !line ? "absent" : line.label ? "break" : isChange ? ["old", "new"][side] : "";
    const cell = element("td", kind, line?.label ? element("bdi", "", line.label) : "");
    if (line?.text) showTokens(cell, tokensOf(line.text));
    row.append(element("td", kind, line?.number ?? ""), cell);
    return cell;
  });
  if (isEdit) showDifference(cells[0], before.text, cells[1], after.text);
  return row;
}

function codeTable(item) {
  const before = linesOf(JSON.parse(item.dataset.before));
  const after = linesOf(JSON.parse(item.dataset.after));
  const table = element("table", "code", element("colgroup", "", ...[0, 1, 2, 3].map(() => element("col"))));
  let i = 0;
  let j = 0;
  for (const [nextI, nextJ] of [...align(before, after, likeness), [before.length, after.length]]) {
    while (i < nextI || j < nextJ) {
      table.append(codeRow(i < nextI ? before[i++] : null, j < nextJ ? after[j++] : null, false));
    }
    if (i < before.length) table.append(codeRow(before[i++], after[j++], true));
  }
  return table;
}

function showCode(item, visible) {
  const table = item.querySelector(".code") ?? item.appendChild(codeTable(item));
  table.hidden = !visible;
  const toggle = item.querySelector("button");
  toggle.textContent = visible ? "Hide code" : "Show code";
  toggle.ariaExpanded = visible;
}

const enhancedGroups = new WeakSet();

// A group gets its buttons when it first opens: one commit can have thousands of refactorings.
function enhanceGroup(group, showsAllCode) {
  if (!group.open || enhancedGroups.has(group)) return;
  enhancedGroups.add(group);
  group.querySelectorAll("li[data-before]").forEach((item, index) => {
    const toggle = button("", "Show code", () => showCode(item, toggle.ariaExpanded !== "true"));
    item.querySelector(".where").append(toggle);
    if (index === 0 || showsAllCode) showCode(item, true);
  });
}

function enhanceRefactorings(section) {
  const items = [...section.querySelectorAll("li")];
  const groups = [...section.querySelectorAll("details")];
  const isShort = items.length <= CODE_SHOWN_AT_FIRST;
  for (const group of groups) {
    group.addEventListener("toggle", () => enhanceGroup(group, isShort));
    enhanceGroup(group, isShort);
  }

  const showTarget = () => {
    const target = document.getElementById(location.hash.slice(1));
    const group = target?.closest("details");
    if (!group) return;
    group.open = true;
    enhanceGroup(group, isShort);
    if (target.dataset.before) showCode(target, true);
  };
  addEventListener("hashchange", showTarget);
  showTarget();

  if (items.length < FEWEST_ROWS_TO_FILTER) return;
  const box = filterBox(() => {
    const words = wordsOf(box);
    for (const item of items) item.hidden = !hasWords(item.firstElementChild, words);
    for (const group of groups) {
      const found = group.querySelectorAll("li:not([hidden])").length;
      group.hidden = !found;
      if (words.length && found <= ROWS_AT_A_TIME) group.open = true;
    }
  });
  groups[0].before(element("div", "tools", box));
}

document.querySelectorAll(".data").forEach(enhanceTable);
document.querySelectorAll("#refactorings").forEach(enhanceRefactorings);
