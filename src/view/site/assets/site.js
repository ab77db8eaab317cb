// Sorts and filters tables, and marks the edits in them. Text from reports only ever becomes text nodes.
"use strict";

const ROWS_AT_A_TIME = 100;
const FEWEST_ROWS_TO_FILTER = 8;
const MAX_ALIGNMENT_CELLS = 250000;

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

// Marks the tokens whose indexes are not in `kept`.
function showTokens(parent, tokens, kept) {
  parent.replaceChildren();
  let mark = null;
  tokens.forEach((token, index) => {
    const colour = colourOf(token);
    if (kept.has(index)) mark = null;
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

document.querySelectorAll(".data").forEach(enhanceTable);
